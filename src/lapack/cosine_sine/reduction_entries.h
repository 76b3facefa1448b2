#pragma once

#include "blas/blas.h"
#include "lapack/cosine_sine/arguments.h"
#include "lapack/cosine_sine/complement.h"

/** Reduces a unitary matrix of order m, whose first block is p by q, to bidiagonal-block form:
 *  X = diag(P1, P2) B diag(Q1, Q2)^H. No half may be smaller than q. With c and s for theta, and c'
 *  and s' for phi, the leading q by q parts of B's blocks are these, where a phi outside its array is
 *  0. B11 and B21 have c(i) c'(i-1) and s(i) c'(i-1) on the diagonal, and -s(i) s'(i) and c(i) s'(i)
 *  above it. B12 and B22 have -s(i) c'(i) and c(i) c'(i), and below it -c(i+1) s'(i) and
 *  -s(i+1) s'(i). The other rows of B12 and then of B22 hold -I and I. With signs O, B12 and B21
 *  change sign. With trans T, the blocks are stored by rows, and the weights are conjugated.
 *  @names  sorbdb dorbdb cunbdb zunbdb
 *  @work   work lwork
 *  @rowmajor  trans
 *  @inout  x11    general(p, q, ldx11)  The top left block; on return, the reflectors of P1 as from
 *          geqrf, and from the second column on those of Q1^H as from gelqf.
 *  @inout  x12    general(p, m - q, ldx12)  The top right block; on return, p reflectors of Q2^H.
 *  @inout  x21    general(m - p, q, ldx21)  The bottom left block; on return, those of P2.
 *  @inout  x22    general(m - p, m - q, ldx22)  The bottom right block; on return, the other
 *          reflectors of Q2^H, below q rows and beyond p columns.
 *  @out    theta  vector(q)  The first angles.
 *  @out    phi    vector(max(q - 1, 0))  The other angles.
 *  @out    taup1  vector(q)  The weights of P1's reflectors.
 *  @out    taup2  vector(q)  Those of P2.
 *  @out    tauq1  vector(max(q - 1, 0))  Those of Q1.
 *  @out    tauq2  vector(m - q)  Those of Q2.
 *  @info   0. */
static inline Index orbdb(Call *call, char trans, char signs, Index m, Index p, Index q,
                          Scalar *x11, Index ldx11, Scalar *x12, Index ldx12, Scalar *x21,
                          Index ldx21, Scalar *x22, Index ldx22, Real *theta, Real *phi,
                          Scalar *taup1, Scalar *taup2, Scalar *tauq1, Scalar *tauq2)
{
    require_partition(call, m, p, q);
    require(call, q, q == angle_count(m, p, q));
    Partition blocks =
        partition_argument(call, signs, m, p, q, x11, ldx11, x12, ldx12, x21, ldx21, x22, ldx22);
    require_work(call, lwork, m - q);
    if (stops(call)) return 0;

    OPEN_SCRATCH(scratch);
    Level *chain = new_chain(&scratch, q);
    Reflectors h[4] = {{.tau = taup1}, {.tau = taup2}, {.tau = tauq1}, {.tau = tauq2}};
    reduce_blocks(blocks, chain, h);
    Reflectors *in_rows = h + (is(trans, 'T') ? TOP : LEFT);
    for (int a = 0; a < 2; a++) conjugate_in_place(vector(in_rows[a].tau, in_rows[a].count));
    chain_to_angles(q, chain, theta, phi);
    return 0;
}

static inline void reduce_tall(Call *call, int smallest, Index m, Index p, Index q, Scalar *x11,
                               Index ldx11, Scalar *x21, Index ldx21, Real *theta, Real *phi,
                               Scalar *taup1, Scalar *taup2, Scalar *tauq1, Scalar *phantom)
{
    Index n = (Index[]){[TOP] = p, [BOTTOM] = m - p, [LEFT] = q, [RIGHT] = m - q}[smallest];
    require(call, m, m >= 0);
    require(call, p, n <= min(p, m - p) && (smallest >= LEFT || n >= 0));
    require(call, q, n <= min(q, m - q) && n >= 0);
    Matrix X[2];
    X[TOP] = matrix_argument(call, x11, p, q, ldx11);
    X[BOTTOM] = matrix_argument(call, x21, m - p, q, ldx21);
    require_work(call, lwork, 0);
    if (stops(call)) return;

    OPEN_SCRATCH(scratch);
    Level *chain = new_chain(&scratch, n);
    Reflectors h[4] = {{.tau = taup1}, {.tau = taup2}, {.tau = tauq1}};
    reduce_left_blocks(smallest, X, phantom, chain, h);
    conjugate_in_place(vector(tauq1, h[LEFT].count));
    chain_to_angles(n, chain, theta, phi);

    /* LAPACK documents Q1's reflectors in the top block, and its own callers take the bottom one. */
    if (smallest == LEFT && q > 1)
        copy_part(UPPER, block(X[BOTTOM], 0, 1, q - 1, q - 1), block(X[TOP], 0, 1, q - 1, q - 1));
}

/** Reduces q orthonormal columns of length m, cut after row p, to bidiagonal blocks:
 *  X = diag(P1, P2) B Q1^H. The smallest of q, p, m - p and m - q must be the first (form 1), the
 *  second (2) or the third (3). In terms of orbdb, the blocks of B begin with B11 and B21 (1), with
 *  the transposes of B11 and -B12 (2), or with those of B22 and B21 (3). Any further columns hold an
 *  identity in the taller block.
 *  @fortran  sorbdb1 dorbdb1 cunbdb1 zunbdb1 with form=1
 *  @fortran  sorbdb2 dorbdb2 cunbdb2 zunbdb2 with form=2
 *  @fortran  sorbdb3 dorbdb3 cunbdb3 zunbdb3 with form=3
 *  @work   work lwork
 *  @inout  x11    general(p, q, ldx11)  The top block; on return, the reflectors of P1 as from geqrf
 *          (2: from the second row on), and those of Q1^H as from gelqf (2; 1: from the second
 *          column on).
 *  @inout  x21    general(m - p, q, ldx21)  The bottom block; on return, the reflectors of P2 (3: from
 *          the second row on), and those of Q1^H (3; 1: from the second column on).
 *  @out    theta  vector(min(q, min(p, m - p)))  The first angles.
 *  @out    phi    vector(max(min(q, min(p, m - p)) - 1, 0))  The other angles.
 *  @out    taup1  vector(form == 2 ? max(p - 1, 0) : q)  The weights of P1's reflectors.
 *  @out    taup2  vector(form == 3 ? max(m - p - 1, 0) : q)  Those of P2.
 *  @out    tauq1  vector(form == 1 ? max(q - 1, 0) : min(p, m - p))  Those of Q1.
 *  @info   0. */
static inline Index orbdb123(Call *call, Index form, Index m, Index p, Index q, Scalar *x11,
                             Index ldx11, Scalar *x21, Index ldx21, Real *theta, Real *phi,
                             Scalar *taup1, Scalar *taup2, Scalar *tauq1)
{
    reduce_tall(call, (int[]){LEFT, TOP, BOTTOM}[form - 1], m, p, q, x11, ldx11, x21, ldx21, theta,
                phi, taup1, taup2, tauq1, NULL);
    return 0;
}

/** The same as orbdb1, where r = m - q is the smallest. The blocks of B begin with B22 and -B12, and
 *  their further rows hold an identity.
 *  @fortran  sorbdb4 dorbdb4 cunbdb4 zunbdb4
 *  @work   work lwork
 *  @inout  x11      general(p, q, ldx11)  The top block; on return, the reflectors of P1 after the
 *          first, from the second row on, and reflectors r + 1 to p of Q1^H in their own rows.
 *  @inout  x21      general(m - p, q, ldx21)  The bottom block; on return, the reflectors of P2 after
 *          the first, and the first r and the last q - p reflectors of Q1^H.
 *  @out    theta    vector(m - q)  The first angles.
 *  @out    phi      vector(max(m - q - 1, 0))  The other angles.
 *  @out    taup1    vector(m - q)  The weights of P1's reflectors.
 *  @out    taup2    vector(m - q)  Those of P2.
 *  @out    tauq1    vector(q)  Those of Q1.
 *  @out    phantom  vector(m) if (q < m)  The first reflector of P1, and then that of P2.
 *  @info   0. */
static inline Index orbdb4(Call *call, Index m, Index p, Index q, Scalar *x11, Index ldx11,
                           Scalar *x21, Index ldx21, Real *theta, Real *phi, Scalar *taup1,
                           Scalar *taup2, Scalar *tauq1, Scalar *phantom)
{
    reduce_tall(call, RIGHT, m, p, q, x11, ldx11, x21, ldx21, theta, phi, taup1, taup2, tauq1,
                phantom);
    return 0;
}

/** Removes from the vector (x1, x2) what lies in the span of the orthonormal columns (Q1, Q2). If
 *  nothing is left, orbdb6 gives 0, and orbdb5 some other vector that is orthogonal to them.
 *  @fortran  sorbdb5 dorbdb5 cunbdb5 zunbdb5 with avoids_zero=true
 *  @fortran  sorbdb6 dorbdb6 cunbdb6 zunbdb6 with avoids_zero=false
 *  @work   work lwork
 *  @inout  x1  vector(m1, incx1)  The top of the vector.
 *  @inout  x2  vector(m2, incx2)  Its bottom.
 *  @in     q1  general(m1, n, ldq1)  The top of the columns.
 *  @in     q2  general(m2, n, ldq2)  Their bottom.
 *  @info   0. */
static inline Index orbdb56(Call *call, bool avoids_zero, Index m1, Index m2, Index n, Scalar *x1,
                            Index incx1, Scalar *x2, Index incx2, const Scalar *q1, Index ldq1,
                            const Scalar *q2, Index ldq2)
{
    require(call, m1, m1 >= 0);
    require(call, m2, m2 >= 0);
    require(call, n, n >= 0);
    require(call, incx1, incx1 >= 1);
    require(call, incx2, incx2 >= 1);
    Operand Q[2];
    Q[TOP] = matrix_argument(call, q1, m1, n, ldq1);
    Q[BOTTOM] = matrix_argument(call, q2, m2, n, ldq2);
    require_work(call, lwork, n);
    if (stops(call)) return 0;

    Matrix x[2] = {vector_argument(x1, m1, incx1), vector_argument(x2, m2, incx2)};
    if (avoids_zero) move_into_complement(Q, x);
    else project_out(Q, x);
    return 0;
}
