/* Changes to a Schur form T. Each also multiplies Q, which may have no rows, from the right. */
#pragma once

#include "lapack/schur/moves.h"

/* A real block [a b; c d], and the rotation [cosine -sine; sine cosine] that has led to it. */
typedef struct {
    Real a, b, c, d, cosine, sine;
} StandardBlock;

/* With c = 0, or else with a = d and b c < 0. */
StandardBlock standard_form(Real a, Real b, Real c, Real d) REAL_TYPED(standard_form);

/* Does that to the real 2 by 2 block at k; the rest of T follows only if `whole`. */
void standardize_block(Matrix T, Index k, bool whole, Matrix Q) TYPED(standardize_block);

/* Does to Q, and to the rest of T if `whole`, what a rotation has done to the block at k. */
void rotate_around_block(Matrix T, Index k, bool whole, Matrix Q, Real c, Scalar s)
    TYPED(rotate_around_block);

/* The Exchange of a standard_pencil(). */
bool exchange_blocks(const Pencil *p, Index k, Index n1, Index n2) TYPED(exchange_blocks);

static inline bool move_block(Matrix T, Matrix Q, Index *k, Index boundary)
{
    Pencil p = standard_pencil(T, Q);
    return move_by_exchanges(exchange_blocks, &p, k, boundary);
}
