#pragma once

#include "lapack/band/band.h"
#include "lapack/band/half_band.h"
#include "lapack/cholesky/definite.h"
#include "lapack/expert/equilibrate.h"

static inline void require_half_band(Call *call, char uplo, Index n, Index kd, Index nrhs)
{
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
    require(call, kd, kd >= 0);
    require(call, nrhs, nrhs >= 0);
}

static inline Index factor_half_band(Shaped A)
{
    return band_cholesky(
        (Band){transposed_if(A.above > 0, writable(A.matrix)), A.below + A.above, 0});
}

/** Cholesky factorization of a Hermitian positive definite band matrix: A = L L^H, or A = U^H U.
 *  @names    ?pbtrf
 *  @fortran  ?pbtf2
 *  @inout  ab  half_band(uplo, n, kd, ldab)  The matrix; on return, its factor.
 *  @info   0, or the order of the first leading minor that is not positive. */
static inline Index pbtrf(Call *call, char uplo, Index n, Index kd, Scalar *ab, Index ldab)
{
    require_half_band(call, uplo, n, kd, 0);
    Shaped A = shaped_half_band(call, uplo, ab, n, kd, ldab);
    if (stops(call)) return 0;

    return factor_half_band(A);
}

/** Solves A X = B, given the Cholesky factor of the band matrix A.
 *  @names  ?pbtrs
 *  @in     ab  half_band(uplo, n, kd, ldab)  The factor, from pbtrf.
 *  @inout  b  general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0. */
static inline Index pbtrs(Call *call, char uplo, Index n, Index kd, Index nrhs, const Scalar *ab,
                          Index ldab, Scalar *b, Index ldb)
{
    require_half_band(call, uplo, n, kd, nrhs);
    Shaped F = shaped_half_band(call, uplo, ab, n, kd, ldab);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    if (stops(call)) return 0;

    solve_by_factor(F, B);
    return 0;
}

/** Solves A X = B for a Hermitian positive definite band matrix A.
 *  @names  ?pbsv
 *  @inout  ab  half_band(uplo, n, kd, ldab)  The matrix; on return, its Cholesky factor.
 *  @inout  b  general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0, or the order of the first leading minor that is not positive; B is then unchanged. */
static inline Index pbsv(Call *call, char uplo, Index n, Index kd, Index nrhs, Scalar *ab,
                         Index ldab, Scalar *b, Index ldb)
{
    require_half_band(call, uplo, n, kd, nrhs);
    Shaped A = shaped_half_band(call, uplo, ab, n, kd, ldab);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    if (stops(call)) return 0;

    Index failed = factor_half_band(A);
    if (!failed) solve_by_factor(A, B);
    return failed;
}

/** Estimates the reciprocal condition number of a positive definite band matrix in the 1-norm.
 *  @names  ?pbcon
 *  @work   work real.iwork complex.rwork
 *  @in     ab  half_band(uplo, n, kd, ldab)  Its Cholesky factor, from pbtrf.
 *  @in     anorm  scalar()  The 1-norm of the original matrix.
 *  @out    rcond  The estimate.
 *  @info   0. */
static inline Index pbcon(Call *call, char uplo, Index n, Index kd, const Scalar *ab, Index ldab,
                          Real anorm, Real *rcond)
{
    require_half_band(call, uplo, n, kd, 0);
    Shaped F = shaped_half_band(call, uplo, ab, n, kd, ldab);
    require(call, anorm, !(anorm < 0));
    if (stops(call)) return 0;

    *rcond = definite_condition(F, anorm);
    return 0;
}

/** Refines solutions of A X = B for a positive definite band matrix A, and bounds their errors.
 *  @names  ?pbrfs
 *  @work   work real.iwork complex.rwork
 *  @in     ab  half_band(uplo, n, kd, ldab)  The matrix.
 *  @in     afb  half_band(uplo, n, kd, ldafb)  Its Cholesky factor, from pbtrf.
 *  @in     b  general(n, nrhs, ldb)  The right-hand sides.
 *  @inout  x  general(n, nrhs, ldx)  The solutions; on return, improved.
 *  @out    ferr  vector(nrhs)  A bound on each solution's error, relative to its largest element.
 *  @out    berr  vector(nrhs)  Each solution's componentwise backward error.
 *  @info   0. */
static inline Index pbrfs(Call *call, char uplo, Index n, Index kd, Index nrhs, const Scalar *ab,
                          Index ldab, const Scalar *afb, Index ldafb, const Scalar *b, Index ldb,
                          Scalar *x, Index ldx, Real *ferr, Real *berr)
{
    require_half_band(call, uplo, n, kd, nrhs);
    Shaped A = shaped_half_band(call, uplo, ab, n, kd, ldab);
    Shaped F = shaped_half_band(call, uplo, afb, n, kd, ldafb);
    Operand B = matrix_argument(call, b, n, nrhs, ldb);
    Matrix X = matrix_argument(call, x, n, nrhs, ldx);
    if (stops(call)) return 0;

    System system = definite_system(A, &F);
    refine(&system, 'N', B, X, ferr, berr);
    return 0;
}

static inline Index factor_definite_band(const System *system)
{
    const Shaped *F = system->context;
    copy_band(band_of(system->A.matrix, F->below, F->above), writable(F->matrix));
    return factor_half_band(*F);
}

/** Solves A X = B for a positive definite band matrix A, with a condition estimate, refinement and
 *  error bounds. `fact` is N to factor A, E to equilibrate it first, or F if the factor is given.
 *  @names  ?pbsvx
 *  @work   work real.iwork complex.rwork
 *  @inout  ab  half_band(uplo, n, kd, ldab)  The matrix; on return, scaled if `equed` says so.
 *  @in     afb  half_band(uplo, n, kd, ldafb) if (is(fact, 'F'))  The scaled matrix's factor.
 *  @out    afb  half_band(uplo, n, kd, ldafb) if (!is(fact, 'F'))  The same.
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
static inline Index pbsvx(Call *call, char fact, char uplo, Index n, Index kd, Index nrhs,
                          Scalar *ab, Index ldab, Scalar *afb, Index ldafb, char *equed, Real *s,
                          Scalar *b, Index ldb, Scalar *x, Index ldx, Real *rcond, Real *ferr,
                          Real *berr)
{
    Scales scales = {equed, s, s};
    require_option(call, fact, "NEF");
    require_half_band(call, uplo, n, kd, nrhs);
    Shaped A = shaped_half_band(call, uplo, ab, n, kd, ldab);
    Shaped F = shaped_half_band(call, uplo, afb, n, kd, ldafb);
    require_scales(call, fact, n, scales, true);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    Matrix X = matrix_argument(call, x, n, nrhs, ldx);
    if (stops(call)) return 0;

    System system = definite_system(A, &F);
    system.factor = factor_definite_band;
    return equilibrated_solve(&system, fact, 'N', scales, B, (Answer){X, rcond, ferr, berr});
}

/** Finds factors that bring the diagonal of diag(s) A diag(s) to 1, for a definite band matrix A.
 *  @names  ?pbequ
 *  @in     ab  half_band(uplo, n, kd, ldab)  The matrix. Only its diagonal matters.
 *  @out    s  vector(n)  The factors.
 *  @out    scond  The smallest of s over the largest.
 *  @out    amax  The largest diagonal element.
 *  @info   0, or the position of the first diagonal element that is not positive. */
static inline Index pbequ(Call *call, char uplo, Index n, Index kd, const Scalar *ab, Index ldab,
                          Real *s, Real *scond, Real *amax)
{
    require_half_band(call, uplo, n, kd, 0);
    Shaped A = shaped_half_band(call, uplo, ab, n, kd, ldab);
    if (stops(call)) return 0;

    return find_diagonal_scales(&A, ANY_FACTORS, s, scond, amax);
}

/** Applies the factors from pbequ to a symmetric or Hermitian band, if they are worth applying.
 *  @fortran  ?laqsb with symmetry=SYMMETRIC
 *  @fortran  - - claqhb zlaqhb with symmetry=HERMITIAN
 *  @unfailing
 *  @inout  ab  half_band(uplo, n, kd, ldab)  The matrix; on return, scaled if `equed` says so.
 *  @in     s  vector(n)  The factors.
 *  @out    equed  Y or N. */
static inline void laqsb(Call *call, Symmetry symmetry, char uplo, Index n, Index kd, Scalar *ab,
                         Index ldab, const Real *s, Real scond, Real amax, char *equed)
{
    Shaped A = shaped_half(uplo, half_band_in_layout(call, uplo, ab, n, kd, ldab).matrix, kd);
    *equed = apply_symmetric_scales(with_mirror_image(symmetry, A), s, scond, amax);
}
