/* One merge of divide and conquer with explicit vectors, and its steps. */
#pragma once

#include "blas/level3/level3.h"
#include "lapack/svd/divide_and_conquer.h"
#include "lapack/svd/merge_arguments.h"

#if !IS_COMPLEX
/* Leaves only the diagonal block of order `before`, and the one from `after` on. */
static inline void isolate_blocks(Matrix X, Index before, Index after)
{
    fill(0, block(X, before, 0, X.rows - before, after));
    fill(0, block(X, 0, before, after, X.cols - before));
}

/** Joins the SVDs of two upper bidiagonal matrices, of nl and nr rows, across a row (alpha, beta).
 *  @fortran  slasd1 dlasd1 - -
 *  @work   iwork work
 *  @inout  d  vector(nl + nr + 1)  The halves' singular values, before and after element nl + 1.
 *  @inout  u  general(nl + nr + 1, nl + nr + 1, ldu)  Their left vectors, in diagonal blocks.
 *  @inout  vt  general(nl + nr + 1 + sqre, nl + nr + 1 + sqre, ldvt)  Their right vectors, transposed.
 *  @out    idxq  vector(nl + nr + 1)  The order in which d ascends. d, u and vt then belong to the whole.
 *  @info   0. */
static inline Index lasd1(Call *call, Index nl, Index nr, Index sqre, Real *d, Real alpha,
                          Real beta, Real *u, Index ldu, Real *vt, Index ldvt, Integers idxq)
{
    Index n = merged_order(call, nl, nr, sqre), m = n + sqre;
    if (stops(call)) return 0;

    Matrix U = column_major(u, n, n, ldu), V = view(vt, m, m, ldvt, 1);
    isolate_blocks(U, nl, nl + 1);
    isolate_blocks(V, nl + 1, nl + 1);
    finish_by_columns(V);
    join_bidiagonal_halves(nl, d, alpha, beta, U, by_columns(V));
    finish_by_columns(V);
    give_ascending_order(d, n, idxq);
    return 0;
}

/* Of a vector's rows but `row`: 1 if only the upper are not zero, 2 if only the lower, or 3. */
static inline Index *column_types(Scratch *scratch, const CompactMerge *m)
{
    Index *types = take(scratch, Index, m->n);
    for (Index j = 0; j < m->n; j++) types[j] = j < m->row ? 1 : 2;
    for (Index i = 0; i < m->rotations; i++)
        types[integer_at(m->kept, i) - 1] |= types[integer_at(m->dropped, i) - 1];
    return types;
}

/** The first half of lasd1: it sorts and deflates. The last n - k values and vectors are then final,
 *  and the values ascend.
 *  @fortran  slasd2 dlasd2 - -
 *  @inout  d  vector(nl + nr + 1)  The halves' singular values, before and after element nl + 1.
 *  @inout  u  general(nl + nr + 1, nl + nr + 1, ldu)  Their left vectors, in diagonal blocks.
 *  @inout  vt  general(nl + nr + 1 + sqre, nl + nr + 1 + sqre, ldvt)  Their right vectors, transposed.
 *  @out  k  The order of the secular equation.
 *  @out  z  vector(nl + nr + 1)  Its weights.
 *  @out  dsigma  vector(nl + nr + 1)  Its poles.
 *  @out  u2  general(nl + nr + 1, nl + nr + 1, ldu2)  The other left vectors: the new one, then by type.
 *  @out  vt2  general(nl + nr + 1 + sqre, nl + nr + 1 + sqre, ldvt2)  The other right vectors likewise.
 *  @out  idxp  vector(nl + nr + 1)  As for lasd7.
 *  @out  idx  vector(nl + nr + 1)  As for lasd7.
 *  @out  idxc  vector(nl + nr + 1)  The pole of each column of u2.
 *  @out  coltyp  vector(4)  How many vectors are upper, lower, dense and deflated.
 *  @in  idxq  vector(0)  Not used.
 *  @info   0. */
static inline Index lasd2(Call *call, Index nl, Index nr, Index sqre, Index *k, Real *d, Real *z,
                          Real alpha, Real beta, Real *u, Index ldu, Real *vt, Index ldvt,
                          Real *dsigma, Real *u2, Index ldu2, Real *vt2, Index ldvt2, Integers idxp,
                          Integers idx, Integers idxc, Integers idxq, Integers coltyp)
{
    (void)idxq;
    Index n = merged_order(call, nl, nr, sqre), cols = n + sqre;
    Matrix U = matrix_argument(call, u, n, n, ldu),
           VT = matrix_argument(call, vt, cols, cols, ldvt);
    Matrix U2 = matrix_argument(call, u2, n, n, ldu2),
           VT2 = matrix_argument(call, vt2, cols, cols, ldvt2);
    if (stops(call)) return 0;

    OPEN_SCRATCH(scratch);
    CompactMerge m = new_compact_merge(&scratch, nl, n, sqre);
    m.z = z, m.poles = dsigma;
    Real *new_row = take(&scratch, Real, cols);
    for (Index j = 0; j < cols; j++)
        new_row[j] = j <= nl ? alpha * at(VT, j, nl) : beta * at(VT, j, nl + 1);
    deflate_and_report(&m, d, new_row, idx, idxp);
    isolate_blocks(U, nl, nl + 1);
    isolate_blocks(VT, nl + 1, nl + 1);
    at(U, nl, nl) = 1;
    apply_deflation(&m, LEFT_VECTORS, transposed(U));
    apply_deflation(&m, RIGHT_VECTORS, VT);

    Index *types = column_types(&scratch, &m), next = 1;
    set_integer(idxc, 0, 1);
    for (Index type = 1; type <= 4; type++) {
        Index start = next;
        for (Index j = 1; j < n; j++)
            if ((j < m.count ? types[integer_at(m.order, j) - 1] : 4) == type)
                set_integer(idxc, next++, j + 1);
        set_integer(coltyp, type - 1, next - start);
    }
    for (Index j = 0; j < n; j++) {
        copy(column(U, integer_at(idxc, j) - 1), column(U2, j));
        copy(row_vector(VT, integer_at(idxc, j) - 1), row_vector(VT2, j));
    }
    *k = m.count;
    return 0;
}

/** The second half of lasd1: it solves the secular equation that lasd2 leaves, and finds the first k
 *  values and vectors.
 *  @fortran  slasd3 dlasd3 - -
 *  @out  d  vector(k)  The values, ascending.
 *  @out  q  general(k, k, ldq)  Not used.
 *  @out  u  general(nl + nr + 1, k, ldu)  The left vectors.
 *  @out  vt  general(k, nl + nr + 1 + sqre, ldvt)  The right vectors, transposed.
 *  @in  dsigma  vector(k)  As for lasd2.
 *  @in  u2  general(nl + nr + 1, k, ldu2)  As for lasd2.
 *  @in  vt2  general(k, nl + nr + 1 + sqre, ldvt2)  As for lasd2.
 *  @in  idxc  vector(k)  As for lasd2.
 *  @in  ctot  vector(0)  Not used.
 *  @inout  z  vector(k)  As for lasd8.
 *  @info   0. */
static inline Index lasd3(Call *call, Index nl, Index nr, Index sqre, Index k, Real *d, Real *q,
                          Index ldq, Real *dsigma, Real *u, Index ldu, const Real *u2, Index ldu2,
                          Real *vt, Index ldvt, const Real *vt2, Index ldvt2, Integers idxc,
                          Integers ctot, Real *z)
{
    (void)q, (void)ctot;
    require(call, k, k >= 1 && k <= nl + nr + 1);
    Index n = merged_order(call, nl, nr, sqre), cols = n + sqre;
    require(call, ldq, ldq >= k);
    Matrix U = matrix_argument(call, u, n, k, ldu);
    Operand U2 = matrix_argument(call, u2, n, k, ldu2);
    Matrix VT = matrix_argument(call, vt, cols, cols, ldvt);
    Operand VT2 = matrix_argument(call, vt2, cols, cols, ldvt2);
    if (stops(call)) return 0;

    OPEN_SCRATCH(scratch);
    CompactMerge m = new_compact_merge(&scratch, nl, n, sqre);
    m.count = k, m.roots = d, m.poles = dsigma, m.z = z;
    solve_compactly(&m);
    for (Index j = 0; j < k; j++) {
        Index pole = j ? integer_at(idxc, j) - 1 : 0;
        copy(column(U2, j), column(U, pole));
        copy(row_vector(VT2, j), row_vector(VT, pole));
    }
    apply_secular_vectors(&m, LEFT_VECTORS, true, transposed(U));
    apply_secular_vectors(&m, RIGHT_VECTORS, true, VT);
    return 0;
}

/** The square root of eigenvalue i of diag(d)^2 + rho z z^T, for rho > 0.
 *  @fortran  slasd4 dlasd4 - -
 *  @in   d      vector(n)  Not negative, and strictly ascending.
 *  @in   z      vector(n)  A unit vector.
 *  @out  delta  vector(n)  d minus the root, or 1 if n is 1.
 *  @out  sigma  The root.
 *  @out  sums   vector(n)  d plus the root, or 1 if n is 1.
 *  @info 0, or 1 if the root is not finite. */
static inline Index lasd4(Index n, Index i, const Real *d, const Real *z, Real *delta, Real rho,
                          Real *sigma, Real *sums)
{
    if (i < 1 || i > n) return 1;
    *sigma = singular_root(n, i - 1, d, z, rho, delta, sums);
    if (n == 1) delta[0] = sums[0] = 1;
    return !isfinite(*sigma);
}

/** As lasd4, for order 2.
 *  @fortran  slasd5 dlasd5 - -
 *  @unfailing
 *  @in   d       vector(2)  Not negative, and strictly ascending.
 *  @in   z       vector(2)  A unit vector.
 *  @out  delta   vector(2)  d minus the root.
 *  @out  dsigma  The root.
 *  @out  sums    vector(2)  d plus the root. */
static inline void lasd5(Index i, const Real *d, const Real *z, Real *delta, Real rho, Real *dsigma,
                         Real *sums)
{
    *dsigma = singular_root(2, i != 1, d, z, rho, delta, sums);
}
#endif
