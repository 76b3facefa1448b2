#pragma once

#include "blas/level1/level1.h"
#include "core/arguments.h"
#include "lapack/least_squares/any_rank.h"

/** The shortest X that minimizes |A X - B|, for an A of any rank, by QR with column pivoting.
 *  @names  ?gelsy
 *  @work   work lwork complex.rwork
 *  @fortran  ?gelsx
 *  @work   work complex.rwork
 *  @inout  a      general(m, n, lda)  The matrix; on return, its complete orthogonal factorization.
 *  @inout  b      general(max(m, n), nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @inout  jpvt   vector(n)  As for geqp3.
 *  @in     rcond  scalar()  Columns are taken while their condition stays below its reciprocal.
 *  @out    rank   How many were taken.
 *  @info   0. */
static inline Index gelsy(Call *call, Index m, Index n, Index nrhs, Scalar *a, Index lda, Scalar *b,
                          Index ldb, Integers jpvt, Real rcond, Index *rank)
{
    Index k = min(m, n);
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    require(call, nrhs, nrhs >= 0);
    Matrix A = matrix_argument(call, a, m, n, lda);
    Matrix B = matrix_argument(call, b, max(m, n), nrhs, ldb);
    require(call, rcond, !isnan(rcond));
    bool is_excused = !IS_COMPLEX && (k == 0 || nrhs == 0);
    Index least = is_excused ? 1 : k + max(n + 1, k + max(k, nrhs));
    /* The real routines are documented to need more, and SciPy holds a query's answer to that. */
    require_work(call, lwork, call->is_query && !IS_COMPLEX ? max(least, k + 3 * n + 1) : least);
    if (!stops(call)) *rank = solve_any_rank(A, B, jpvt, rcond);
    return 0;
}

/** Extends an estimate of the largest (job 1) or smallest (job 2) singular value of an upper
 *  triangle R, when R gains a column that ends in gamma.
 *  @fortran  ?laic1
 *  @unfailing
 *  @in   x       vector(j)  A unit vector for which x^H R has the norm sest.
 *  @in   w       vector(j)  The new column, above the diagonal.
 *  @out  sestpr  The new estimate, which belongs to the vector (s x, c).
 *  @out  s       The weight of x.
 *  @out  c       The new element. */
static inline void laic1(Index job, Index j, const Scalar *x, Real sest, const Scalar *w,
                         Scalar gamma, Real *sestpr, Scalar *s, Scalar *c)
{
    if (job != 1 && job != 2) return;
    Scalar alpha = j > 0 ? dot(conjugated(vector(x, j)), vector(w, j)) : 0;
    Extension next = extend_singular_vector(job == 1, sest, alpha, gamma);
    *sestpr = next.size, *s = next.s, *c = next.c;
}
