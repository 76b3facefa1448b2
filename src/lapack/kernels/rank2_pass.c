#include "lapack/kernels/rank2_pass.h"

#include "lapack/kernels/column_group.h"

enum { PREFETCH_DISTANCE = 512 / sizeof(Scalar) };

/* The vector of rows from i, in the group of columns from j, where it meets an edge of the triangle. */
ALWAYS_INLINE void visit_edge(const Rank2Pass *pass, ColumnGroup *group, Index i, Index j,
                              Scalar *z)
{
    RowFactors rows = {vload(pass->v + i), vload(pass->w + i), vload(pass->x + i)};
    Vec a[GROUP], off_diagonal[GROUP];
    FOR_GROUP(k)
    {
        Index column = j + k, is_lower = pass->part == LOWER;
        bool exists = column >= pass->first && column < pass->end;
        Index from = (is_lower ? column : pass->first) - i;
        Index to = exists ? (is_lower ? pass->end : column + 1) - i : from;
        Mask stored = lanes_between(from, to);
        Scalar *address = pass->a + column * pass->ld + i;
        a[k] = updated_column(group, k, rows, vload_masked(address, stored));
        vstore_masked(address, stored, a[k]);
        a[k] = vselect(stored, a[k], vzero());
        off_diagonal[k] = vselect(lanes_between(column - i, column - i + 1), vzero(), a[k]);
    }
    add_column_products(group, off_diagonal, rows.x);
    vstore(z + i, add_row_products(group, a, vload(z + i)));
}

/* Whole vectors of rows [from, to), prefetching the elements that lie `ahead` of them in memory. */
ALWAYS_INLINE void visit_rows(const Rank2Pass *pass, ColumnGroup *group, Index from, Index to,
                              Index j, Index ahead, Scalar *z)
{
    const Scalar *v = pass->v, *w = pass->w, *x = pass->x;
    Index ld = pass->ld;
    Scalar *columns = pass->a + j * ld + from;
    for (Index i = from; i < to; i += LANES, columns += LANES) {
        RowFactors rows = {vload(v + i), vload(w + i), vload(x + i)};
        Vec a[GROUP];
        FOR_GROUP(k) a[k] = updated_column(group, k, rows, vload(columns + k * ld));
        FOR_GROUP(k) vstore(columns + k * ld, a[k]);
        FOR_GROUP(k) __builtin_prefetch(columns + ahead + k * ld, 1, 3);
        add_column_products(group, a, rows.x);
        vstore(z + i, add_row_products(group, a, vload(z + i)));
    }
}

ALWAYS_INLINE void visit_group(const Rank2Pass *pass, Index j, Scalar *z)
{
    ColumnGroup group;
    open_group(&group, pass->v + j, pass->w + j, pass->x + j);
    bool is_lower = pass->part == LOWER, is_whole = j >= pass->first && j + GROUP <= pass->end;
    Index home = j - j % LANES, top = is_lower ? home : pass->first - pass->first % LANES;
    Index bottom = is_lower ? pass->end : j + GROUP;

    /* Between these rows no edge is near. Towards the end, the prefetches turn to the next group. */
    Index from = is_lower ? home + LANES : round_up(pass->first, LANES);
    Index to = is_whole ? max(from, is_lower ? bottom - bottom % LANES : home) : from;
    Index turn = max(from, to - PREFETCH_DISTANCE);
    Index next_group = (pass->is_backwards ? -GROUP : GROUP) * pass->ld + top - turn;

    if (top < from) visit_edge(pass, &group, top, j, z);
    visit_rows(pass, &group, from, turn, j, PREFETCH_DISTANCE, z);
    visit_rows(pass, &group, turn, to, j, next_group, z);
    for (Index i = to; i < bottom; i += LANES) visit_edge(pass, &group, i, j, z);
    Vec products =
        vselect(lanes_between(j - home, j - home + GROUP), column_products(&group), vzero());
    vstore(z + home, vload(z + home) + products);
}

void rank2_pass(const Rank2Pass *pass, Index from, Index to, Scalar *z)
{
    Index left = from - from % GROUP, groups = ceil_div(to - left, GROUP);
    for (Index g = 0; g < groups; g++)
        visit_group(pass, left + (pass->is_backwards ? groups - 1 - g : g) * GROUP, z);
}
