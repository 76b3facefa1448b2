/* The reduction to bidiagonal form by way of a band. It is all matrix products, but its Q and P cost
 * more to apply, so it serves where they meet few vectors or none. */
#pragma once

#include "lapack/kernels/small_bidiagonal.h"

/* The first stage's reflectors are kept in A, and the second's right ones in `chased` unless NULL. */
typedef struct {
    Bidiagonalization first;
    Scalar *chased;
} TwoStages;

/* Whether two stages are quicker, when Q and P are to meet so many vectors. */
static inline bool suits_two_stages(Matrix A, Index vectors)
{
    bool leaves_cache = A.rows * A.cols * (Index)sizeof(Scalar) > tuned(1350 << 10, 3000);
    return leaves_cache && vectors * tuned(32, 4) <= A.cols;
}

Scalar *new_chase_record(Scratch *scratch, Index n) TYPED(new_chase_record);

/* As bidiagonalize(), and on the way C := Q^H C. C may have no columns. */
void bidiagonalize_in_two_stages(const TwoStages *t, Matrix C) TYPED(bidiagonalize_in_two_stages);

/* X := P X. */
void multiply_two_stage_p(const TwoStages *t, Matrix X) TYPED(multiply_two_stage_p);
