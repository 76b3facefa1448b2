/* The QR iteration on a bidiagonal matrix, in a form that can stop and go on. */
#pragma once

#include "lapack/kernels/rotation_waves.h"

/* Sweeps only run downwards. A block that should be swept upwards is reversed and transposed, which
 * exchanges its left and right rotations. */
typedef struct {
    Real *d, *e;
    bool *is_transposed; /* for each row */
    Index first, last;   /* the block in hand; the rows after it have converged */
    Index oriented_from; /* the blocks from this row on point the right way */
    Index steps_left;
    Real tolerance, floor;
} BidiagonalIteration;

typedef enum { ITERATION_ENDED, BATCH_IS_FULL, BLOCK_WAS_REVERSED } Pause;

BidiagonalIteration start_bidiagonal_iteration(bool is_upper, Index n, Real *d, Real *e,
                                               bool *flags) REAL_TYPED(start_bidiagonal_iteration);

/* Records left rotations in batches[0] and right ones in batches[1]. After a reversal the caller
 * applies both, and then reverses the vectors from `first` to `last`. */
Pause record_bidiagonal_sweeps(BidiagonalIteration *it, Batch batches[2])
    REAL_TYPED(record_bidiagonal_sweeps);
