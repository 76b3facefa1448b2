/* For kernels: a rotation's cosine and sine, from c |c| and s |s|. */
#pragma once

#include "blas/kernels/simd.h"

/* sqrt(1 - x) for x <= 1/2. Rounding twice just under 1 would shrink the columns sweep after sweep,
 * so the root is corrected by its residual. */
ALWAYS_INLINE Vec complement(Vec x)
{
    Vec root = vsqrt(1 - x);
    return vfma(vfnma(root, root, vsplat(1)) - x, vsplat(0.5), root);
}

/* In place, for one vector of each. The larger of the two follows from the smaller. */
ALWAYS_INLINE void take_roots(Real *cosines, Real *sines)
{
    Vec c = vload(cosines), s = vload(sines), least = vmin(vabs(c), vabs(s));
    Vec small = vsqrt(least), large = complement(least);
    Mask is_steep = vless(vabs(c), vabs(s));
    vstore(cosines, vwith_sign(vselect(is_steep, small, large), c));
    vstore(sines, vwith_sign(vselect(is_steep, large, small), s));
}
