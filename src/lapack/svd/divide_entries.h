/* Divide and conquer on a whole bidiagonal matrix. */
#pragma once

#include "blas/level3/level3.h"
#include "lapack/svd/bidiagonal.h"
#include "lapack/svd/divide_and_conquer.h"
#include "lapack/svd/merge_arguments.h"

#if !IS_COMPLEX
static inline Index divide_in_place(Real *d, Real *e, Matrix U, Matrix V)
{
    Index failures = divide_bidiagonal(d, e, by_columns(U), by_columns(V));
    finish_by_columns(U);
    finish_by_columns(V);
    return failures > 0;
}

/* The sizes that LAPACK promises leave iq room for perm and givcol alone, so q holds the other integers. */
static inline Index compact_bdsdc(Index n, Real *d, Real *e, Real *q, Integers iq)
{
    if (n <= ADVISED_LEAF)
        return divide_in_place(d, e, column_major(q, n, n, n), view(q + n * n, n, n, n, 1));

    OPEN_SCRATCH(scratch);
    Index level = n * tree_levels(n, ADVISED_LEAF), nodes = ((Index)1 << level / n) - 1;
    Index *counts = take(&scratch, Index, 2 * nodes), *order = take(&scratch, Index, n);
    CompactTree t = {.n = n, .leaf = ADVISED_LEAF, .ld = n, .integer_ld = n, .u = q};
    t.vt = t.u + ADVISED_LEAF * n, t.difl = t.vt + (ADVISED_LEAF + 1) * n, t.difr = t.difl + level;
    t.z = t.difr + 2 * level, t.poles = t.z + level, t.givnum = t.poles + 2 * level;
    Real *places = t.givnum + 2 * level;
    t.c = places + n, t.s = t.c + nodes;
    t.k = integers_of(counts), t.givptr = integers_of(counts + nodes);
    t.perm = iq, t.givcol = integers_from(iq, level);
    if (divide_compactly(&t, 0, d, e)) return 1;

    for (Index i = 0; i < 2 * nodes; i++) t.s[nodes + i] = (Real)counts[i];
    sorting_order(DESCENDING, d, n, order);
    for (Index i = 0; i < n; i++) places[i] = (Real)(order[i] + 1);
    gather_columns(view(d, 1, n, 1, 1), order);
    return 0;
}

/** The singular value decomposition U S V^T of an upper or lower bidiagonal matrix, by divide and
 *  conquer. compq asks for the vectors (I), their compact form (P), or neither (N). The compact form of
 *  a lower matrix is that of its transpose.
 *  @names  sbdsdc dbdsdc - -
 *  @work   work iwork
 *  @inout  d   vector(n)  The diagonal; on return, the singular values in descending order.
 *  @inout  e   vector(n - 1)  The off-diagonal, which is destroyed.
 *  @out    u   general(n, n, ldu) if (is(compq, 'I'))  U.
 *  @out    vt  general(n, n, ldvt) if (is(compq, 'I'))  V^T.
 *  @out    q   vector(n * (n > 25 ? 53 + 8 * tree_levels(n, 25) : 2 * n)) if (is(compq, 'P'))  Up to
 *              order 25, U and V^T. Beyond, lasda's u, vt, difl, difr, z, poles and givnum, with n rows
 *              each; which of its vectors goes with each value; and its c, s, k and givptr, with an
 *              element for each merge.
 *  @out    iq  vector(n > 25 ? 3 * n * tree_levels(n, 25) : 0) if (is(compq, 'P'))  lasda's perm and givcol.
 *  @info   0, or 1 if the matrix is not finite. */
static inline Index bdsdc(Call *call, char uplo, char compq, Index n, Real *d, Real *e, Real *u,
                          Index ldu, Real *vt, Index ldvt, Real *q, Integers iq)
{
    require_option(call, uplo, "UL");
    require_option(call, compq, "NPI");
    require(call, n, n >= 0);
    Index order = is(compq, 'I') ? n : 0;
    Matrix U = matrix_argument(call, u, order, order, ldu);
    Matrix VT = matrix_argument(call, vt, order, order, ldvt);
    if (stops(call) || n == 0) return 0;

    if (is(compq, 'N')) return bidiagonal_values(n, d, e) > 0;
    if (is(compq, 'P')) return compact_bdsdc(n, d, e, q, iq);
    return is(uplo, 'U') ? divide_in_place(d, e, U, transposed(VT))
                         : divide_in_place(d, e, transposed(VT), U);
}

/** As bdsdc, for an upper matrix with n + sqre columns.
 *  @fortran  slasd0 dlasd0 - -
 *  @work   iwork work
 *  @inout  d   vector(n)  The diagonal; on return, the singular values.
 *  @inout  e   vector(n - 1 + sqre)  The superdiagonal, which is destroyed.
 *  @out    u   general(n, n, ldu)  U.
 *  @out    vt  general(n + sqre, n + sqre, ldvt)  V^T.
 *  @info   0, or 1 if the matrix is not finite. */
static inline Index lasd0(Call *call, Index n, Index sqre, Real *d, Real *e, Real *u, Index ldu,
                          Real *vt, Index ldvt, Index smlsiz)
{
    require(call, n, n >= 0);
    require(call, sqre, sqre == 0 || sqre == 1);
    require(call, ldu, ldu >= n);
    require(call, ldvt, ldvt >= n + sqre);
    require(call, smlsiz, smlsiz >= 3);
    if (stops(call)) return 0;

    return divide_in_place(d, e, column_major(u, n, n, ldu), view(vt, n + sqre, n + sqre, ldvt, 1));
}

/** The tree that halves n rows until its leaves have at most msub.
 *  @fortran  slasdt dlasdt - -
 *  @unfailing
 *  @out  lvl    How many levels it has.
 *  @out  nd     How many nodes.
 *  @out  inode  vector(n)  Each node's middle row.
 *  @out  ndiml  vector(n)  How many rows it has above that.
 *  @out  ndimr  vector(n)  And below. */
static inline void lasdt(Index n, Index *lvl, Index *nd, Integers inode, Integers ndiml,
                         Integers ndimr, Index msub)
{
    *lvl = tree_levels(n, max(msub, 1)), *nd = ((Index)1 << *lvl) - 1;
    for (Index number = 1; number <= min(*nd, n); number++) {
        TreeNode p = {.n = n};
        for (int bit = 62 - __builtin_clzll((uint64_t)number); bit >= 0; bit--)
            p = child_of(p, number >> bit & 1);
        set_integer(inode, number - 1, p.first + p.n / 2 + 1);
        set_integer(ndiml, number - 1, p.n / 2);
        set_integer(ndimr, number - 1, p.n - p.n / 2 - 1);
    }
}
#endif
