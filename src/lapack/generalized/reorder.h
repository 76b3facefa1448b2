/* Reordering a generalized Schur form; B's strict lower triangle is zero. Blocks of order 2 need not
 * be standard, and are once they have moved. A block of order 1 may be left with any sign or phase. */
#pragma once

#include "lapack/generalized/pencil.h"
#include "lapack/schur/reorder.h"

/* Exchanges the adjacent blocks of orders n1 and n2 that start at k. Returns false, with nothing
 * changed, if that would not be stable. */
bool swap_pencil_blocks(const Pencil *p, Index k, Index n1, Index n2) TYPED(swap_pencil_blocks);

/* Moves the block that starts at *k until it starts at `boundary`, if that is above it, or ends
 * there. Updates *k, and returns whether it arrived. */
static inline bool move_pencil_block(const Pencil *p, Index *k, Index boundary)
{
    return move_by_exchanges(swap_pencil_blocks, p, k, boundary);
}

/* Brings the selected blocks to the top, in their order, and leaves all blocks standard. Returns
 * whether it could. */
bool gather_pencil_selected(const Pencil *p, Integers select) TYPED(gather_pencil_selected);
