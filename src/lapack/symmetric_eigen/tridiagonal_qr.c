#include "lapack/symmetric_eigen/tridiagonal_qr.h"

#include "blas/level3/level3.h"
#include "lapack/auxiliary/rotation_batches.h"
#include "lapack/kernels/tridiagonal_sweeps.h"

static bool next_batch(void *iteration, Batch *batch)
{
    return kernel(record_sweeps)(iteration, batch);
}

Index tridiagonal_qr(Index n, Real *d, Real *e, Matrix Z)
{
    if (n == 0) return 0;
    OPEN_SCRATCH(scratch);
    Iteration iteration = new_iteration(&scratch, n, d, e);
    rotate_by_batches(Z, 2 * n + WAVE_DEPTH, next_batch, &iteration);
    if (iteration.failures == n) fill(NAN, Z);
    return iteration.failures;
}
