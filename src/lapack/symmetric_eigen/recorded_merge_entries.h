/* Merges that keep a History, so that the tridiagonal matrix's own eigenvectors are never formed. */
#pragma once

#include "lapack/symmetric_eigen/rank_one_entries.h"

/* Returns how many columns remain. Q2 receives Q's columns in their new order, and Q the deflated ones. */
static inline Index deflate_and_record(Index half, Real *d, Real *rho, Real *z, Matrix Q, Matrix Q2,
                                       Real *poles, Real *weights, Integers perm, Index *turn_count,
                                       Integers givcol, Real *givnum)
{
    OPEN_SCRATCH(scratch);
    Deflation r = deflate_halves(&scratch, half, d, rho, z, Q, poles, weights);
    *turn_count = r.turn_count;
    for (Index t = 0; t < r.turn_count; t++) {
        set_integer(givcol, 2 * t, r.turns[t].from + 1);
        set_integer(givcol, 2 * t + 1, r.turns[t].to + 1);
        givnum[2 * t] = r.turns[t].c, givnum[2 * t + 1] = r.turns[t].s;
    }
    for (Index j = 0; j < Q.cols; j++) {
        set_integer(perm, j, r.columns[j] + 1);
        copy(column(Q, r.columns[j]), column(Q2, j));
    }
    copy(trailing(Q2, 0, r.count), trailing(Q, 0, r.count));
    return r.count;
}

/** The deflation of laed7, with its arguments as in laed2. Q is updated only if icompq is 1.
 *  @fortran  slaed8 dlaed8 - -
 *  @work   indxp:Integers indx:Integers
 *  @out    k  The order of the secular equation.
 *  @inout  d  vector(n)  The eigenvalues of the halves; on return, it ends with the deflated ones.
 *  @inout  q  general(qsiz, n, ldq) if (icompq == 1)  Their vectors, likewise.
 *  @in     indxq  vector(n)  Not used.
 *  @inout  rho  The element at the cut; on return, the factor in the secular equation.
 *  @inout  z  vector(n)  The rows on either side of the cut, which are destroyed.
 *  @out    dlamda  vector(n)  The k poles.
 *  @out    q2  general(qsiz, n, ldq2) if (icompq == 1)  Their vectors.
 *  @out    w  vector(n)  Their k elements of the updating vector.
 *  @out    perm  vector(n)  The column from which each came.
 *  @out    givptr  How many rotations were made before that permutation.
 *  @out    givcol  vector(2 * n)  The two columns of each.
 *  @out    givnum  vector(2 * n)  Its cosine and sine.
 *  @info   0. */
static inline Index laed8(Call *call, Index icompq, Index *k, Index n, Index qsiz, Real *d,
                          Scalar *q, Index ldq, UNUSED Integers indxq, Real *rho, Index cutpnt,
                          Real *z, Real *dlamda, Scalar *q2, Index ldq2, Real *w, Integers perm,
                          Index *givptr, Integers givcol, Real *givnum)
{
    require(call, icompq, icompq == 0 || icompq == 1);
    require(call, n, n >= 0);
    require(call, qsiz, icompq == 0 || qsiz >= n);
    require(call, ldq, ldq >= max(n, 1));
    require(call, cutpnt, cutpnt >= min(n, 1) && cutpnt <= n);
    require(call, ldq2, ldq2 >= max(n, 1));
    if (stops(call)) return 0;

    Matrix Q = column_major(q, icompq * qsiz, n, ldq), Q2 = column_major(q2, Q.rows, n, ldq2);
    *k = deflate_and_record(cutpnt, d, rho, z, Q, Q2, dlamda, w, perm, givptr, givcol, givnum);
    return 0;
}

/** As the real laed8 with icompq = 1, for a complex Q.
 *  @fortran  - - claed8 zlaed8
 *  @work   indxp:Integers indx:Integers before indxq
 *  @out    k  The order of the secular equation.
 *  @inout  d  vector(n)  The eigenvalues of the halves; on return, it ends with the deflated ones.
 *  @inout  q  general(qsiz, n, ldq)  Their vectors, likewise.
 *  @in     indxq  vector(n)  Not used.
 *  @inout  rho  The element at the cut; on return, the factor in the secular equation.
 *  @inout  z  vector(n)  The rows on either side of the cut, which are destroyed.
 *  @out    dlamda  vector(n)  The k poles.
 *  @out    q2  general(qsiz, n, ldq2)  Their vectors.
 *  @out    w  vector(n)  Their k elements of the updating vector.
 *  @out    perm  vector(n)  The column from which each came.
 *  @out    givptr  How many rotations were made before that permutation.
 *  @out    givcol  vector(2 * n)  The two columns of each.
 *  @out    givnum  vector(2 * n)  Its cosine and sine.
 *  @info   0. */
static inline Index complex_laed8(Call *call, Index *k, Index n, Index qsiz, Scalar *q, Index ldq,
                                  Real *d, Real *rho, Index cutpnt, Real *z, Real *dlamda,
                                  Scalar *q2, Index ldq2, Real *w, Integers indxq, Integers perm,
                                  Index *givptr, Integers givcol, Real *givnum)
{
    return laed8(call, 1, k, n, qsiz, d, q, ldq, indxq, rho, cutpnt, z, dlamda, q2, ldq2, w, perm,
                 givptr, givcol, givnum);
}

/** The updating vector for problem curpbm, from 0, on level curlvl of a tree of tlvls levels of merges.
 *  @fortran  slaeda dlaeda - -
 *  @work   ztemp:Real
 *  @in     prmptr  vector(2 << tlvls)  Where each node's permutation starts.
 *  @in     perm  vector((n << (tlvls - curlvl)) * tlvls)  The permutations.
 *  @in     givptr  vector(2 << tlvls)  Where each node's rotations start.
 *  @in     givcol  vector(2 * (n << (tlvls - curlvl)) * tlvls)  Their pairs of columns.
 *  @in     givnum  vector(2 * (n << (tlvls - curlvl)) * tlvls)  Their cosines and sines.
 *  @in     qptr  vector(2 << tlvls)  Where each node's matrix starts.
 *  @in     q  vector((n << (tlvls - curlvl)) * (n << (tlvls - curlvl)) + 1)  The eigenvectors of the leaves and of the secular equations.
 *  @out    z  vector(n)  The last row of the first half's eigenvectors, and the first of the second's.
 *  @info   0. */
static inline Index laeda(Call *call, Index n, Index tlvls, Index curlvl, Index curpbm,
                          Integers prmptr, Integers perm, Integers givptr, Integers givcol,
                          const Real *givnum, const Real *q, Integers qptr, Real *z)
{
    require(call, n, n >= 0);
    if (stops(call) || n == 0) return 0;

    rows_at_cut(&(History){tlvls, givptr, givcol, prmptr, perm, qptr, givnum, q}, curlvl, curpbm, n,
                z);
    return 0;
}

/** Joins two halves as laed1 does, for the problem that laeda describes, and adds the merge to the
 *  record. Q is updated only if icompq is 1.
 *  @fortran  slaed7 dlaed7 - -
 *  @work   work iwork
 *  @inout  d  vector(n)  The eigenvalues of the halves; on return, of the whole.
 *  @inout  q  general(qsiz, n, ldq) if (icompq == 1)  Their vectors.
 *  @inout  indxq  vector(n)  On return, the order in which d ascends.
 *  @inout  prmptr  vector(2 << tlvls)  Where each node's permutation starts.
 *  @inout  perm  vector((n << (tlvls - curlvl)) * tlvls)  The permutations.
 *  @inout  givptr  vector(2 << tlvls)  Where each node's rotations start.
 *  @inout  givcol  vector(2 * (n << (tlvls - curlvl)) * tlvls)  Their pairs of columns.
 *  @inout  givnum  vector(2 * (n << (tlvls - curlvl)) * tlvls)  Their cosines and sines.
 *  @inout  qptr  vector(2 << tlvls)  Where each node's matrix starts.
 *  @inout  qstore  vector((n << (tlvls - curlvl)) * (n << (tlvls - curlvl)) + 1)  The eigenvectors of the leaves and of the secular equations.
 *  @info   0, or 1 if a root was not found or the tree has no such problem. */
static inline Index laed7(Call *call, Index icompq, Index n, Index qsiz, Index tlvls, Index curlvl,
                          Index curpbm, Real *d, Scalar *q, Index ldq, Integers indxq, Real rho,
                          Index cutpnt, Real *qstore, Integers qptr, Integers prmptr, Integers perm,
                          Integers givptr, Integers givcol, Real *givnum)
{
    require(call, icompq, icompq == 0 || icompq == 1);
    require(call, n, n >= 0);
    bool is_cut = cutpnt >= min(n, 1) && cutpnt <= n;
    require(call, cutpnt, is_cut || !IS_COMPLEX); /* the two forms check it in different places */
    require(call, qsiz, icompq == 0 || qsiz >= n);
    require(call, ldq, ldq >= max(n, 1));
    require(call, cutpnt, is_cut);
    if (stops(call) || n == 0) return 0;

    OPEN_SCRATCH(scratch);
    Real *z = take(&scratch, Real, n), *poles = take(&scratch, Real, n),
         *weights = take(&scratch, Real, n);
    History history = {tlvls, givptr, givcol, prmptr, perm, qptr, givnum, qstore};
    if (!has_merge(&history, curlvl, curpbm)) return 1;
    rows_at_cut(&history, curlvl, curpbm, n, z);
    Index node = history_node(&history, curlvl, curpbm), turn_count;
    if (curlvl == tlvls) /* nothing more is needed of the record, so the last merge overwrites it */
        set_integer(qptr, node, 1), set_integer(prmptr, node, 1), set_integer(givptr, node, 1);
    Index turn = integer_at(givptr, node) - 1, order = integer_at(prmptr, node) - 1,
          matrix = integer_at(qptr, node) - 1;

    Matrix Q = column_major(q, icompq * qsiz, n, ldq), Q2 = new_matrix(&scratch, Q.rows, n);
    Index k =
        deflate_and_record(cutpnt, d, &rho, z, Q, Q2, poles, weights, integers_from(perm, order),
                           &turn_count, integers_from(givcol, 2 * turn), givnum + 2 * turn);
    set_integer(givptr, node + 1, turn + turn_count + 1);
    set_integer(prmptr, node + 1, order + n + 1);
    set_integer(qptr, node + 1, matrix + k * k + 1);

    RealMatrix S = column_major(qstore + matrix, k, k, k);
    if (!rank_one_eigensystem(poles, rho, weights, d, S)) return 1;
    multiply_by_real_matrix(operand(column_range(Q2, 0, k)), S, column_range(Q, 0, k));
    write_ascending_order(n, d, indxq);
    return 0;
}

/** As the real laed7 with icompq = 1, for a complex Q.
 *  @fortran  - - claed7 zlaed7
 *  @work   work rwork iwork
 *  @inout  d  vector(n)  The eigenvalues of the halves; on return, of the whole.
 *  @inout  q  general(qsiz, n, ldq)  Their vectors.
 *  @inout  indxq  vector(n)  On return, the order in which d ascends.
 *  @inout  prmptr  vector(2 << tlvls)  Where each node's permutation starts.
 *  @inout  perm  vector((n << (tlvls - curlvl)) * tlvls)  The permutations.
 *  @inout  givptr  vector(2 << tlvls)  Where each node's rotations start.
 *  @inout  givcol  vector(2 * (n << (tlvls - curlvl)) * tlvls)  Their pairs of columns.
 *  @inout  givnum  vector(2 * (n << (tlvls - curlvl)) * tlvls)  Their cosines and sines.
 *  @inout  qptr  vector(2 << tlvls)  Where each node's matrix starts.
 *  @inout  qstore  vector((n << (tlvls - curlvl)) * (n << (tlvls - curlvl)) + 1)  The eigenvectors of the leaves and of the secular equations.
 *  @info   0, or 1 if a root was not found or the tree has no such problem. */
static inline Index complex_laed7(Call *call, Index n, Index cutpnt, Index qsiz, Index tlvls,
                                  Index curlvl, Index curpbm, Real *d, Scalar *q, Index ldq,
                                  Real rho, Integers indxq, Real *qstore, Integers qptr,
                                  Integers prmptr, Integers perm, Integers givptr, Integers givcol,
                                  Real *givnum)
{
    return laed7(call, 1, n, qsiz, tlvls, curlvl, curpbm, d, q, ldq, indxq, rho, cutpnt, qstore,
                 qptr, prmptr, perm, givptr, givcol, givnum);
}
