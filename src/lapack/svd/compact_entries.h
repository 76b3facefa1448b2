/* Divide and conquer with the vectors in compact form. */
#pragma once

#include "blas/level3/level3.h"
#include "lapack/svd/bidiagonal.h"
#include "lapack/svd/compact.h"
#include "lapack/svd/merge_arguments.h"

static inline void use_rotation_arrays(CompactMerge *m, Integers perm, Integers givcol,
                                       Index ldgcol, Real *givnum, Index ldgnum)
{
    m->order = perm, m->kept = givcol, m->dropped = integers_from(givcol, ldgcol);
    m->sines = givnum, m->cosines = givnum + ldgnum;
}

#if !IS_COMPLEX
/** The singular values of an upper bidiagonal matrix with n + sqre columns, and if icompq is 1 its
 *  singular vectors in compact form, for a tree whose leaves have at most smlsiz rows.
 *  @fortran  slasda dlasda - -
 *  @work   work iwork
 *  @inout  d  vector(n)  The diagonal; on return, the singular values in the order of the vectors.
 *  @inout  e  vector(n - 1 + sqre)  The superdiagonal, which is destroyed.
 *  @out  u  general(n, smlsiz, ldu) if (icompq == 1)  The leaves' left vectors.
 *  @out  vt  general(n + sqre, smlsiz + 1, ldu) if (icompq == 1)  Their right vectors, transposed.
 *  @out  k  vector(n) if (icompq == 1)  Each merge's k, as for lasd6.
 *  @out  givptr  vector(n) if (icompq == 1)  Each merge's givptr, as for lasd6.
 *  @out  c  vector(n) if (icompq == 1)  Each merge's c, as for lasd6.
 *  @out  s  vector(n) if (icompq == 1)  Each merge's s, as for lasd6.
 *  @out  difl  general(n, tree_levels(n, smlsiz), ldu) if (icompq == 1)  Each level's difl.
 *  @out  difr  general(n, 2 * tree_levels(n, smlsiz), ldu) if (icompq == 1)  Each level's difr.
 *  @out  z  general(n, tree_levels(n, smlsiz), ldu) if (icompq == 1)  Each level's z.
 *  @out  poles  general(n, 2 * tree_levels(n, smlsiz), ldu) if (icompq == 1)  Each level's poles.
 *  @out  givnum  general(n, 2 * tree_levels(n, smlsiz), ldu) if (icompq == 1)  Each level's givnum.
 *  @out  givcol  general(n, 2 * tree_levels(n, smlsiz), ldgcol) if (icompq == 1)  Each level's givcol.
 *  @out  perm  general(n, tree_levels(n, smlsiz), ldgcol) if (icompq == 1)  Each level's perm.
 *  @info   0, or 1 if the matrix is not finite. */
static inline Index lasda(Call *call, Index icompq, Index smlsiz, Index n, Index sqre, Real *d,
                          Real *e, Real *u, Index ldu, Real *vt, Integers k, Real *difl, Real *difr,
                          Real *z, Real *poles, Integers givptr, Integers givcol, Index ldgcol,
                          Integers perm, Real *givnum, Real *c, Real *s)
{
    require(call, icompq, icompq == 0 || icompq == 1);
    require(call, smlsiz, smlsiz >= 3);
    require(call, n, n >= 0);
    require(call, sqre, sqre == 0 || sqre == 1);
    require(call, ldu, ldu >= n + sqre);
    require(call, ldgcol, ldgcol >= n);
    if (stops(call)) return 0;

    CompactTree tree = {n,     smlsiz, ldu, ldgcol, u, vt,     difl,   difr, z,
                        poles, givnum, c,   s,      k, givptr, givcol, perm};
    if (icompq) return divide_compactly(&tree, sqre, d, e);
    if (sqre) absorb_extra_column(n, d, e, (Matrix){0}, (Matrix){0});
    return bidiagonal_values(n, d, e) > 0;
}

static inline Matrix gather_ends(Scratch *scratch, Real *vf, Real *vl, Index n)
{
    Matrix ends = new_matrix(scratch, n, 2);
    for (Index i = 0; i < n; i++) at(ends, i, 0) = vf[i], at(ends, i, 1) = vl[i];
    return ends;
}

static inline void scatter_ends(Matrix ends, Real *vf, Real *vl)
{
    for (Index i = 0; i < ends.rows; i++) vf[i] = at(ends, i, 0), vl[i] = at(ends, i, 1);
}

/** As lasd1, given only the ends of the right vectors; if icompq is 1 it gives the factors of the new ones.
 *  @fortran  slasd6 dlasd6 - -
 *  @work   work iwork
 *  @inout  d  vector(nl + nr + 1)  The halves' singular values; on return, the whole's.
 *  @inout  vf  vector(nl + nr + 1 + sqre)  The first element of each right vector.
 *  @inout  vl  vector(nl + nr + 1 + sqre)  The last.
 *  @out  idxq  vector(nl + nr + 1)  The order in which d ascends.
 *  @out  perm  vector(nl + nr + 1) if (icompq == 1)  Where each column comes from.
 *  @out  givptr  How many rotations there are.
 *  @out  givcol  general(nl + nr + 1, 2, ldgcol) if (icompq == 1)  Their columns.
 *  @out  givnum  general(nl + nr + 1, 2, ldgnum) if (icompq == 1)  Their sines and cosines.
 *  @out  poles  general(nl + nr + 1, 2, ldgnum) if (icompq == 1)  The roots and the poles.
 *  @out  difl  vector(nl + nr + 1)  As for lasd8.
 *  @out  difr  general(nl + nr + 1, 1 + icompq, ldgnum)  As for lasd8.
 *  @out  z  vector(nl + nr + 1)  The weights of the secular equation.
 *  @out  k  Its order.
 *  @out  c  The cosine of the rotation that sets the null vector apart.
 *  @out  s  Its sine.
 *  @info   0. */
static inline Index lasd6(Call *call, Index icompq, Index nl, Index nr, Index sqre, Real *d,
                          Real *vf, Real *vl, Real alpha, Real beta, Integers idxq, Integers perm,
                          Index *givptr, Integers givcol, Index ldgcol, Real *givnum, Index ldgnum,
                          Real *poles, Real *difl, Real *difr, Real *z, Index *k, Real *c, Real *s)
{
    require(call, icompq, icompq == 0 || icompq == 1);
    Index n = merged_order(call, nl, nr, sqre);
    require(call, ldgcol, ldgcol >= n);
    require(call, ldgnum, ldgnum >= n);
    if (stops(call)) return 0;

    OPEN_SCRATCH(scratch);
    CompactMerge m = new_compact_merge(&scratch, nl, n, sqre);
    m.z = z, m.above_pole = difl, m.above_next_pole = difr;
    if (icompq) {
        use_rotation_arrays(&m, perm, givcol, ldgcol, givnum, ldgnum);
        m.roots = poles, m.poles = poles + ldgnum, m.lengths = difr + ldgnum;
    }
    Matrix ends = gather_ends(&scratch, vf, vl, n + sqre);
    merge_compactly(&m, d, alpha, beta, ends);
    scatter_ends(ends, vf, vl);
    give_ascending_order(d, n, idxq);
    if (icompq) *givptr = m.rotations;
    *k = m.count, *c = m.c, *s = m.s;
    return 0;
}

/** The first half of lasd6: it sorts the singular values and deflates the secular equation.
 *  @fortran  slasd7 dlasd7 - -
 *  @out  k  The order of the secular equation.
 *  @inout  d  vector(nl + nr + 1)  The halves' values; on return it ends in the deflated ones, ascending.
 *  @inout  vf  vector(nl + nr + 1 + sqre)  The first element of each right vector.
 *  @inout  vl  vector(nl + nr + 1 + sqre)  The last.
 *  @out  z  vector(nl + nr + 1)  The equation's weights.
 *  @out  dsigma  vector(nl + nr + 1)  Its poles.
 *  @out  idx  vector(nl + nr + 1)  The order in which d ascended.
 *  @out  idxp  vector(nl + nr + 1)  Each new column's place in that order.
 *  @out  perm  vector(nl + nr + 1) if (icompq == 1)  As for lasd6.
 *  @out  givptr  As for lasd6.
 *  @out  givcol  general(nl + nr + 1, 2, ldgcol) if (icompq == 1)  As for lasd6.
 *  @out  givnum  general(nl + nr + 1, 2, ldgnum) if (icompq == 1)  As for lasd6.
 *  @out  c  As for lasd6.
 *  @out  s  As for lasd6.
 *  @in  zw  vector(0)  Not used.
 *  @in  vfw  vector(0)  Not used.
 *  @in  vlw  vector(0)  Not used.
 *  @in  idxq  vector(0)  Not used.
 *  @info   0. */
static inline Index lasd7(Call *call, Index icompq, Index nl, Index nr, Index sqre, Index *k,
                          Real *d, Real *z, const Real *zw, Real *vf, const Real *vfw, Real *vl,
                          const Real *vlw, Real alpha, Real beta, Real *dsigma, Integers idx,
                          Integers idxp, Integers idxq, Integers perm, Index *givptr,
                          Integers givcol, Index ldgcol, Real *givnum, Index ldgnum, Real *c,
                          Real *s)
{
    (void)zw, (void)vfw, (void)vlw, (void)idxq;
    require(call, icompq, icompq == 0 || icompq == 1);
    Index n = merged_order(call, nl, nr, sqre);
    require(call, ldgcol, ldgcol >= n);
    require(call, ldgnum, ldgnum >= n);
    if (stops(call)) return 0;

    OPEN_SCRATCH(scratch);
    CompactMerge m = new_compact_merge(&scratch, nl, n, sqre);
    m.z = z, m.poles = dsigma;
    if (icompq) use_rotation_arrays(&m, perm, givcol, ldgcol, givnum, ldgnum);
    Matrix ends = gather_ends(&scratch, vf, vl, n + sqre);
    Real *new_row = take(&scratch, Real, n + sqre);
    extract_new_row(nl, alpha, beta, ends, new_row);
    deflate_and_report(&m, d, new_row, idx, idxp);
    apply_deflation(&m, RIGHT_VECTORS, ends);
    scatter_ends(ends, vf, vl);
    if (icompq) *givptr = m.rotations;
    *k = m.count, *c = m.c, *s = m.s;
    return 0;
}

/** The second half of lasd6: it solves the secular equation with poles dsigma and weights z.
 *  @fortran  slasd8 dlasd8 - -
 *  @work   work
 *  @out    d       vector(k)  The roots.
 *  @inout  z       vector(k)  The weights; on return, those for which the roots are exact.
 *  @inout  vf      vector(k)  The first element of each right vector.
 *  @inout  vl      vector(k)  The last.
 *  @out    difl    vector(k)  Each root minus its pole.
 *  @out    difr    general(k, 1 + icompq, lddifr)  Each root minus the next pole; then the length of
 *                  each right vector before it is normalized.
 *  @in     dsigma  vector(k)  The poles.
 *  @info   0. */
static inline Index lasd8(Call *call, Index icompq, Index k, Real *d, Real *z, Real *vf, Real *vl,
                          Real *difl, Real *difr, Index lddifr, Real *dsigma)
{
    require(call, icompq, icompq == 0 || icompq == 1);
    require(call, k, k >= 1);
    require(call, lddifr, lddifr >= k);
    if (stops(call)) return 0;

    OPEN_SCRATCH(scratch);
    CompactMerge m = {.count = k,
                      .roots = d,
                      .poles = dsigma,
                      .z = z,
                      .above_pole = difl,
                      .above_next_pole = difr,
                      .lengths = icompq ? difr + lddifr : take(&scratch, Real, k)};
    Matrix ends = gather_ends(&scratch, vf, vl, k);
    solve_compactly(&m);
    apply_secular_vectors(&m, RIGHT_VECTORS, true, ends);
    scatter_ends(ends, vf, vl);
    return 0;
}
#endif

/** B := U^T B (icompq 0) or B := V B (icompq 1), for the vectors of one merge as lasd6 leaves them.
 *  @fortran  ?lals0
 *  @work   real.work complex.rwork
 *  @inout  b  general(nl + nr + 1 + sqre, nrhs, ldb)  The matrix; on return, the product.
 *  @out  bx  general(nl + nr + 1 + sqre, nrhs, ldbx)  Not used.
 *  @in  perm  vector(nl + nr + 1)  As for lasd6.
 *  @in  givcol  general(nl + nr + 1, 2, ldgcol)  As for lasd6.
 *  @in  givnum  general(nl + nr + 1, 2, ldgnum)  As for lasd6.
 *  @in  poles  general(nl + nr + 1, 2, ldgnum)  As for lasd6.
 *  @in  difr  general(nl + nr + 1, 2, ldgnum)  As for lasd6.
 *  @in  difl  vector(k)  As for lasd6.
 *  @in  z  vector(k)  As for lasd6.
 *  @info   0. */
static inline Index lals0(Call *call, Index icompq, Index nl, Index nr, Index sqre, Index nrhs,
                          Scalar *b, Index ldb, Scalar *bx, Index ldbx, Integers perm, Index givptr,
                          Integers givcol, Index ldgcol, Real *givnum, Index ldgnum, Real *poles,
                          Real *difl, Real *difr, Real *z, Index k, Real c, Real s)
{
    (void)bx;
    require(call, icompq, icompq == 0 || icompq == 1);
    Index n = merged_order(call, nl, nr, sqre);
    require(call, nrhs, nrhs >= 1);
    require(call, ldb, ldb >= n);
    require(call, ldbx, ldbx >= n);
    require(call, givptr, givptr >= 0);
    require(call, ldgcol, ldgcol >= n);
    require(call, ldgnum, ldgnum >= n);
    require(call, k, k >= 1);
    if (stops(call)) return 0;

    CompactMerge m = {.row = nl,
                      .n = n,
                      .sqre = sqre,
                      .count = k,
                      .rotations = givptr,
                      .c = c,
                      .s = s,
                      .roots = poles,
                      .poles = poles + ldgnum,
                      .z = z,
                      .above_pole = difl,
                      .above_next_pole = difr,
                      .lengths = difr + ldgnum};
    use_rotation_arrays(&m, perm, givcol, ldgcol, givnum, ldgnum);
    apply_merge(&m, icompq ? RIGHT_VECTORS : LEFT_VECTORS, column_major(b, n + sqre, nrhs, ldb));
    return 0;
}

/** BX := U^T B (icompq 0) or BX := V B (icompq 1), for singular vectors as lasda leaves them.
 *  @fortran  ?lalsa
 *  @work   real.work complex.rwork iwork
 *  @inout  b   general(n, nrhs, ldb)  The matrix, which may be destroyed.
 *  @out    bx  general(n, nrhs, ldbx)  The product.
 *  @in  u  general(n, smlsiz, ldu)  The leaves' left vectors.
 *  @in  vt  general(n, smlsiz + 1, ldu)  Their right vectors, transposed.
 *  @in  k  vector(n)  Each merge's k, as for lasd6.
 *  @in  givptr  vector(n)  Each merge's givptr, as for lasd6.
 *  @in  c  vector(n)  Each merge's c, as for lasd6.
 *  @in  s  vector(n)  Each merge's s, as for lasd6.
 *  @in  difl  general(n, tree_levels(n, smlsiz), ldu)  Each level's difl.
 *  @in  difr  general(n, 2 * tree_levels(n, smlsiz), ldu)  Each level's difr.
 *  @in  z  general(n, tree_levels(n, smlsiz), ldu)  Each level's z.
 *  @in  poles  general(n, 2 * tree_levels(n, smlsiz), ldu)  Each level's poles.
 *  @in  givnum  general(n, 2 * tree_levels(n, smlsiz), ldu)  Each level's givnum.
 *  @in  givcol  general(n, 2 * tree_levels(n, smlsiz), ldgcol)  Each level's givcol.
 *  @in  perm  general(n, tree_levels(n, smlsiz), ldgcol)  Each level's perm.
 *  @info   0. */
static inline Index lalsa(Call *call, Index icompq, Index smlsiz, Index n, Index nrhs, Scalar *b,
                          Index ldb, Scalar *bx, Index ldbx, Real *u, Index ldu, Real *vt,
                          Integers k, Real *difl, Real *difr, Real *z, Real *poles, Integers givptr,
                          Integers givcol, Index ldgcol, Integers perm, Real *givnum, Real *c,
                          Real *s)
{
    require(call, icompq, icompq == 0 || icompq == 1);
    require(call, smlsiz, smlsiz >= 3);
    require(call, n, n >= smlsiz);
    require(call, nrhs, nrhs >= 1);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    Matrix BX = matrix_argument(call, bx, n, nrhs, ldbx);
    require(call, ldu, ldu >= n);
    require(call, ldgcol, ldgcol >= n);
    if (stops(call)) return 0;

    CompactTree tree = {n,     smlsiz, ldu, ldgcol, u, vt,     difl,   difr, z,
                        poles, givnum, c,   s,      k, givptr, givcol, perm};
    copy(B, BX);
    apply_tree(&tree, icompq ? RIGHT_VECTORS : LEFT_VECTORS, BX);
    return 0;
}
