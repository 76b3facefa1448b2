#pragma once

#include "blas/blas.h"
#include "core/arguments.h"
#include "lapack/cholesky/cholesky.h"
#include "lapack/cholesky/definite.h"

/** Estimates the reciprocal condition number of a Hermitian positive definite matrix in the 1-norm.
 *  @names  ?pocon
 *  @work   work real.iwork complex.rwork
 *  @in     a  triangle(uplo, n, lda)  Its Cholesky factor, from potrf.
 *  @in     anorm  scalar()  The 1-norm of the original matrix.
 *  @out    rcond  The estimate.
 *  @info   0. */
static inline Index pocon(Call *call, char uplo, Index n, const Scalar *a, Index lda, Real anorm,
                          Real *rcond)
{
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
    Operand F = matrix_argument(call, a, n, n, lda);
    require(call, anorm, !(anorm < 0));
    if (stops(call)) return 0;

    *rcond = definite_condition(shaped_half(uplo, F, n), anorm);
    return 0;
}

/** Refines solutions of A X = B for a Hermitian positive definite A, and bounds their errors.
 *  @names  ?porfs
 *  @work   work real.iwork complex.rwork
 *  @in     a  triangle(uplo, n, lda)  The matrix.
 *  @in     af  triangle(uplo, n, ldaf)  Its Cholesky factor, from potrf.
 *  @in     b  general(n, nrhs, ldb)  The right-hand sides.
 *  @inout  x  general(n, nrhs, ldx)  The solutions; on return, improved.
 *  @out    ferr  vector(nrhs)  A bound on each solution's error, relative to its largest element.
 *  @out    berr  vector(nrhs)  Each solution's componentwise backward error.
 *  @info   0. */
static inline Index porfs(Call *call, char uplo, Index n, Index nrhs, const Scalar *a, Index lda,
                          const Scalar *af, Index ldaf, const Scalar *b, Index ldb, Scalar *x,
                          Index ldx, Real *ferr, Real *berr)
{
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
    require(call, nrhs, nrhs >= 0);
    Shaped A = shaped_half(uplo, matrix_argument(call, a, n, n, lda), n);
    Shaped F = shaped_half(uplo, matrix_argument(call, af, n, n, ldaf), n);
    Operand B = matrix_argument(call, b, n, nrhs, ldb);
    Matrix X = matrix_argument(call, x, n, nrhs, ldx);
    if (stops(call)) return 0;

    System system = definite_system(A, &F);
    refine(&system, 'N', B, X, ferr, berr);
    return 0;
}

static inline Index factor_definite(const System *system)
{
    bool is_upper = system->A.above > 0;
    Matrix F = writable(((const Shaped *)system->context)->matrix);
    copy_part(is_upper ? UPPER : LOWER, system->A.matrix, F);
    return cholesky(transposed_if(is_upper, F));
}

/** Solves A X = B for a Hermitian positive definite A, with a condition estimate, refinement and
 *  error bounds. `fact` is N to factor A, E to equilibrate it first, or F if the factor is given.
 *  @names  ?posvx
 *  @work   work real.iwork complex.rwork
 *  @inout  a  triangle(uplo, n, lda)  The matrix; on return, scaled if `equed` says so.
 *  @in     af  triangle(uplo, n, ldaf) if (is(fact, 'F'))  The scaled matrix's Cholesky factor.
 *  @out    af  triangle(uplo, n, ldaf) if (!is(fact, 'F'))  The same.
 *  @in     equed  if (is(fact, 'F'))  Whether the matrix is scaled: Y or N.
 *  @out    equed  if (!is(fact, 'F'))  The same.
 *  @in     s  vector(n) if (is(fact, 'F') && is(*equed, 'Y'))  The scale factors.
 *  @out    s  vector(n) if (is(fact, 'E'))  The same.
 *  @inout  b  general(n, nrhs, ldb)  The right-hand sides; on return, scaled like the equations.
 *  @out    x  general(n, nrhs, ldx)  The solutions of the original system.
 *  @out    rcond  An estimate of the scaled matrix's reciprocal condition number.
 *  @out    ferr  vector(nrhs)  A bound on each solution's error, relative to its largest element.
 *  @out    berr  vector(nrhs)  Each solution's componentwise backward error.
 *  @info   0; the order of the first leading minor that is not positive, and then there is no
 *          solution; or n + 1 if A is singular to working precision. */
static inline Index posvx(Call *call, char fact, char uplo, Index n, Index nrhs, Scalar *a,
                          Index lda, Scalar *af, Index ldaf, char *equed, Real *s, Scalar *b,
                          Index ldb, Scalar *x, Index ldx, Real *rcond, Real *ferr, Real *berr)
{
    Scales scales = {equed, s, s};
    require_option(call, fact, "NEF");
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
    require(call, nrhs, nrhs >= 0);
    Shaped A = shaped_half(uplo, matrix_argument(call, a, n, n, lda), n);
    Shaped F = shaped_half(uplo, matrix_argument(call, af, n, n, ldaf), n);
    require_scales(call, fact, n, scales, true);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    Matrix X = matrix_argument(call, x, n, nrhs, ldx);
    if (stops(call)) return 0;

    System system = definite_system(A, &F);
    system.factor = factor_definite;
    return equilibrated_solve(&system, fact, 'N', scales, B, (Answer){X, rcond, ferr, berr});
}
