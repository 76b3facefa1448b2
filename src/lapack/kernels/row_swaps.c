#include "lapack/kernels/row_swaps.h"

#include "blas/kernels/simd.h"

static void exchange_runs(Scalar *x, Scalar *y, Index n)
{
    Index j = 0;
    for (; j + LANES <= n; j += LANES) {
        Vec held = vload(x + j);
        vstore(x + j, vload(y + j));
        vstore(y + j, held);
    }
    for (; j < n; j++) SWAP(x[j], y[j]);
}

/* A few columns stay in the cache while all their exchanges are made. */
ALWAYS_INLINE void exchange_in_columns(int width, Matrix A, Integers pivots, Index i, Index count,
                                       Index step)
{
    for (; count > 0; count--, i += step) {
        Scalar *x = &at(A, i, 0), *y = &at(A, integer_at(pivots, i) - 1, 0);
        if (width > 1) {
            UNROLLED
            for (int j = 0; j < width; j++)
                __builtin_prefetch(y + (width + j) * A.col_stride, 1, 2);
        }
        UNROLLED
        for (int j = 0; j < width; j++) SWAP(x[j * A.col_stride], y[j * A.col_stride]);
    }
}

void exchange_rows(const Matrix *A, Integers pivots, Index first, Index count, Index step)
{
    enum { GROUP = 4 };
    if (A->col_stride == 1 && A->cols >= LANES) {
        for (Index i = first; count > 0; count--, i += step) {
            Index other = integer_at(pivots, i) - 1;
            if (other != i) exchange_runs(&at(*A, i, 0), &at(*A, other, 0), A->cols);
        }
        return;
    }
    Index j = 0;
    for (; j + GROUP <= A->cols; j += GROUP)
        exchange_in_columns(GROUP, trailing(*A, 0, j), pivots, first, count, step);
    for (; j < A->cols; j++) exchange_in_columns(1, trailing(*A, 0, j), pivots, first, count, step);
}
