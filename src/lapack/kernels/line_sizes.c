#include "lapack/kernels/line_sizes.h"

#include "blas/kernels/simd.h"

/* abs1 of up to REAL_LANES elements, followed by zeros. */
ALWAYS_INLINE Vec sizes_of(const Scalar *a, Index count)
{
    Vec first = vabs(vload_masked(a, lanes_between(0, count)));
    if (!IS_COMPLEX) return first;
    Vec second = vabs(vload_masked(a + LANES, lanes_between(0, count - LANES)));
    return vshuffle2(first, second, 2 * lane_numbers()) +
           vshuffle2(first, second, 2 * lane_numbers() + 1);
}

ALWAYS_INLINE Vec vlarger(Vec a, Vec b) { return vselect(vequal(a, a), vmax(a, b), a); }

void raise_sizes(const Scalar *a, Index n, Real weight, Real *sizes)
{
    Index i = 0;
    for (; i + REAL_LANES <= n; i += REAL_LANES)
        vstore(sizes + i, vlarger(sizes_of(a + i, REAL_LANES) * weight, vload(sizes + i)));
    Mask tail = reals_between(0, n - i);
    Vec raised = vlarger(sizes_of(a + i, n - i) * weight, vload_masked(sizes + i, tail));
    vstore_masked(sizes + i, tail, raised);
}

Real largest_size(const Scalar *a, Index n, const Real *weights)
{
    Vec largest = vzero(), total = vzero();
    for (Index i = 0; i < n; i += REAL_LANES) {
        Index count = min(n - i, REAL_LANES);
        Vec sizes = sizes_of(a + i, count);
        if (weights) sizes *= vload_masked(weights + i, reals_between(0, count));
        largest = vmax(largest, sizes);
        total += sizes;
    }
    return isnan(vsum_reals(total)) ? NAN : vspread_largest(largest)[0];
}
