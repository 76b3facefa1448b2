#pragma once

#include "blas/blas.h"
#include "core/arguments.h"
#include "lapack/auxiliary/small_eigen.h"
#include "lapack/generalized_svd/generalized_svd.h"
#include "lapack/generalized_svd/small_pair.h"
#include "lapack/qr/householder.h"

static inline void require_pair_jobs(Call *call, bool may_initialize, char jobu, char jobv,
                                     char jobq)
{
    require(call, jobu, is_one_of(jobu, "UN") || (may_initialize && is(jobu, 'I')));
    require(call, jobv, is_one_of(jobv, "VN") || (may_initialize && is(jobv, 'I')));
    require(call, jobq, is_one_of(jobq, "QN") || (may_initialize && is(jobq, 'I')));
}

static inline MatrixPair pair_argument(Call *call, char jobu, char jobv, char jobq, Index m,
                                       Index p, Index n, Scalar *a, Index lda, Scalar *b, Index ldb,
                                       Scalar *u, Index ldu, Scalar *v, Index ldv, Scalar *q,
                                       Index ldq)
{
    require(call, m, m >= 0);
    require(call, p, p >= 0);
    require(call, n, n >= 0);
    Index order_u = is(jobu, 'N') ? 0 : m, order_v = is(jobv, 'N') ? 0 : p;
    Index order_q = is(jobq, 'N') ? 0 : n;
    MatrixPair pair = {.A = matrix_argument(call, a, m, n, lda)};
    pair.B = matrix_argument(call, b, p, n, ldb);
    pair.U = matrix_argument(call, u, order_u, order_u, ldu);
    pair.V = matrix_argument(call, v, order_v, order_v, ldv);
    pair.Q = matrix_argument(call, q, order_q, order_q, ldq);
    return pair;
}

/** The generalized SVD U^H A Q = D1 [0 R], V^H B Q = D2 [0 R], where R is upper triangular of order
 *  k + l. D1 has alpha on its diagonal, and D2 has beta(k + i) in row i and column k + i.
 *  @names  ?ggsvd3
 *  @work   work lwork complex.rwork before iwork
 *  @names  ?ggsvd
 *  @work   work complex.rwork before iwork
 *  @out    k      The rank of the pair, less l.
 *  @out    l      The rank of B.
 *  @inout  a      general(m, n, lda)  A; on return, as many rows of [0 R] as fit.
 *  @inout  b      general(p, n, ldb)  B; on return, the last l rows of [0 R].
 *  @out    alpha  vector(n)  k ones, l cosines in descending order, and zeros.
 *  @out    beta   vector(n)  k zeros, l sines, and zeros.
 *  @out    u      general(m, m, ldu) if (is(jobu, 'U'))  U.
 *  @out    v      general(p, p, ldv) if (is(jobv, 'V'))  V.
 *  @out    q      general(n, n, ldq) if (is(jobq, 'Q'))  Q.
 *  @out    iwork  vector(n)  Exchanging each alpha(i) in turn with alpha(iwork(i)) sorts them.
 *  @info   0, or 1 if the pair is not finite or the iteration did not converge. */
static inline Index ggsvd3(Call *call, char jobu, char jobv, char jobq, Index m, Index n, Index p,
                           Index *k, Index *l, Scalar *a, Index lda, Scalar *b, Index ldb,
                           Real *alpha, Real *beta, Scalar *u, Index ldu, Scalar *v, Index ldv,
                           Scalar *q, Index ldq, Integers iwork)
{
    require_pair_jobs(call, false, jobu, jobv, jobq);
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    MatrixPair pair =
        pair_argument(call, jobu, jobv, jobq, m, p, n, a, lda, b, ldb, u, ldu, v, ldv, q, ldq);
    require_work(call, lwork, 1);
    if (stops(call)) return 0;

    Index failed = generalized_svd(&pair, alpha, beta);
    *k = pair.k, *l = pair.l;
    for (Index i = 0; i < n; i++) set_integer(iwork, i, i + 1);
    return failed;
}

/** The first step of the generalized SVD. V^H B Q is zero but for an upper triangle of order l in its
 *  top right corner. U^H A Q is zero but for an upper trapezoid in its last k + l columns.
 *  @names  ?ggsvp3
 *  @work   iwork complex.rwork tau:Scalar work lwork
 *  @names  ?ggsvp
 *  @work   iwork complex.rwork tau:Scalar work
 *  @inout  a     general(m, n, lda)  A; on return, U^H A Q.
 *  @inout  b     general(p, n, ldb)  B; on return, V^H B Q.
 *  @in     tola  scalar()  Pivots of A up to this size count as zero.
 *  @in     tolb  scalar()  The same for B.
 *  @out    k     The rank of the pair, less l.
 *  @out    l     The rank of B.
 *  @out    u     general(m, m, ldu) if (is(jobu, 'U'))  U.
 *  @out    v     general(p, p, ldv) if (is(jobv, 'V'))  V.
 *  @out    q     general(n, n, ldq) if (is(jobq, 'Q'))  Q.
 *  @info   0. */
static inline Index ggsvp3(Call *call, char jobu, char jobv, char jobq, Index m, Index p, Index n,
                           Scalar *a, Index lda, Scalar *b, Index ldb, Real tola, Real tolb,
                           Index *k, Index *l, Scalar *u, Index ldu, Scalar *v, Index ldv,
                           Scalar *q, Index ldq)
{
    require_pair_jobs(call, false, jobu, jobv, jobq);
    MatrixPair pair =
        pair_argument(call, jobu, jobv, jobq, m, p, n, a, lda, b, ldb, u, ldu, v, ldv, q, ldq);
    require(call, tola, !isnan(tola));
    require(call, tolb, !isnan(tolb));
    require_work(call, lwork, 1);
    if (stops(call)) return 0;

    triangularize_pair(&pair, tola, tolb);
    *k = pair.k, *l = pair.l;
    return 0;
}

/** Finishes the generalized SVD of a pair from ggsvp3. The job I starts its matrix from the identity.
 *  @names  ?tgsja
 *  @work   work before ncycle
 *  @inout  a       general(m, n, lda)  The first matrix; on return, as from ggsvd3.
 *  @inout  b       general(p, n, ldb)  The second matrix; on return, as from ggsvd3.
 *  @in     tola    scalar()  Not needed: the result is always as accurate as rounding allows.
 *  @in     tolb    scalar()  Likewise.
 *  @out    alpha   vector(n)  As from ggsvd3.
 *  @out    beta    vector(n)  As from ggsvd3.
 *  @inout  u       general(m, m, ldu) if (is(jobu, 'U'))  Is multiplied by U.
 *  @out    u       general(m, m, ldu) if (is(jobu, 'I'))  U.
 *  @inout  v       general(p, p, ldv) if (is(jobv, 'V'))  Is multiplied by V.
 *  @out    v       general(p, p, ldv) if (is(jobv, 'I'))  V.
 *  @inout  q       general(n, n, ldq) if (is(jobq, 'Q'))  Is multiplied by Q.
 *  @out    q       general(n, n, ldq) if (is(jobq, 'I'))  Q.
 *  @out    ncycle  1.
 *  @info   0, or 1 if the triangles are not finite or the iteration did not converge. */
static inline Index tgsja(Call *call, char jobu, char jobv, char jobq, Index m, Index p, Index n,
                          Index k, Index l, Scalar *a, Index lda, Scalar *b, Index ldb, Real tola,
                          Real tolb, Real *alpha, Real *beta, Scalar *u, Index ldu, Scalar *v,
                          Index ldv, Scalar *q, Index ldq, Index *ncycle)
{
    (void)tola, (void)tolb;
    require_pair_jobs(call, true, jobu, jobv, jobq);
    MatrixPair pair =
        pair_argument(call, jobu, jobv, jobq, m, p, n, a, lda, b, ldb, u, ldu, v, ldv, q, ldq);
    if (stops(call)) return 0;

    if (is(jobu, 'I')) set_identity(pair.U);
    if (is(jobv, 'I')) set_identity(pair.V);
    if (is(jobq, 'I')) set_identity(pair.Q);
    pair.l = clamp(l, 0, min(p, n)), pair.k = clamp(k, 0, min(m, n - pair.l));
    *ncycle = 1;
    return decompose_triangular_pair(&pair, alpha, beta);
}

/** For two triangles of order 2, upper or lower, the rotations [cs sn; -conj(sn) cs] for which
 *  U^H A Q and V^H B Q are triangles of the other kind, with parallel rows. a1 and a3 are A's diagonal.
 *  @fortran  ?lags2
 *  @out  csu  The cosine of U.
 *  @out  snu  Its sine.
 *  @out  csv  The cosine of V.
 *  @out  snv  Its sine.
 *  @out  csq  The cosine of Q.
 *  @out  snq  Its sine. */
static inline void lags2(bool upper, Real a1, Scalar a2, Real a3, Real b1, Scalar b2, Real b3,
                         Real *csu, Scalar *snu, Real *csv, Scalar *snv, Real *csq, Scalar *snq)
{
    /* A lower triangle is an upper one reversed. */
    PairRotations g = upper ? generalized_svd_2x2((Upper2x2){a1, a2, a3}, (Upper2x2){b1, b2, b3})
                            : generalized_svd_2x2((Upper2x2){a3, a2, a1}, (Upper2x2){b3, b2, b1});
    *csu = g.u.c, *snu = upper ? g.u.s : -conjugate(g.u.s);
    *csv = g.v.c, *snv = upper ? g.v.s : -conjugate(g.v.s);
    *csq = g.q.c, *snq = upper ? g.q.s : -conjugate(g.q.s);
}

/** How far two vectors are from parallel.
 *  @fortran  ?lapll
 *  @inout  x      vector(n, incx)  The first, which is destroyed.
 *  @inout  y      vector(n, incy)  The second, likewise.
 *  @out    ssmin  The smaller singular value of [x y]. */
static inline void lapll(Index n, Scalar *x, Index incx, Scalar *y, Index incy, Real *ssmin)
{
    *ssmin = 0;
    if (n <= 1) return;
    Matrix u = vector_argument(x, n, incx), v = vector_argument(y, n, incy);
    reflect_left(conjugate(annihilate(u)), u, v);
    *ssmin =
        singular_values_2x2(re(element(u, 0)), modulus(element(v, 0)), norm2(row_range(v, 1, n)))
            .minor;
}
