#include "lapack/symmetric_eigen/tridiagonal_qr.h"

#include "blas/level3/level3.h"
#include "lapack/auxiliary/rotation_batches.h"
#include "lapack/kernels/tridiagonal_sweeps.h"

static bool next_batch(void *iteration, Batch *batch)
{
    return kernel(record_sweeps)(iteration, batch);
}

static Index rotate_small(Index n, Real *d, Real *e, Matrix Z)
{
    Scalar numbers[SMALL_ROWS / REALS_PER_SCALAR * SMALL_ORDER];
    Matrix C =
        Z.row_stride == 1 ? Z : column_major(numbers, Z.rows, n, SMALL_ROWS / REALS_PER_SCALAR);
    if (Z.row_stride != 1) copy(Z, C);
    Index failures = kernel(small_tridiagonal_qr)(
        n, d, e, (Real *)C.data, C.rows * REALS_PER_SCALAR, C.col_stride * REALS_PER_SCALAR);
    if (Z.row_stride != 1) copy(C, Z);
    return failures;
}

static Index rotate_large(Index n, Real *d, Real *e, Matrix Z)
{
    OPEN_SCRATCH(scratch);
    Iteration iteration = new_iteration(&scratch, n, d, e);
    rotate_by_batches(Z, 2 * n + WAVE_DEPTH, next_batch, &iteration);
    return iteration.failures;
}

Index tridiagonal_qr(Index n, Real *d, Real *e, Matrix Z)
{
    if (n == 0) return 0;
    if (Z.row_stride < 0) Z = rows_reversed(Z);
    bool is_small = n <= tuned(SMALL_ORDER, 4) && Z.rows * REALS_PER_SCALAR <= SMALL_ROWS;
    Index failures = is_small ? rotate_small(n, d, e, Z) : rotate_large(n, d, e, Z);
    if (failures == n) fill(NAN, Z);
    return failures;
}
