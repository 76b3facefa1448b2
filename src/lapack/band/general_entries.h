#pragma once

#include "lapack/band/band.h"
#include "lapack/expert/equilibrate.h"
#include "lapack/expert/system.h"

static inline void require_band(Call *call, Index n, Index kl, Index ku, Index nrhs)
{
    require(call, n, n >= 0);
    require(call, kl, kl >= 0);
    require(call, ku, ku >= 0);
    require(call, nrhs, nrhs >= 0);
}

/** LU factorization of a band matrix, with partial pivoting.
 *  @names    ?gbtrf
 *  @fortran  ?gbtf2
 *  @in     ab  band(m, n, kl, ku, ldab, kl)  The matrix, below kl spare rows.
 *  @out    ab  band(m, n, kl, kl + ku, ldab)  U, and below it each step's multipliers.
 *  @out    ipiv  vector(min(m, n))  Step i exchanged row i with row ipiv(i).
 *  @info   0, or the position of the first zero on the diagonal of U. */
static inline Index gbtrf(Call *call, Index m, Index n, Index kl, Index ku, Scalar *ab, Index ldab,
                          Integers ipiv)
{
    require(call, m, m >= 0);
    require_band(call, n, kl, ku, 0);
    Band A = band_argument(call, ab, m, n, kl, kl + ku, ldab);
    if (stops(call)) return 0;

    return band_lu(A, ipiv);
}

/** Solves op(A) X = B, given the LU factors of the band matrix A.
 *  @names  ?gbtrs
 *  @in     ab  band(n, n, kl, kl + ku, ldab)  The factors, from gbtrf.
 *  @in     ipiv  vector(n)  The pivots, from gbtrf.
 *  @inout  b  general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0. */
static inline Index gbtrs(Call *call, char trans, Index n, Index kl, Index ku, Index nrhs,
                          const Scalar *ab, Index ldab, Integers ipiv, Scalar *b, Index ldb)
{
    require_option(call, trans, "NTC");
    require_band(call, n, kl, ku, nrhs);
    BandOperand LU = band_argument(call, ab, n, n, kl, kl + ku, ldab);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    if (stops(call)) return 0;

    band_lu_solve(trans, LU, ipiv, B);
    return 0;
}

/** Solves A X = B for a band matrix A.
 *  @names  ?gbsv
 *  @in     ab  band(n, n, kl, ku, ldab, kl)  The matrix, below kl spare rows.
 *  @out    ab  band(n, n, kl, kl + ku, ldab)  Its factors, as from gbtrf.
 *  @out    ipiv  vector(n)  Step i exchanged row i with row ipiv(i).
 *  @inout  b  general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0, or the position of the first zero pivot; B is then unchanged. */
static inline Index gbsv(Call *call, Index n, Index kl, Index ku, Index nrhs, Scalar *ab,
                         Index ldab, Integers ipiv, Scalar *b, Index ldb)
{
    require_band(call, n, kl, ku, nrhs);
    Band A = band_argument(call, ab, n, n, kl, kl + ku, ldab);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    if (stops(call)) return 0;

    Index first_zero = band_lu(A, ipiv);
    if (!first_zero) band_lu_solve('N', band_operand(A), ipiv, B);
    return first_zero;
}

static inline Index factor_band(const System *system)
{
    const Shaped *A = &system->A;
    Band LU = {writable_factors(system), A->below, A->below + A->above};
    copy_band(band_of(A->matrix, A->below, A->above), LU.matrix);
    return band_lu(LU, system->pivots);
}

static inline void solve_band(const System *system, char trans, Matrix B)
{
    const Shaped *A = &system->A;
    band_lu_solve(trans, band_of(system->factors, A->below, A->below + A->above), system->pivots,
                  B);
}

static inline System band_system(Shaped A, Operand LU, Integers pivots)
{
    return (System){A, solve_band, factor_band, .factors = LU, .pivots = pivots};
}

/** Estimates the reciprocal condition number of a band matrix, in the norm 1 (or O) or I.
 *  @names  ?gbcon
 *  @work   work real.iwork complex.rwork
 *  @in     ab  band(n, n, kl, kl + ku, ldab)  The factors, from gbtrf.
 *  @in     ipiv  vector(n)  The pivots, from gbtrf.
 *  @in     anorm  scalar()  The norm of the original matrix.
 *  @out    rcond  The estimate.
 *  @info   0. */
static inline Index gbcon(Call *call, char norm, Index n, Index kl, Index ku, const Scalar *ab,
                          Index ldab, Integers ipiv, Real anorm, Real *rcond)
{
    require_option(call, norm, "1OI");
    require_band(call, n, kl, ku, 0);
    Operand LU = band_argument(call, ab, n, n, kl, kl + ku, ldab).matrix;
    require(call, anorm, !(anorm < 0));
    if (stops(call)) return 0;

    System system = band_system(shaped_band(LU, kl, ku), LU, ipiv);
    *rcond = reciprocal_condition(&system, norm, anorm);
    return 0;
}

/** Refines solutions of op(A) X = B for a band matrix A, and bounds their errors.
 *  @names  ?gbrfs
 *  @work   work real.iwork complex.rwork
 *  @in     ab  band(n, n, kl, ku, ldab)  The matrix.
 *  @in     afb  band(n, n, kl, kl + ku, ldafb)  Its factors, from gbtrf.
 *  @in     ipiv  vector(n)  The pivots, from gbtrf.
 *  @in     b  general(n, nrhs, ldb)  The right-hand sides.
 *  @inout  x  general(n, nrhs, ldx)  The solutions; on return, improved.
 *  @out    ferr  vector(nrhs)  A bound on each solution's error, relative to its largest element.
 *  @out    berr  vector(nrhs)  Each solution's componentwise backward error.
 *  @info   0. */
static inline Index gbrfs(Call *call, char trans, Index n, Index kl, Index ku, Index nrhs,
                          const Scalar *ab, Index ldab, const Scalar *afb, Index ldafb,
                          Integers ipiv, const Scalar *b, Index ldb, Scalar *x, Index ldx,
                          Real *ferr, Real *berr)
{
    require_option(call, trans, "NTC");
    require_band(call, n, kl, ku, nrhs);
    BandOperand A = band_argument(call, ab, n, n, kl, ku, ldab);
    Operand LU = band_argument(call, afb, n, n, kl, kl + ku, ldafb).matrix;
    Operand B = matrix_argument(call, b, n, nrhs, ldb);
    Matrix X = matrix_argument(call, x, n, nrhs, ldx);
    if (stops(call)) return 0;

    System system = band_system(band_as_shaped(A), LU, ipiv);
    refine(&system, trans, B, X, ferr, berr);
    return 0;
}

/** Solves op(A) X = B for a band matrix A, with a condition estimate, refinement and error bounds.
 *  `fact` is N to factor A, E to equilibrate it first, or F if the factors are given.
 *  @names  ?gbsvx
 *  @work   real.work->rpivot real.iwork complex.work complex.rwork->rpivot
 *  @inout  ab  band(n, n, kl, ku, ldab)  The matrix; on return, scaled as `equed` says.
 *  @in     afb  band(n, n, kl, kl + ku, ldafb) if (is(fact, 'F'))  The scaled matrix's LU factors.
 *  @out    afb  band(n, n, kl, kl + ku, ldafb) if (!is(fact, 'F'))  The same.
 *  @in     ipiv  vector(n) if (is(fact, 'F'))  Their pivots.
 *  @out    ipiv  vector(n) if (!is(fact, 'F'))  The same.
 *  @in     equed  if (is(fact, 'F'))  What is scaled: N nothing, R rows, C columns, B both.
 *  @out    equed  if (!is(fact, 'F'))  The same.
 *  @in     r  vector(n) if (is(fact, 'F') && is_one_of(*equed, "RB"))  The rows' factors.
 *  @out    r  vector(n) if (is(fact, 'E'))  The same.
 *  @in     c  vector(n) if (is(fact, 'F') && is_one_of(*equed, "CB"))  The columns' factors.
 *  @out    c  vector(n) if (is(fact, 'E'))  The same.
 *  @inout  b  general(n, nrhs, ldb)  The right-hand sides; on return, scaled like the equations.
 *  @out    x  general(n, nrhs, ldx)  The solutions of the original system.
 *  @out    rcond  An estimate of the scaled matrix's reciprocal condition number.
 *  @out    ferr  vector(nrhs)  A bound on each solution's error, relative to its largest element.
 *  @out    berr  vector(nrhs)  Each solution's componentwise backward error.
 *  @out    rpivot  max |A| / max |U|. Far below 1, it casts doubt on the other results.
 *  @info   0; the position of the first zero pivot, and then there is no solution; or n + 1 if A is
 *          singular to working precision. */
static inline Index gbsvx(Call *call, char fact, char trans, Index n, Index kl, Index ku,
                          Index nrhs, Scalar *ab, Index ldab, Scalar *afb, Index ldafb,
                          Integers ipiv, char *equed, Real *r, Real *c, Scalar *b, Index ldb,
                          Scalar *x, Index ldx, Real *rcond, Real *ferr, Real *berr, Real *rpivot)
{
    Scales scales = {equed, r, c};
    require_option(call, fact, "NEF");
    require_option(call, trans, "NTC");
    require_band(call, n, kl, ku, nrhs);
    Band A = band_argument(call, ab, n, n, kl, ku, ldab);
    Matrix LU = band_argument(call, afb, n, n, kl, kl + ku, ldafb).matrix;
    require_scales(call, fact, n, scales, false);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    Matrix X = matrix_argument(call, x, n, nrhs, ldx);
    if (stops(call)) return 0;

    System system = band_system(band_as_shaped(A), operand(LU), ipiv);
    Index info =
        equilibrated_solve(&system, fact, trans, scales, B, (Answer){X, rcond, ferr, berr});
    *rpivot = reciprocal_pivot_growth(system.A, shaped_half('U', LU, kl + ku), info);
    return info;
}

/** Finds factors that bring the largest element of each row and column of diag(r) A diag(c) to 1,
 *  for a band matrix A. Those of gbequb are powers of two, and only come near that.
 *  @names  ?gbequ with kind=ANY_FACTORS
 *  @names  ?gbequb with kind=POWERS_OF_TWO
 *  @in     ab  band(m, n, kl, ku, ldab)  The matrix.
 *  @out    r  vector(m)  The rows' factors.
 *  @out    c  vector(n)  The columns' factors.
 *  @out    rowcnd  The smallest of r over the largest.
 *  @out    colcnd  The smallest of c over the largest.
 *  @out    amax  The size of A's largest element.
 *  @info   0, i if row i is zero, or m + j if column j is. */
static inline Index gbequ(Call *call, Factors kind, Index m, Index n, Index kl, Index ku,
                          const Scalar *ab, Index ldab, Real *r, Real *c, Real *rowcnd,
                          Real *colcnd, Real *amax)
{
    require(call, m, m >= 0);
    require_band(call, n, kl, ku, 0);
    BandOperand A = band_argument(call, ab, m, n, kl, ku, ldab);
    if (stops(call)) return 0;

    return find_scales(band_as_shaped(A), kind, r, c, rowcnd, colcnd, amax);
}

/** Applies the factors from gbequ, where they are worth applying.
 *  @fortran  ?laqgb
 *  @unfailing
 *  @inout  ab  band(m, n, kl, ku, ldab)  The matrix; on return, scaled as `equed` says.
 *  @in     r  vector(m)  The rows' factors.
 *  @in     c  vector(n)  The columns' factors.
 *  @out    equed  What was scaled: N for nothing, R for rows, C for columns or B for both. */
static inline void laqgb(Call *call, Index m, Index n, Index kl, Index ku, Scalar *ab, Index ldab,
                         const Real *r, const Real *c, Real rowcnd, Real colcnd, Real amax,
                         char *equed)
{
    Band A = band_in_layout(call, ab, m, n, kl, ku, ldab);
    *equed = apply_scales(band_as_shaped(A), r, c, rowcnd, colcnd, amax);
}
