#pragma once

#include "blas/blas.h"
#include "core/arguments.h"
#include "lapack/expert/system.h"
#include "lapack/lu/lu.h"

static inline Index factor_general(const System *system)
{
    copy(system->A.matrix, writable_factors(system));
    return lu(writable_factors(system), system->pivots);
}

static inline void solve_general(const System *system, char trans, Matrix B)
{
    lu_solve(trans, system->factors, system->pivots, B);
}

static inline System general_system(Operand A, Operand LU, Integers pivots)
{
    return (System){shaped_dense(WHOLE, A), solve_general, factor_general, .factors = LU,
                    .pivots = pivots};
}

/* Exchanging rows changes no norm, so a condition estimate can leave the pivots out. */
static inline void solve_without_pivots(const System *system, char trans, Matrix x)
{
    Triangle first = unit_lower(system->factors), second = upper(system->factors);
    if (!is(trans, 'N')) SWAP(first, second);
    trsv(triangle_op(trans, first), x);
    trsv(triangle_op(trans, second), x);
}

/** Estimates the reciprocal condition number of a matrix, given its LU factors and `anorm`, its
 *  norm: the 1-norm if `norm` is 1 or O, the infinity norm if it is I.
 *  @names  ?gecon
 *  @work   work real.iwork complex.rwork
 *  @in     a  general(n, n, lda)  The factors, from getrf.
 *  @in     anorm  scalar()  The norm of the original matrix.
 *  @out    rcond  The estimate.
 *  @info   0. */
static inline Index gecon(Call *call, char norm, Index n, const Scalar *a, Index lda, Real anorm,
                          Real *rcond)
{
    require_option(call, norm, "1OI");
    require(call, n, n >= 0);
    Operand LU = matrix_argument(call, a, n, n, lda);
    require(call, anorm, !(anorm < 0));
    if (stops(call)) return 0;

    System system = {shaped_dense(WHOLE, LU), solve_without_pivots, .factors = LU};
    *rcond = reciprocal_condition(&system, norm, anorm);
    return 0;
}

/** Refines solutions of op(A) X = B, and bounds their errors.
 *  @names  ?gerfs
 *  @work   work real.iwork complex.rwork
 *  @in     a  general(n, n, lda)  The matrix.
 *  @in     af  general(n, n, ldaf)  Its factors, from getrf.
 *  @in     ipiv  vector(n)  The pivots, from getrf.
 *  @in     b  general(n, nrhs, ldb)  The right-hand sides.
 *  @inout  x  general(n, nrhs, ldx)  The solutions; on return, improved.
 *  @out    ferr  vector(nrhs)  A bound on each solution's error, relative to its largest element.
 *  @out    berr  vector(nrhs)  Each solution's componentwise backward error.
 *  @info   0. */
static inline Index gerfs(Call *call, char trans, Index n, Index nrhs, const Scalar *a, Index lda,
                          const Scalar *af, Index ldaf, Integers ipiv, const Scalar *b, Index ldb,
                          Scalar *x, Index ldx, Real *ferr, Real *berr)
{
    require_option(call, trans, "NTC");
    require(call, n, n >= 0);
    require(call, nrhs, nrhs >= 0);
    Operand A = matrix_argument(call, a, n, n, lda);
    Operand LU = matrix_argument(call, af, n, n, ldaf);
    Operand B = matrix_argument(call, b, n, nrhs, ldb);
    Matrix X = matrix_argument(call, x, n, nrhs, ldx);
    if (stops(call)) return 0;

    System system = general_system(A, LU, ipiv);
    refine(&system, trans, B, X, ferr, berr);
    return 0;
}

/** Solves op(A) X = B, with a condition estimate, refinement and error bounds. `fact` is N to
 *  factor A, E to equilibrate it first, or F if the factors are given.
 *  @names  ?gesvx
 *  @work   real.work->rpivot real.iwork complex.work complex.rwork->rpivot
 *  @inout  a  general(n, n, lda)  The matrix; on return, scaled as `equed` says.
 *  @in     af  general(n, n, ldaf) if (is(fact, 'F'))  The LU factors of the scaled matrix.
 *  @out    af  general(n, n, ldaf) if (!is(fact, 'F'))  The same.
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
static inline Index gesvx(Call *call, char fact, char trans, Index n, Index nrhs, Scalar *a,
                          Index lda, Scalar *af, Index ldaf, Integers ipiv, char *equed, Real *r,
                          Real *c, Scalar *b, Index ldb, Scalar *x, Index ldx, Real *rcond,
                          Real *ferr, Real *berr, Real *rpivot)
{
    Scales scales = {equed, r, c};
    require_option(call, fact, "NEF");
    require_option(call, trans, "NTC");
    require(call, n, n >= 0);
    require(call, nrhs, nrhs >= 0);
    Matrix A = matrix_argument(call, a, n, n, lda);
    Matrix LU = matrix_argument(call, af, n, n, ldaf);
    require_scales(call, fact, n, scales, false);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    Matrix X = matrix_argument(call, x, n, nrhs, ldx);
    if (stops(call)) return 0;

    System system = general_system(operand(A), operand(LU), ipiv);
    Index info =
        equilibrated_solve(&system, fact, trans, scales, B, (Answer){X, rcond, ferr, berr});
    *rpivot = reciprocal_pivot_growth(system.A, shaped_half('U', LU, n), info);
    return info;
}
