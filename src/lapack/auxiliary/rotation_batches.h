/* Applies the rotations of an iteration to the columns of a matrix, a batch at a time. */
#pragma once

#include "core/matrix.h"
#include "lapack/kernels/rotation_waves.h"

/* Records further sweeps in an empty batch, as c |c| and s |s|. Returns false if they are the last. */
typedef bool SweepSource(void *iteration, Batch *batch);

/* Z := Z times every rotation that the source gives: about `sweeps` sweeps, most of them long. Z's
 * elements are under 2^40. On several threads, the source works one batch ahead. */
void rotate_by_batches(Matrix Z, Index sweeps, SweepSource *source, void *iteration)
    TYPED(rotate_by_batches);

/* Applies one sealed batch, for an iteration that records several at once. */
void rotate_by_batch(Matrix Z, Batch *batch) TYPED(rotate_by_batch);
