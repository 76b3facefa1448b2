#pragma once

#include "core/arguments.h"
#include "lapack/least_squares/by_svd.h"
#include "lapack/svd/compact.h"

static inline void require_gelsd_work(Call *call, Index m, Index n, Index nrhs)
{
    Index k = max(min(m, n), 1),
          levels = 2 * k > ADVISED_LEAF + 1 ? tree_levels(k, ADVISED_LEAF) : 0;
    Index tree = 2 * k * ADVISED_LEAF + 8 * k * levels,
          leaf = (ADVISED_LEAF + 1) * (ADVISED_LEAF + 1);
    Index rows = m >= n && m < 8 * k / 5 ? m : k;
    call->liwork.least = 3 * k * levels + 11 * k;
    call->lrwork.least =
        10 * k + tree + 3 * ADVISED_LEAF * nrhs + max(leaf, n * (1 + nrhs) + 2 * nrhs);
    if (IS_COMPLEX)
        require_work(call, lwork, min(m, n) == 0 ? 1 : 2 * k + max(m >= n ? rows : n, k * nrhs));
    else require_work(call, lwork, 3 * k + max(rows, 9 * k + tree + k * nrhs + leaf));
}

static inline Index least_gelss_work(Index m, Index n, Index nrhs)
{
    Index k = min(m, n), longer = !IS_COMPLEX && m >= n && m >= 8 * k / 5 ? n : max(m, n);
    if (k <= 0) return 1;
    return IS_COMPLEX ? 2 * k + max(longer, nrhs) : 3 * k + max(max(longer, nrhs), 2 * k);
}

/** The shortest X that minimizes |A X - B|, for an A of any rank, by the singular value decomposition.
 *  @names  ?gelss with divides=false
 *  @work   work lwork complex.rwork
 *  @names  ?gelsd with divides=true
 *  @work   work lwork complex.rwork! iwork!
 *  @inout  a      general(m, n, lda)  The matrix, which is destroyed; gelss leaves V^H in its first rows.
 *  @inout  b      general(max(m, n), nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @out    s      vector(min(m, n))  The singular values, in descending order.
 *  @in     rcond  scalar()  Values up to this fraction of the largest count as 0. If it is negative,
 *                 the machine's precision is used.
 *  @out    rank   How many values count.
 *  @info   0, or min(m, n) if the matrix is not finite. */
static inline Index gelss(Call *call, bool divides, Index m, Index n, Index nrhs, Scalar *a,
                          Index lda, Scalar *b, Index ldb, Real *s, Real rcond, Index *rank)
{
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    require(call, nrhs, nrhs >= 0);
    Matrix A = matrix_argument(call, a, m, n, lda);
    Matrix B = matrix_argument(call, b, max(m, n), nrhs, ldb);
    require(call, rcond, !isnan(rcond));
    if (divides) require_gelsd_work(call, m, n, nrhs);
    else require_work(call, lwork, least_gelss_work(m, n, nrhs));
    if (stops(call)) return 0;

    return solve_by_svd(divides ? BY_DIVIDE_AND_CONQUER : BY_QR_ITERATION, A, B, s, rcond, rank);
}

/** As gelsd, for an upper or lower bidiagonal matrix.
 *  @fortran  ?lalsd
 *  @work   work complex.rwork iwork
 *  @inout  d     vector(n)  The diagonal; on return, the singular values in descending order.
 *  @inout  e     vector(n - 1)  The off-diagonal, which is destroyed.
 *  @inout  b     general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @out    rank  How many values exceed rcond times the largest.
 *  @info   0, or n if the matrix is not finite. */
static inline Index lalsd(Call *call, char uplo, Index smlsiz, Index n, Index nrhs, Real *d,
                          Real *e, Scalar *b, Index ldb, Real rcond, Index *rank)
{
    (void)smlsiz;
    require(call, n, n >= 0);
    require(call, nrhs, nrhs >= 1);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    require(call, rcond, !isnan(rcond));

    if (stops(call)) return 0;

    *rank = 0;
    return n ? solve_bidiagonal(!is(uplo, 'L'), d, e, B, rcond, rank) : 0;
}
