#pragma once

#include "blas/blas.h"
#include "lapack/cholesky/cholesky.h"
#include "lapack/cholesky/definite.h"
#include "lapack/expert/equilibrate.h"
#include "lapack/packed/unpacked.h"
#include "lapack/triangular/inverse.h"

static inline Shaped packed_half(Call *call, char uplo, Index n, const Scalar *ap)
{
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
    return packed_argument(call, uplo, ap, n);
}

/* Factors A and, if that succeeds, overwrites B, which may have no columns, with A^-1 B. */
static inline Index factor_packed(Shaped A, Matrix B)
{
    OPEN_SCRATCH(scratch);
    Matrix F = unpacked(&scratch, A);
    Index failed = cholesky(transposed_if(A.above > 0, F));
    pack_triangle(F, A);
    if (!failed && B.cols) cholesky_solve(A.above > 0 ? adjoint(F) : operand(F), B);
    return failed;
}

/** Cholesky factorization of a Hermitian positive definite matrix in packed storage.
 *  @names  ?pptrf
 *  @flops  n * n * n / 3
 *  @inout  ap  packed(uplo, n)  The matrix; on return, its factor.
 *  @info   0, or the order of the first leading minor that is not positive. */
static inline Index pptrf(Call *call, char uplo, Index n, Scalar *ap)
{
    packed_half(call, uplo, n, ap);
    if (stops(call)) return 0;

    return factor_packed(packed_argument(call, uplo, ap, n), (Matrix){0});
}

/** Solves A X = B, given the Cholesky factor of A in packed storage.
 *  @names  ?pptrs
 *  @flops  2 * n * n * nrhs
 *  @in     ap  packed(uplo, n)  The factor, from pptrf.
 *  @inout  b  general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0. */
static inline Index pptrs(Call *call, char uplo, Index n, Index nrhs, const Scalar *ap, Scalar *b,
                          Index ldb)
{
    Shaped F = packed_half(call, uplo, n, ap);
    require(call, nrhs, nrhs >= 0);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    if (stops(call)) return 0;

    solve_by_factor(F, B);
    return 0;
}

/** Solves A X = B for a Hermitian positive definite A in packed storage.
 *  @names  ?ppsv
 *  @inout  ap  packed(uplo, n)  The matrix; on return, its Cholesky factor.
 *  @inout  b  general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0, or the order of the first leading minor that is not positive; B is then unchanged. */
static inline Index ppsv(Call *call, char uplo, Index n, Index nrhs, Scalar *ap, Scalar *b,
                         Index ldb)
{
    packed_half(call, uplo, n, ap);
    require(call, nrhs, nrhs >= 0);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    if (stops(call)) return 0;

    return factor_packed(packed_argument(call, uplo, ap, n), B);
}

/** Inverts a Hermitian positive definite matrix, given its Cholesky factor in packed storage.
 *  @names  ?pptri
 *  @inout  ap  packed(uplo, n)  The factor, from pptrf; on return, the inverse.
 *  @info   0, or the position of the first zero on the diagonal; the factor is then unchanged. */
static inline Index pptri(Call *call, char uplo, Index n, Scalar *ap)
{
    packed_half(call, uplo, n, ap);
    if (stops(call)) return 0;

    OPEN_SCRATCH(scratch);
    Shaped A = packed_argument(call, uplo, ap, n);
    Matrix F = unpacked(&scratch, A);
    Index zero = invert_from_cholesky(uplo, F);
    pack_triangle(F, A);
    return zero;
}

/** Estimates the reciprocal condition number, in the 1-norm, of a Hermitian positive definite
 *  matrix in packed storage.
 *  @names  ?ppcon
 *  @work   work real.iwork complex.rwork
 *  @in     ap  packed(uplo, n)  Its Cholesky factor, from pptrf.
 *  @in     anorm  scalar()  The 1-norm of the original matrix.
 *  @out    rcond  The estimate.
 *  @info   0. */
static inline Index ppcon(Call *call, char uplo, Index n, const Scalar *ap, Real anorm, Real *rcond)
{
    Shaped F = packed_half(call, uplo, n, ap);
    require(call, anorm, !(anorm < 0));
    if (stops(call)) return 0;

    *rcond = definite_condition(F, anorm);
    return 0;
}

/** poequ in packed storage.
 *  @names  ?ppequ
 *  @in     ap  packed(uplo, n)  The matrix. Only its diagonal matters.
 *  @out    s  vector(n)  Factors that bring the diagonal of diag(s) A diag(s) to 1.
 *  @out    scond  The smallest of s over the largest.
 *  @out    amax  The largest diagonal element.
 *  @info   0, or the position of the first diagonal element that is not positive. */
static inline Index ppequ(Call *call, char uplo, Index n, const Scalar *ap, Real *s, Real *scond,
                          Real *amax)
{
    Shaped A = packed_half(call, uplo, n, ap);
    if (stops(call)) return 0;

    return find_diagonal_scales(&A, ANY_FACTORS, s, scond, amax);
}

/** Applies the factors from ppequ to a symmetric or Hermitian matrix in packed storage, if they are
 *  worth applying.
 *  @fortran  ?laqsp with symmetry=SYMMETRIC
 *  @fortran  - - claqhp zlaqhp with symmetry=HERMITIAN
 *  @inout  ap  packed(uplo, n)  The matrix; on return, scaled if `equed` says so.
 *  @in     s  vector(n)  The factors.
 *  @out    equed  Y or N. */
static inline void laqsp(Symmetry symmetry, char uplo, Index n, Scalar *ap, const Real *s,
                         Real scond, Real amax, char *equed)
{
    Shaped A = with_mirror_image(symmetry, shaped_packed(uplo, ap, n, false));
    *equed = apply_symmetric_scales(A, s, scond, amax);
}

/** Refines solutions of A X = B for a Hermitian positive definite A in packed storage, and bounds
 *  their errors.
 *  @names  ?pprfs
 *  @work   work real.iwork complex.rwork
 *  @in     ap  packed(uplo, n)  The matrix.
 *  @in     afp  packed(uplo, n)  Its Cholesky factor, from pptrf.
 *  @in     b  general(n, nrhs, ldb)  The right-hand sides.
 *  @inout  x  general(n, nrhs, ldx)  The solutions; on return, improved.
 *  @out    ferr  vector(nrhs)  A bound on each solution's error, relative to its largest element.
 *  @out    berr  vector(nrhs)  Each solution's componentwise backward error.
 *  @info   0. */
static inline Index pprfs(Call *call, char uplo, Index n, Index nrhs, const Scalar *ap,
                          const Scalar *afp, const Scalar *b, Index ldb, Scalar *x, Index ldx,
                          Real *ferr, Real *berr)
{
    Shaped A = packed_half(call, uplo, n, ap), F = packed_half(call, uplo, n, afp);
    require(call, nrhs, nrhs >= 0);
    Operand B = matrix_argument(call, b, n, nrhs, ldb);
    Matrix X = matrix_argument(call, x, n, nrhs, ldx);
    if (stops(call)) return 0;

    System system = definite_system(A, &F);
    refine(&system, 'N', B, X, ferr, berr);
    return 0;
}

static inline Index factor_packed_system(const System *system)
{
    const Shaped *F = system->context;
    Index count = packed_size(F->matrix.rows);
    copy(vector(system->A.matrix.data, count), writable(vector(F->matrix.data, count)));
    return factor_packed(*F, (Matrix){0});
}

/** posvx in packed storage.
 *  @names  ?ppsvx
 *  @work   work real.iwork complex.rwork
 *  @inout  ap  packed(uplo, n)  The matrix; on return, scaled if `equed` says so.
 *  @in     afp  packed(uplo, n) if (is(fact, 'F'))  The scaled matrix's Cholesky factor.
 *  @out    afp  packed(uplo, n) if (!is(fact, 'F'))  The same.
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
static inline Index ppsvx(Call *call, char fact, char uplo, Index n, Index nrhs, Scalar *ap,
                          Scalar *afp, char *equed, Real *s, Scalar *b, Index ldb, Scalar *x,
                          Index ldx, Real *rcond, Real *ferr, Real *berr)
{
    Scales scales = {equed, s, s};
    require_option(call, fact, "NEF");
    Shaped A = packed_half(call, uplo, n, ap), F = packed_half(call, uplo, n, afp);
    require(call, nrhs, nrhs >= 0);
    require_scales(call, fact, n, scales, true);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    Matrix X = matrix_argument(call, x, n, nrhs, ldx);
    if (stops(call)) return 0;

    System system = definite_system(A, &F);
    system.factor = factor_packed_system;
    return equilibrated_solve(&system, fact, 'N', scales, B, (Answer){X, rcond, ferr, berr});
}
