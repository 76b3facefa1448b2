/* What the entries of divide and conquer share. */
#pragma once

#include "core/arguments.h"
#include "lapack/auxiliary/sorting.h"
#include "lapack/svd/compact.h"

static inline Index merged_order(Call *call, Index nl, Index nr, Index sqre)
{
    require(call, nl, nl >= 1);
    require(call, nr, nr >= 1);
    require(call, sqre, sqre == 0 || sqre == 1);
    return nl + nr + 1;
}

static inline void give_ascending_order(const Real *d, Index n, Integers positions)
{
    OPEN_SCRATCH(scratch);
    Index *order = take(&scratch, Index, n);
    sorting_order(ASCENDING, d, n, order);
    for (Index i = 0; i < n; i++) set_integer(positions, i, order[i] + 1);
}

/* Also gives the order that sorted d, and each new column's place in that order. */
static inline void deflate_and_report(CompactMerge *m, Real *d, Real *new_row, Integers sorted,
                                      Integers places)
{
    OPEN_SCRATCH(scratch);
    Index *place = take(&scratch, Index, m->n);
    d[m->row] = -1; /* sorts first */
    give_ascending_order(d, m->n, sorted);
    deflate_compactly(m, d, new_row);
    for (Index i = 0; i < m->n; i++) place[integer_at(sorted, i) - 1] = i + 1;
    for (Index i = 0; i < m->n; i++) set_integer(places, i, place[integer_at(m->order, i) - 1]);
}

/* Divide and conquer needs contiguous columns. A square X that lacks them lends its storage through
 * the transposed view, and is transposed in place afterwards. */
static inline Matrix by_columns(Matrix X) { return transposed_if(X.row_stride != 1, X); }

static inline void finish_by_columns(Matrix X)
{
    for (Index j = 0; j < X.cols && X.row_stride != 1; j++)
        for (Index i = 0; i < j; i++) SWAP(at(X, i, j), at(X, j, i));
}
