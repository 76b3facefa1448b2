#pragma once

#include "core/arguments.h"
#include "lapack/least_squares/generalized.h"

/** Factors a pair as A = Q R and B = Q T Z, where Q and Z are unitary and R and T upper trapezoidal.
 *  @names  ?ggqrf
 *  @work   work lwork
 *  @unfailing
 *  @inout  a     general(n, m, lda)  A; on return, R and Q as geqrf stores them.
 *  @out    taua  vector(min(n, m))  The weights of Q's reflectors.
 *  @inout  b     general(n, p, ldb)  B; on return, T and Z as gerqf stores them.
 *  @out    taub  vector(min(n, p))  The weights of Z's reflectors.
 *  @info   0. */
static inline Index ggqrf(Call *call, Index n, Index m, Index p, Scalar *a, Index lda, Scalar *taua,
                          Scalar *b, Index ldb, Scalar *taub)
{
    require(call, n, n >= 0);
    require(call, m, m >= 0);
    require(call, p, p >= 0);
    Matrix A = matrix_argument(call, a, n, m, lda), B = matrix_argument(call, b, n, p, ldb);
    require_work(call, lwork, max(max(1, n), max(m, p)));
    if (!stops(call)) generalized_qr(A, vector(taua, min(n, m)), B, vector(taub, min(n, p)));
    return 0;
}

/** Factors a pair as A = R Q and B = Z T Q, where Q and Z are unitary and R and T upper trapezoidal.
 *  @names  ?ggrqf
 *  @work   work lwork
 *  @unfailing
 *  @inout  a     general(m, n, lda)  A; on return, R and Q as gerqf stores them.
 *  @out    taua  vector(min(m, n))  The weights of Q's reflectors.
 *  @inout  b     general(p, n, ldb)  B; on return, T and Z as geqrf stores them.
 *  @out    taub  vector(min(p, n))  The weights of Z's reflectors.
 *  @info   0. */
static inline Index ggrqf(Call *call, Index m, Index p, Index n, Scalar *a, Index lda, Scalar *taua,
                          Scalar *b, Index ldb, Scalar *taub)
{
    require(call, m, m >= 0);
    require(call, p, p >= 0);
    require(call, n, n >= 0);
    Matrix A = matrix_argument(call, a, m, n, lda), B = matrix_argument(call, b, p, n, ldb);
    require_work(call, lwork, max(max(1, n), max(m, p)));
    if (!stops(call)) generalized_rq(A, vector(taua, min(m, n)), B, vector(taub, min(p, n)));
    return 0;
}

/** The Gauss-Markov linear model: finds the shortest y with d = A x + B y, where m <= n <= m + p.
 *  @names  ?ggglm
 *  @work   work lwork
 *  @inout  a  general(n, m, lda)  A; on return, as ggqrf leaves it.
 *  @inout  b  general(n, p, ldb)  B; on return, as ggqrf leaves it.
 *  @inout  d  vector(n)  The observations, which are destroyed.
 *  @out    x  vector(m)  The parameters.
 *  @out    y  vector(p)  The noise.
 *  @info   0; 1 if [A B] has rank below n; 2 if A has rank below m. */
static inline Index ggglm(Call *call, Index n, Index m, Index p, Scalar *a, Index lda, Scalar *b,
                          Index ldb, Scalar *d, Scalar *x, Scalar *y)
{
    require(call, n, n >= 0);
    require(call, m, m >= 0 && m <= n);
    require(call, p, p >= 0 && p >= n - m);
    Matrix A = matrix_argument(call, a, n, m, lda), B = matrix_argument(call, b, n, p, ldb);
    require_work(call, lwork, n == 0 ? 1 : m + n + p);
    return stops(call) ? 0 : solve_gauss_markov(A, B, vector(d, n), vector(x, m), vector(y, p));
}

/** Least squares with equality constraints: minimizes |c - A x| with B x = d, where p <= n <= m + p.
 *  @names  ?gglse
 *  @work   work lwork
 *  @inout  a  general(m, n, lda)  A; on return, as ggrqf leaves its second matrix.
 *  @inout  b  general(p, n, ldb)  B; on return, as ggrqf leaves its first.
 *  @inout  c  vector(m)  c; on return, its elements after the first n - p have the residual's norm.
 *  @inout  d  vector(p)  d, which is destroyed.
 *  @out    x  vector(n)  The solution.
 *  @info   0; 1 if B has rank below p; 2 if [A; B] has rank below n. */
static inline Index gglse(Call *call, Index m, Index n, Index p, Scalar *a, Index lda, Scalar *b,
                          Index ldb, Scalar *c, Scalar *d, Scalar *x)
{
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    require(call, p, p >= 0 && p <= n && p >= n - m);
    Matrix A = matrix_argument(call, a, m, n, lda), B = matrix_argument(call, b, p, n, ldb);
    require_work(call, lwork, n == 0 ? 1 : m + n + p);
    return stops(call) ? 0 : solve_constrained(A, B, vector(c, m), vector(d, p), vector(x, n));
}
