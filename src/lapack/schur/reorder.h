/* Changes to a Schur form T. Each also multiplies Q, which may have no rows, from the right. */
#pragma once

#include "core/integers.h"
#include "lapack/schur/spectrum.h"

/* A real block [a b; c d], and the rotation [cosine -sine; sine cosine] that has led to it. */
typedef struct {
    Real a, b, c, d, cosine, sine;
} StandardBlock;

/* With c = 0, or else with a = d and b c < 0. */
StandardBlock standard_form(Real a, Real b, Real c, Real d) REAL_TYPED(standard_form);

/* Does that to the real 2 by 2 block at k; the rest of T follows only if `whole`. */
void standardize_block(Matrix T, Index k, bool whole, Matrix Q) TYPED(standardize_block);

/* Exchanges the adjacent blocks of orders n1 and n2 that start at k. Returns false, with nothing
 * changed, if their eigenvalues are too close for that to be stable. */
bool swap_blocks(Matrix T, Matrix Q, Index k, Index n1, Index n2) TYPED(swap_blocks);

/* Moves the block that starts at *k until it starts at `boundary`, if that is above it, or ends
 * there. Updates *k, and returns whether it arrived. */
bool move_block(Matrix T, Matrix Q, Index *k, Index boundary) TYPED(move_block);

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

/* Brings the selected blocks to the top, in their order. Returns whether it could. */
bool gather_selected(Matrix T, Matrix Q, Integers select) TYPED(gather_selected);
