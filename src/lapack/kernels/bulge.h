/* For kernels: the reflector of one bulge, whose BAND elements are kept in registers. */
#pragma once

#include "blas/kernels/simd.h"
#include "lapack/kernels/quick_reflector.h"
#include "lapack/kernels/two_stage.h"

#define VECTORS (BAND / LANES)

#define FOR_VECTORS(r)                                                                             \
    UNROLLED                                                                                       \
    for (int r = 0; r < VECTORS; r++)

/* Makes the reflector that clears x below its first element, and leaves its vector in x. */
ALWAYS_INLINE Reflector make_bulge(Vec x[VECTORS])
{
    _Alignas(CACHE_LINE) Scalar tail[BAND];
    Scalar alpha = vlane(x[0], 0);
    x[0] = vselect(first_lanes(1), vzero(), x[0]);
    Vec squares = x[0] * x[0];
    FOR_VECTORS(r)
    {
        if (r) squares = vfma(x[r], x[r], squares);
        vstore(tail + r * LANES, x[r]);
    }
    Reflector h = reflector_for(alpha, vsum_reals(squares), tail, BAND);
    FOR_VECTORS(r) x[r] = vscale(factor_of(h.inverse), vload(tail + r * LANES));
    x[0] = vselect(reals_between(0, 1), vsplat(1), x[0]);
    return h;
}
