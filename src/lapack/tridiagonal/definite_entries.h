#pragma once

#include "core/arguments.h"
#include "lapack/tridiagonal/tridiagonal.h"

static inline DefiniteTridiagonal definite_argument(char uplo, Index n, const Real *d,
                                                    const Scalar *e)
{
    return (DefiniteTridiagonal){n, (Real *)d, (Scalar *)e, is(uplo, 'U')};
}

static inline void require_definite_system(Call *call, char uplo, Index n, Index nrhs)
{
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
    require(call, nrhs, nrhs >= 0);
}

/** Factors a Hermitian positive definite tridiagonal matrix as L D L^H, or U^H D U.
 *  @names  ?pttrf
 *  @unfailing
 *  @inout  d  vector(n)  The diagonal; on return, D.
 *  @inout  e  vector(n - 1)  The subdiagonal or superdiagonal; on return, that of L or U.
 *  @info   0, or the order of the first leading minor that is not positive. */
static inline Index pttrf(Call *call, Index n, Real *d, Scalar *e)
{
    require(call, n, n >= 0);
    if (stops(call)) return 0;

    return tridiagonal_ldl(&(DefiniteTridiagonal){n, d, e, false});
}

/** Solves A X = B, given the factors of a positive definite tridiagonal A.
 *  @names  spttrs dpttrs - - with uplo='L'
 *  @names  - - cpttrs zpttrs
 *  @unfailing
 *  @in     d  vector(n)  D, from pttrf.
 *  @in     e  vector(n - 1)  The subdiagonal of L or the superdiagonal of U, as `uplo` says.
 *  @inout  b  general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0. */
static inline Index pttrs(Call *call, char uplo, Index n, Index nrhs, const Real *d,
                          const Scalar *e, Scalar *b, Index ldb)
{
    require_definite_system(call, uplo, n, nrhs);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    if (stops(call)) return 0;

    DefiniteTridiagonal F = definite_argument(uplo, n, d, e);
    tridiagonal_ldl_solve(&F, B);
    return 0;
}

/** pttrs with no checks.
 *  @fortran  sptts2 dptts2 - - with iuplo=0
 *  @fortran  - - cptts2 zptts2
 *  @in     d  vector(n)  D, from pttrf.
 *  @in     e  vector(n - 1)  The superdiagonal of U if `iuplo` is 1, or else the subdiagonal of L.
 *  @inout  b  general(n, nrhs, ldb)  The right-hand sides; on return, the solutions. */
static inline void ptts2(Index iuplo, Index n, Index nrhs, const Real *d, const Scalar *e,
                         Scalar *b, Index ldb)
{
    DefiniteTridiagonal F = definite_argument(iuplo == 1 ? 'U' : 'L', n, d, e);
    if (n > 0) tridiagonal_ldl_solve(&F, column_major(b, n, nrhs, ldb));
}

/** Solves A X = B for a Hermitian positive definite tridiagonal A.
 *  @names  ?ptsv
 *  @unfailing
 *  @inout  d  vector(n)  The diagonal; on return, the D of A = L D L^H.
 *  @inout  e  vector(n - 1)  The subdiagonal; on return, that of L.
 *  @inout  b  general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0, or the order of the first leading minor that is not positive; B is then unchanged. */
static inline Index ptsv(Call *call, Index n, Index nrhs, Real *d, Scalar *e, Scalar *b, Index ldb)
{
    require_definite_system(call, 'L', n, nrhs);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    if (stops(call)) return 0;

    DefiniteTridiagonal A = {n, d, e, false};
    Index failed = tridiagonal_ldl(&A);
    if (!failed) tridiagonal_ldl_solve(&A, B);
    return failed;
}

/** The reciprocal condition number of a positive definite tridiagonal matrix in the 1-norm.
 *  @names  ?ptcon
 *  @work   work:Real
 *  @in     d  vector(n)  D, from pttrf.
 *  @in     e  vector(n - 1)  The multipliers, from pttrf.
 *  @in     anorm  scalar()  The 1-norm of the original matrix.
 *  @out    rcond  The result, which is not an estimate. It is 0 unless D is positive.
 *  @info   0. */
static inline Index ptcon(Call *call, Index n, const Real *d, const Scalar *e, Real anorm,
                          Real *rcond)
{
    require(call, n, n >= 0);
    require(call, anorm, !(anorm < 0));
    if (stops(call)) return 0;

    DefiniteTridiagonal F = definite_argument('L', n, d, e);
    System system = definite_tridiagonal_system(blank_of_order(n), &F);
    *rcond = reciprocal_condition(&system, '1', anorm);
    return 0;
}

/** Refines solutions of A X = B for a positive definite tridiagonal A, and bounds their errors.
 *  @names  sptrfs dptrfs - - with uplo='L'
 *  @names  - - cptrfs zptrfs
 *  @work   work complex.rwork
 *  @in     d  vector(n)  The diagonal.
 *  @in     e  vector(n - 1)  The subdiagonal or the superdiagonal, as `uplo` says.
 *  @in     df  vector(n)  D, from pttrf.
 *  @in     ef  vector(n - 1)  The multipliers, from pttrf.
 *  @in     b  general(n, nrhs, ldb)  The right-hand sides.
 *  @inout  x  general(n, nrhs, ldx)  The solutions; on return, improved.
 *  @out    ferr  vector(nrhs)  A bound on each solution's error, relative to its largest element.
 *  @out    berr  vector(nrhs)  Each solution's componentwise backward error.
 *  @info   0. */
static inline Index ptrfs(Call *call, char uplo, Index n, Index nrhs, const Real *d,
                          const Scalar *e, const Real *df, const Scalar *ef, const Scalar *b,
                          Index ldb, Scalar *x, Index ldx, Real *ferr, Real *berr)
{
    require_definite_system(call, uplo, n, nrhs);
    Operand B = matrix_argument(call, b, n, nrhs, ldb);
    Matrix X = matrix_argument(call, x, n, nrhs, ldx);
    if (stops(call)) return 0;

    OPEN_SCRATCH(scratch);
    DefiniteTridiagonal F = definite_argument(uplo, n, df, ef);
    Shaped A = tridiagonal_as_band(&scratch, n, e, NULL, d, NULL);
    System system = definite_tridiagonal_system(is(uplo, 'U') ? shaped_transposed(A) : A, &F);
    refine(&system, 'N', B, X, ferr, berr);
    return 0;
}

/** Solves A X = B for a positive definite tridiagonal A, with its condition number, refinement and
 *  error bounds. `fact` is N to factor A, or F if the factors are given.
 *  @names  ?ptsvx
 *  @work   work complex.rwork
 *  @in     d  vector(n)  The diagonal.
 *  @in     e  vector(n - 1)  The subdiagonal.
 *  @in     df  vector(n) if (is(fact, 'F'))  The D of A = L D L^H.
 *  @out    df  vector(n) if (!is(fact, 'F'))  The same.
 *  @in     ef  vector(n - 1) if (is(fact, 'F'))  The subdiagonal of L.
 *  @out    ef  vector(n - 1) if (!is(fact, 'F'))  The same.
 *  @in     b  general(n, nrhs, ldb)  The right-hand sides.
 *  @out    x  general(n, nrhs, ldx)  The solutions.
 *  @out    rcond  The reciprocal condition number.
 *  @out    ferr  vector(nrhs)  A bound on each solution's error, relative to its largest element.
 *  @out    berr  vector(nrhs)  Each solution's componentwise backward error.
 *  @info   0; the order of the first leading minor that is not positive, and then there is no
 *          solution; or n + 1 if A is singular to working precision. */
static inline Index ptsvx(Call *call, char fact, Index n, Index nrhs, const Real *d,
                          const Scalar *e, Real *df, Scalar *ef, const Scalar *b, Index ldb,
                          Scalar *x, Index ldx, Real *rcond, Real *ferr, Real *berr)
{
    require_option(call, fact, "NF");
    require_definite_system(call, 'L', n, nrhs);
    Operand B = matrix_argument(call, b, n, nrhs, ldb);
    Matrix X = matrix_argument(call, x, n, nrhs, ldx);
    if (stops(call)) return 0;

    OPEN_SCRATCH(scratch);
    DefiniteTridiagonal F = {n, df, ef, false};
    System system =
        definite_tridiagonal_system(tridiagonal_as_band(&scratch, n, e, NULL, d, NULL), &F);
    return expert_solve(&system, fact, 'N', B, (Answer){X, rcond, ferr, berr});
}
