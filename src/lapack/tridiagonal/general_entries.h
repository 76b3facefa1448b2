#pragma once

#include "core/arguments.h"
#include "lapack/tridiagonal/tridiagonal.h"

static inline Tridiagonal factors_argument(Index n, const Scalar *dl, const Scalar *d,
                                           const Scalar *du, const Scalar *du2, Integers ipiv)
{
    return (Tridiagonal){n, (Scalar *)dl, (Scalar *)d, (Scalar *)du, (Scalar *)du2, ipiv};
}

static inline void require_tridiagonal_system(Call *call, char trans, Index n, Index nrhs)
{
    require_option(call, trans, "NTC");
    require(call, n, n >= 0);
    require(call, nrhs, nrhs >= 0);
}

/** LU factorization of a tridiagonal matrix, with partial pivoting.
 *  @names  ?gttrf
 *  @unfailing
 *  @inout  dl  vector(n - 1)  The subdiagonal; on return, the multipliers.
 *  @inout  d  vector(n)  The diagonal; on return, that of U.
 *  @inout  du  vector(n - 1)  The superdiagonal; on return, that of U.
 *  @out    du2  vector(n - 2)  The second superdiagonal of U.
 *  @out    ipiv  vector(n)  Step i exchanged row i with row ipiv(i).
 *  @info   0, or the position of the first zero on the diagonal of U. */
static inline Index gttrf(Call *call, Index n, Scalar *dl, Scalar *d, Scalar *du, Scalar *du2,
                          Integers ipiv)
{
    require(call, n, n >= 0);
    if (stops(call)) return 0;

    return tridiagonal_lu(&(Tridiagonal){n, dl, d, du, du2, ipiv});
}

/** Solves op(A) X = B, given the LU factors of the tridiagonal matrix A.
 *  @names  ?gttrs
 *  @unfailing
 *  @in     dl  vector(n - 1)  The multipliers, from gttrf.
 *  @in     d  vector(n)  The diagonal of U.
 *  @in     du  vector(n - 1)  Its superdiagonal.
 *  @in     du2  vector(n - 2)  Its second superdiagonal.
 *  @in     ipiv  vector(n)  The pivots.
 *  @inout  b  general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0. */
static inline Index gttrs(Call *call, char trans, Index n, Index nrhs, const Scalar *dl,
                          const Scalar *d, const Scalar *du, const Scalar *du2, Integers ipiv,
                          Scalar *b, Index ldb)
{
    require_tridiagonal_system(call, trans, n, nrhs);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    if (stops(call)) return 0;

    Tridiagonal LU = factors_argument(n, dl, d, du, du2, ipiv);
    tridiagonal_lu_solve(trans, &LU, B);
    return 0;
}

/** gttrs with no checks. `itrans` is 0 for A, 1 for its transpose and 2 for its adjoint.
 *  @fortran  ?gtts2
 *  @in     dl  vector(n - 1)  The multipliers, from gttrf.
 *  @in     d  vector(n)  The diagonal of U.
 *  @in     du  vector(n - 1)  Its superdiagonal.
 *  @in     du2  vector(n - 2)  Its second superdiagonal.
 *  @in     ipiv  vector(n)  The pivots.
 *  @inout  b  general(n, nrhs, ldb)  The right-hand sides; on return, the solutions. */
static inline void gtts2(Index itrans, Index n, Index nrhs, const Scalar *dl, const Scalar *d,
                         const Scalar *du, const Scalar *du2, Integers ipiv, Scalar *b, Index ldb)
{
    Tridiagonal LU = factors_argument(n, dl, d, du, du2, ipiv);
    if (n > 0)
        tridiagonal_lu_solve(itrans == 0   ? 'N'
                             : itrans == 1 ? 'T'
                                           : 'C',
                             &LU, column_major(b, n, nrhs, ldb));
}

/** Solves A X = B for a tridiagonal A, with partial pivoting.
 *  @names  ?gtsv
 *  @inout  dl  vector(n - 1)  The subdiagonal; on return it starts with U's second superdiagonal.
 *  @inout  d  vector(n)  The diagonal; on return, that of U.
 *  @inout  du  vector(n - 1)  The superdiagonal; on return, that of U.
 *  @inout  b  general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0, or the position of the first zero pivot, and then there is no solution. */
static inline Index gtsv(Call *call, Index n, Index nrhs, Scalar *dl, Scalar *d, Scalar *du,
                         Scalar *b, Index ldb)
{
    require_tridiagonal_system(call, 'N', n, nrhs);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    if (stops(call) || n == 0) return 0;

    Tridiagonal A = {n, dl, d, du, .fill_in = dl};
    if (nrhs == 1) return kernel(factor_tridiagonal)(&A, b, B.row_stride);

    OPEN_SCRATCH(scratch);
    A.below = take(&scratch, Scalar, n);
    A.pivots = integers_of(take(&scratch, Index, n));
    for (Index i = 0; i < n - 1; i++) A.below[i] = dl[i];
    Index first_zero = tridiagonal_lu(&A);
    if (!first_zero) tridiagonal_lu_solve('N', &A, B);
    return first_zero;
}

/** Estimates the reciprocal condition number of a tridiagonal matrix, in the norm 1 (or O) or I.
 *  @names  ?gtcon
 *  @work   work real.iwork
 *  @in     dl  vector(n - 1)  The multipliers, from gttrf.
 *  @in     d  vector(n)  The diagonal of U.
 *  @in     du  vector(n - 1)  Its superdiagonal.
 *  @in     du2  vector(n - 2)  Its second superdiagonal.
 *  @in     ipiv  vector(n)  The pivots.
 *  @in     anorm  scalar()  The norm of the original matrix.
 *  @out    rcond  The estimate.
 *  @info   0. */
static inline Index gtcon(Call *call, char norm, Index n, const Scalar *dl, const Scalar *d,
                          const Scalar *du, const Scalar *du2, Integers ipiv, Real anorm,
                          Real *rcond)
{
    require_option(call, norm, "1OI");
    require(call, n, n >= 0);
    require(call, anorm, !(anorm < 0));
    if (stops(call)) return 0;

    Tridiagonal LU = factors_argument(n, dl, d, du, du2, ipiv);
    System system = tridiagonal_system(shaped_band(operand_view(d, n, n, 1, 0), 0, 0), &LU);
    *rcond = reciprocal_condition(&system, norm, anorm);
    return 0;
}

/** Refines solutions of op(A) X = B for a tridiagonal A, and bounds their errors.
 *  @names  ?gtrfs
 *  @work   work real.iwork complex.rwork
 *  @in     dl  vector(n - 1)  The subdiagonal.
 *  @in     d  vector(n)  The diagonal.
 *  @in     du  vector(n - 1)  The superdiagonal.
 *  @in     dlf  vector(n - 1)  The multipliers, from gttrf.
 *  @in     df  vector(n)  The diagonal of U.
 *  @in     duf  vector(n - 1)  Its superdiagonal.
 *  @in     du2  vector(n - 2)  Its second superdiagonal.
 *  @in     ipiv  vector(n)  The pivots.
 *  @in     b  general(n, nrhs, ldb)  The right-hand sides.
 *  @inout  x  general(n, nrhs, ldx)  The solutions; on return, improved.
 *  @out    ferr  vector(nrhs)  A bound on each solution's error, relative to its largest element.
 *  @out    berr  vector(nrhs)  Each solution's componentwise backward error.
 *  @info   0. */
static inline Index gtrfs(Call *call, char trans, Index n, Index nrhs, const Scalar *dl,
                          const Scalar *d, const Scalar *du, const Scalar *dlf, const Scalar *df,
                          const Scalar *duf, const Scalar *du2, Integers ipiv, const Scalar *b,
                          Index ldb, Scalar *x, Index ldx, Real *ferr, Real *berr)
{
    require_tridiagonal_system(call, trans, n, nrhs);
    Operand B = matrix_argument(call, b, n, nrhs, ldb);
    Matrix X = matrix_argument(call, x, n, nrhs, ldx);
    if (stops(call)) return 0;

    OPEN_SCRATCH(scratch);
    Tridiagonal LU = factors_argument(n, dlf, df, duf, du2, ipiv);
    System system = tridiagonal_system(tridiagonal_as_band(&scratch, n, dl, d, NULL, du), &LU);
    refine(&system, trans, B, X, ferr, berr);
    return 0;
}

/** Solves op(A) X = B for a tridiagonal A, with a condition estimate, refinement and error bounds.
 *  `fact` is N to factor A, or F if the factors are given.
 *  @names  ?gtsvx
 *  @work   work real.iwork complex.rwork
 *  @in     dl  vector(n - 1)  The subdiagonal.
 *  @in     d  vector(n)  The diagonal.
 *  @in     du  vector(n - 1)  The superdiagonal.
 *  @in     dlf  vector(n - 1) if (is(fact, 'F'))  The multipliers, as from gttrf.
 *  @out    dlf  vector(n - 1) if (!is(fact, 'F'))  The same.
 *  @in     df  vector(n) if (is(fact, 'F'))  The diagonal of U.
 *  @out    df  vector(n) if (!is(fact, 'F'))  The same.
 *  @in     duf  vector(n - 1) if (is(fact, 'F'))  Its superdiagonal.
 *  @out    duf  vector(n - 1) if (!is(fact, 'F'))  The same.
 *  @in     du2  vector(n - 2) if (is(fact, 'F'))  Its second superdiagonal.
 *  @out    du2  vector(n - 2) if (!is(fact, 'F'))  The same.
 *  @in     ipiv  vector(n) if (is(fact, 'F'))  The pivots.
 *  @out    ipiv  vector(n) if (!is(fact, 'F'))  The same.
 *  @in     b  general(n, nrhs, ldb)  The right-hand sides.
 *  @out    x  general(n, nrhs, ldx)  The solutions.
 *  @out    rcond  An estimate of the reciprocal condition number.
 *  @out    ferr  vector(nrhs)  A bound on each solution's error, relative to its largest element.
 *  @out    berr  vector(nrhs)  Each solution's componentwise backward error.
 *  @info   0; the position of the first zero pivot, and then there is no solution; or n + 1 if A is
 *          singular to working precision. */
static inline Index gtsvx(Call *call, char fact, char trans, Index n, Index nrhs, const Scalar *dl,
                          const Scalar *d, const Scalar *du, Scalar *dlf, Scalar *df, Scalar *duf,
                          Scalar *du2, Integers ipiv, const Scalar *b, Index ldb, Scalar *x,
                          Index ldx, Real *rcond, Real *ferr, Real *berr)
{
    require_option(call, fact, "NF");
    require_tridiagonal_system(call, trans, n, nrhs);
    Operand B = matrix_argument(call, b, n, nrhs, ldb);
    Matrix X = matrix_argument(call, x, n, nrhs, ldx);
    if (stops(call)) return 0;

    OPEN_SCRATCH(scratch);
    Tridiagonal LU = {n, dlf, df, duf, du2, ipiv};
    System system = tridiagonal_system(tridiagonal_as_band(&scratch, n, dl, d, NULL, du), &LU);
    return expert_solve(&system, fact, trans, B, (Answer){X, rcond, ferr, berr});
}
