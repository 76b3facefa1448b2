#include "lapack/kernels/line_sizes.h"

#include "blas/kernels/simd.h"

/* abs1 of those of REAL_LANES elements that lie in [from, to), and zeros for the others. */
ALWAYS_INLINE Vec sizes_of(const Scalar *a, Index from, Index to)
{
    Vec first = vabs(vload_masked(a, lanes_between(from, to)));
    if (!IS_COMPLEX) return first;
    Vec second = vabs(vload_masked(a + LANES, lanes_between(from - LANES, to - LANES)));
    return vshuffle2(first, second, 2 * lane_numbers()) +
           vshuffle2(first, second, 2 * lane_numbers() + 1);
}

ALWAYS_INLINE Vec vlarger(Vec a, Vec b) { return vselect(vequal(a, a), vmax(a, b), a); }

/* Vectors start at multiples of the lanes, so that each load of sizes meets one earlier store. */
void raise_sizes(const Scalar *a, Index from, Index to, Real weight, Real *sizes, Index n)
{
    for (Index i = from & -REAL_LANES; i < to; i += REAL_LANES) {
        if (i >= from && i + REAL_LANES <= to) {
            vstore(sizes + i,
                   vlarger(sizes_of(a + i - from, 0, REAL_LANES) * weight, vload(sizes + i)));
            continue;
        }
        Mask rows = reals_between(max(from - i, 0), min(to - i, REAL_LANES));
        Vec found = vselect(rows, sizes_of(a + i - from, from - i, to - i) * weight, vzero());
        if (i + REAL_LANES <= n) vstore(sizes + i, vlarger(found, vload(sizes + i)));
        else vstore_masked(sizes + i, rows, vlarger(found, vload_masked(sizes + i, rows)));
    }
}

void invert_reals(Real *x, Index n, bool takes_roots)
{
    for (Index i = 0; i < n; i += REAL_LANES) {
        Mask present = reals_between(0, min(n - i, REAL_LANES));
        Vec v = vselect(present, vload_masked(x + i, present), vsplat(1));
        vstore_masked(x + i, present, 1 / (takes_roots ? vsqrt(v) : v));
    }
}

Real largest_size(const Scalar *a, Index n, const Real *weights)
{
    Vec largest = vzero(), total = vzero();
    Index i = 0;
    for (; i + REAL_LANES < n; i += REAL_LANES) {
        Vec sizes = sizes_of(a + i, 0, REAL_LANES);
        if (weights) sizes *= vload(weights + i);
        largest = vmax(largest, sizes), total += sizes;
    }
    Vec sizes = sizes_of(a + i, 0, n - i);
    if (weights) sizes *= vload_masked(weights + i, reals_between(0, n - i));
    total += sizes;
    if (unlikely(mask_bits(vequal(total, total)) != (1U << REAL_LANES) - 1)) return NAN;
    return vspread_largest(vmax(largest, sizes))[0];
}
