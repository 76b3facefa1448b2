#pragma once

#include "lapack/cosine_sine/arguments.h"
#include "lapack/cosine_sine/decomposition.h"

/** The CS decomposition of a unitary matrix of order m, whose first block is p by q:
 *  X = diag(U1, U2) D diag(V1, V2)^H. The blocks of D are diag(I, C, 0), -diag(0, S, I),
 *  diag(0, S, I) and diag(I, C, 0), row by row, where the zeros need not be square. With signs O,
 *  the two blocks of sines change sign. With trans T, every matrix is stored by rows.
 *  @names  sorcsd dorcsd cuncsd zuncsd
 *  @work   work lwork complex.rwork complex.lrwork iwork
 *  @rowmajor  trans
 *  @inout  x11    general(p, q, ldx11)  The top left block. All four are destroyed.
 *  @inout  x12    general(p, m - q, ldx12)  The top right block.
 *  @inout  x21    general(m - p, q, ldx21)  The bottom left block.
 *  @inout  x22    general(m - p, m - q, ldx22)  The bottom right block.
 *  @out    theta  vector(min(min(p, m - p), min(q, m - q)))  The angles of C and S, ascending.
 *  @out    u1     general(p, p, ldu1) if (is(jobu1, 'Y'))  U1.
 *  @out    u2     general(m - p, m - p, ldu2) if (is(jobu2, 'Y'))  U2.
 *  @out    v1t    general(q, q, ldv1t) if (is(jobv1t, 'Y'))  V1^H.
 *  @out    v2t    general(m - q, m - q, ldv2t) if (is(jobv2t, 'Y'))  V2^H.
 *  @info   0, or positive if X is not finite or the iteration did not converge. */
static inline Index orcsd(Call *call, char jobu1, char jobu2, char jobv1t, char jobv2t, char trans,
                          char signs, Index m, Index p, Index q, Scalar *x11, Index ldx11,
                          Scalar *x12, Index ldx12, Scalar *x21, Index ldx21, Scalar *x22,
                          Index ldx22, Real *theta, Scalar *u1, Index ldu1, Scalar *u2, Index ldu2,
                          Scalar *v1t, Index ldv1t, Scalar *v2t, Index ldv2t)
{
    (void)trans;
    require_partition(call, m, p, q);
    Partition blocks =
        partition_argument(call, signs, m, p, q, x11, ldx11, x12, ldx12, x21, ldx21, x22, ldx22);
    Matrix vectors[4];
    factors_argument(call, (char[]){jobu1, jobu2, jobv1t, jobv2t}, m, p, q, u1, ldu1, u2, ldu2, v1t,
                     ldv1t, v2t, ldv2t, vectors);
    require_work(call, lwork, 1);
    if (IS_COMPLEX) require_work(call, lrwork, 1);
    if (stops(call)) return 0;

    OPEN_SCRATCH(scratch);
    Level *chain = new_chain(&scratch, angle_count(m, p, q));
    Index failures = decompose_blocks(blocks, chain, vectors);
    chain_to_angles(angle_count(m, p, q), chain, theta, NULL);
    return failures;
}

/** The left half of orcsd, for q orthonormal columns of length m.
 *  @names  sorcsd2by1 dorcsd2by1 cuncsd2by1 zuncsd2by1
 *  @work   work lwork complex.rwork complex.lrwork iwork
 *  @inout  x11    general(p, q, ldx11)  The top block. Both are destroyed.
 *  @inout  x21    general(m - p, q, ldx21)  The bottom block.
 *  @out    theta  vector(min(min(p, m - p), min(q, m - q)))  The angles of C and S, ascending.
 *  @out    u1     general(p, p, ldu1) if (is(jobu1, 'Y'))  U1.
 *  @out    u2     general(m - p, m - p, ldu2) if (is(jobu2, 'Y'))  U2.
 *  @out    v1t    general(q, q, ldv1t) if (is(jobv1t, 'Y'))  V1^H.
 *  @info   0, or positive if X is not finite or the iteration did not converge. */
static inline Index orcsd2by1(Call *call, char jobu1, char jobu2, char jobv1t, Index m, Index p,
                              Index q, Scalar *x11, Index ldx11, Scalar *x21, Index ldx21,
                              Real *theta, Scalar *u1, Index ldu1, Scalar *u2, Index ldu2,
                              Scalar *v1t, Index ldv1t)
{
    require_partition(call, m, p, q);
    Matrix X[2], vectors[3] = {{0}};
    X[TOP] = matrix_argument(call, x11, p, q, ldx11);
    X[BOTTOM] = matrix_argument(call, x21, m - p, q, ldx21);
    if (is(jobu1, 'Y')) vectors[TOP] = matrix_argument(call, u1, p, p, ldu1);
    if (is(jobu2, 'Y')) vectors[BOTTOM] = matrix_argument(call, u2, m - p, m - p, ldu2);
    if (is(jobv1t, 'Y')) vectors[LEFT] = matrix_transposed(matrix_argument(call, v1t, q, q, ldv1t));
    require_work(call, lwork, 1);
    if (IS_COMPLEX) require_work(call, lrwork, 1);
    if (stops(call)) return 0;

    OPEN_SCRATCH(scratch);
    Level *chain = new_chain(&scratch, angle_count(m, p, q));
    Index failures = decompose_left_blocks(X, chain, vectors);
    chain_to_angles(angle_count(m, p, q), chain, theta, NULL);
    return failures;
}

/* The block in half a of the rows and half b of the columns. */
static inline void export_block(Index n, const Level *chain, Index a, Index b, Real *d, Real *e)
{
    for (Index i = 0; i < n; i++) {
        d[i] = b ? link_of(chain, 2 * i, a, 1) : link_of(chain, 2 * i - 1, 0, a);
        if (i < n - 1) e[i] = b ? link_of(chain, 2 * i + 1, 1, a) : link_of(chain, 2 * i, a, 0);
    }
}

/** The CS decomposition of the bidiagonal-block form from orbdb. Its factors multiply the first q
 *  columns of U1 and U2, and the first q rows of V1^H and V2^H. With trans T, these are stored by
 *  rows.
 *  @names  ?bbcsd
 *  @work   real.work real.lwork complex.rwork complex.lrwork
 *  @rowmajor  trans
 *  @inout  theta  vector(q)  The form's first angles; on return, those of C and S, ascending.
 *  @inout  phi    vector(max(q - 1, 0))  Its other angles; on return, zeros.
 *  @inout  u1     general(p, p, ldu1) if (is(jobu1, 'Y'))  U1.
 *  @inout  u2     general(m - p, m - p, ldu2) if (is(jobu2, 'Y'))  U2.
 *  @inout  v1t    general(q, q, ldv1t) if (is(jobv1t, 'Y'))  V1^H.
 *  @inout  v2t    general(m - q, m - q, ldv2t) if (is(jobv2t, 'Y'))  V2^H.
 *  @out    b11d   vector(q)  The diagonal of the final top left block: C.
 *  @out    b11e   vector(max(q - 1, 0))  Its superdiagonal: zeros.
 *  @out    b12d   vector(q)  The diagonal of the top right block: -S.
 *  @out    b12e   vector(max(q - 1, 0))  Its subdiagonal.
 *  @out    b21d   vector(q)  The diagonal of the bottom left block: S.
 *  @out    b21e   vector(max(q - 1, 0))  Its superdiagonal.
 *  @out    b22d   vector(q)  The diagonal of the bottom right block: C.
 *  @out    b22e   vector(max(q - 1, 0))  Its subdiagonal.
 *  @info   0, or how many of phi did not reach zero, or q if an angle is not finite. */
static inline Index bbcsd(Call *call, char jobu1, char jobu2, char jobv1t, char jobv2t, char trans,
                          Index m, Index p, Index q, Real *theta, Real *phi, Scalar *u1, Index ldu1,
                          Scalar *u2, Index ldu2, Scalar *v1t, Index ldv1t, Scalar *v2t,
                          Index ldv2t, Real *b11d, Real *b11e, Real *b12d, Real *b12e, Real *b21d,
                          Real *b21e, Real *b22d, Real *b22e)
{
    (void)trans;
    require_partition(call, m, p, q);
    require(call, q, q == angle_count(m, p, q));
    Matrix vectors[4];
    factors_argument(call, (char[]){jobu1, jobu2, jobv1t, jobv2t}, m, p, q, u1, ldu1, u2, ldu2, v1t,
                     ldv1t, v2t, ldv2t, vectors);
    if (IS_COMPLEX) require_work(call, lrwork, 8 * q);
    else require_work(call, lwork, 8 * q);
    if (stops(call)) return 0;

    OPEN_SCRATCH(scratch);
    Level *chain = new_chain(&scratch, q);
    chain_from_angles(q, theta, phi, chain);
    Index failures = diagonalize_chain(q, chain, vectors);
    chain_to_angles(q, chain, theta, phi);
    export_block(q, chain, 0, 0, b11d, b11e);
    export_block(q, chain, 0, 1, b12d, b12e);
    export_block(q, chain, 1, 0, b21d, b21e);
    export_block(q, chain, 1, 1, b22d, b22e);
    return failures;
}

/** The rotation that starts a QR sweep on a bidiagonal matrix: it takes (x^2 - sigma^2, x y) to
 *  (r, 0) with r >= 0, and is a right angle if both are 0.
 *  @names  slartgs dlartgs - -
 *  @in   x      scalar()  The first element of the diagonal.
 *  @in   y      scalar()  The one beside it.
 *  @in   sigma  scalar()  The shift.
 *  @out  cs     The cosine.
 *  @out  sn     The sine. */
static inline void lartgs(Real x, Real y, Real sigma, Real *cs, Real *sn)
{
    RealRotation g = shifted_rotation(x, y, sigma);
    *cs = g.c, *sn = g.s;
}
