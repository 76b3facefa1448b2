/* Walking down a few neighbouring columns of a shaped matrix, a vector of rows at a time. Vectors start at
 * multiples of LANES, so that each load of y meets exactly one earlier store. */
#pragma once

#include "blas/kernels/products.h"
#include "core/shaped.h"

#define STRIP (REGISTERS / 4 / REALS_PER_SCALAR)

/* What cuts a vector of rows short: nothing, the last row, or also the edges of the band. */
typedef enum { UNCUT, LAST_ROW, EDGES } Cut;

typedef struct {
    Scalar *column[STRIP];
    Index top,
        bottom;     /* of the first column's band, even beyond the rows; each next is one lower */
    Index from, to; /* the rows that any of the columns has */
} Strip;

/* Columns j to j + width, within the rows [from, to). */
ALWAYS_INLINE Strip strip_of(const Shaped *A, Index j, int width, Index from, Index to)
{
    Strip s;
    Index stride = A->matrix.col_stride + j * A->col_bend;
    s.column[0] = (Scalar *)A->matrix.data + j * A->matrix.col_stride;
    if (A->col_bend) s.column[0] += A->col_bend * (j * (j - 1) >> 1);
    UNROLLED
    for (int c = 1; c < width; c++, stride += A->col_bend) s.column[c] = s.column[c - 1] + stride;
    s.top = j - A->above, s.bottom = j + A->below + 1;
    s.from = max(s.top, from), s.to = min(s.bottom + width - 1, to);
    return s;
}

ALWAYS_INLINE Mask rows_in_strip(const Strip *s, Index i)
{
    return lanes_between(s->from - i, s->to - i);
}

/* Each lane's row, counted from `origin`, or far from it. Comparing these is the cheapest way to a
 * mask for each of many columns. */
ALWAYS_INLINE Vec rows_from(Index origin, Index i)
{
    return __builtin_convertvector(
        (lane_numbers() >> IS_COMPLEX) + (LaneInt)clamp(i - origin, -64, 64), Vec);
}

ALWAYS_INLINE Mask stored_rows(const Strip *s, Cut cut, Index i, int c)
{
    if (cut != EDGES) return rows_in_strip(s, i);
    Vec from_top = vselect(rows_in_strip(s, i), rows_from(s->top - 1, i), vzero());
    return vless(vsplat((Real)c), from_top) & vless(rows_from(s->bottom, i), vsplat((Real)c));
}

ALWAYS_INLINE Vec load_cut(Cut cut, const Scalar *p, Mask mask)
{
    return cut == UNCUT ? vload(p) : vload_masked(p, mask);
}

ALWAYS_INLINE void store_cut(Cut cut, Scalar *p, Mask mask, Vec v)
{
    if (cut == UNCUT) vstore(p, v);
    else vstore_masked(p, mask, v);
}

/* Calls visit(cut, i, ...) for each vector of rows, with `cut` a constant. */
#define WALK_STRIP(s, width, visit, ...)                                                           \
    do {                                                                                           \
        Index shared_from = max((s).top + (width)-1, (s).from);                                    \
        Index shared_to = min((s).bottom, (s).to);                                                 \
        bool has_edges = shared_from > (s).from || shared_to < (s).to;                             \
        for (Index i = (s).from & -LANES; i < (s).to; i += LANES) {                                \
            if (i >= shared_from) {                                                                \
                for (; i + LANES <= shared_to; i += LANES) visit(UNCUT, i, __VA_ARGS__);           \
                if (i >= (s).to) break;                                                            \
            }                                                                                      \
            if (has_edges) visit(EDGES, i, __VA_ARGS__);                                           \
            else visit(LAST_ROW, i, __VA_ARGS__);                                                  \
        }                                                                                          \
    } while (0)

/* The columns that have any of the rows. */
ALWAYS_INLINE Index first_column(const Shaped *A) { return max(-A->below, 0); }
ALWAYS_INLINE Index end_column(const Shaped *A)
{
    return min(A->matrix.cols, A->matrix.rows + A->above);
}
