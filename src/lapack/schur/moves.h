/* Reordering by exchanges of adjacent blocks, for a standard or a generalized Schur form. */
#pragma once

#include "core/integers.h"
#include "lapack/schur/equivalence.h"

/* Exchanges the blocks of orders n1 and n2 that start at k. Returns false, with nothing changed, if
 * that would not be stable. */
typedef bool Exchange(const Pencil *p, Index k, Index n1, Index n2);

/* Moves the block that starts at *k until it starts at `boundary`, if that is above it, or ends
 * there. Updates *k, and returns whether it arrived. */
bool move_by_exchanges(Exchange *exchange, const Pencil *p, Index *k, Index boundary)
    TYPED(move_by_exchanges);

/* Moves the block that holds row *from to the place of the one that holds row *to, both from 1.
 * They become its first row before and after. */
bool move_between_rows(Exchange *exchange, const Pencil *p, Index *from, Index *to)
    TYPED(move_between_rows);

/* Brings the selected blocks to the top, in their order. Returns whether it could. */
bool gather_by_exchanges(Exchange *exchange, const Pencil *p, Integers select)
    TYPED(gather_by_exchanges);

/* Sets U to an orthogonal matrix whose first columns span those of the small, real `basis`. */
void complete_basis(Matrix basis, Matrix U) TYPED(complete_basis);

/* A block counts as selected if either of its rows is. */
static inline bool is_block_selected(Integers select, Index k, Index order)
{
    return integer_at(select, k) || integer_at(select, k + order - 1);
}

static inline Index count_selected(Operand T, Integers select)
{
    Index count = 0;
    for (Index k = 0, order; k < T.rows; k += order) {
        order = order_at(T, k);
        count += order * is_block_selected(select, k, order);
    }
    return count;
}
