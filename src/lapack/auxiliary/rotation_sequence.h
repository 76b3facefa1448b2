#pragma once

#include "core/matrix.h"

/* Rotation k acts on columns k and k + 1, on the first and k + 1, or on k and the last. */
typedef enum { NEIGHBORS, WITH_FIRST, WITH_LAST } Pivot;

/* Applies one sweep of A.cols - 1 rotations. For many sweeps, see rotation_batches.h. */
void rotate_in_sequence(Matrix A, Pivot pivot, bool backwards, const Real *cosines,
                        const Real *sines) TYPED(rotate_in_sequence);
