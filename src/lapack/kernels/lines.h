/* Operations on runs of elements, inlined into the kernels whose runs are too short to pay for a
 * call. Strides of 1 and -1 go by vectors. */
#pragma once

#include "blas/kernels/simd.h"

ALWAYS_INLINE bool is_unit_stride(Index stride) { return stride == 1 || stride == -1; }

/* The first n <= LANES elements of a line of unit stride. The other lanes load as 0. */
ALWAYS_INLINE Vec load_line_start(const Scalar *x, Index stride, Index n)
{
    if (stride > 0) return n == LANES ? vload(x) : vload_masked(x, first_lanes(n));
    x -= LANES - 1;
    return vreverse(n == LANES ? vload(x) : vload_masked(x, lanes_between(LANES - n, LANES)));
}

ALWAYS_INLINE void store_line_start(Scalar *x, Index stride, Index n, Vec v)
{
    if (stride < 0) x -= LANES - 1, v = vreverse(v);
    if (n == LANES) vstore(x, v);
    else vstore_masked(x, stride > 0 ? first_lanes(n) : lanes_between(LANES - n, LANES), v);
}

ALWAYS_INLINE void copy_line(Index n, const Scalar *x, Index x_stride, Scalar *y, Index y_stride)
{
    Index i = 0;
    if (!is_unit_stride(x_stride) || !is_unit_stride(y_stride)) {
        for (; i < n; i++) y[i * y_stride] = x[i * x_stride];
        return;
    }
    for (; i + LANES <= n; i += LANES)
        store_line_start(y + i * y_stride, y_stride, LANES,
                         load_line_start(x + i * x_stride, x_stride, LANES));
    if (i < n)
        store_line_start(y + i * y_stride, y_stride, n - i,
                         load_line_start(x + i * x_stride, x_stride, n - i));
}

/* The position of each real lane's scalar. Reals count exactly far beyond any matrix's order. */
ALWAYS_INLINE Vec lane_positions(void)
{
    return __builtin_convertvector(lane_numbers() >> IS_COMPLEX, Vec);
}
