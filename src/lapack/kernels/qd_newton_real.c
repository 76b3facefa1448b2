/* The pivots come from the differential stationary qd transform, so they are exact for an array
 * whose elements differ in their last places only. Their logarithmic derivatives add up to that of
 * the characteristic polynomial. */
#include "lapack/kernels/qd_newton.h"

#include "blas/kernels/simd.h"

ALWAYS_INLINE void step_lanes(Index n, const Real *q, const Real *e, const Real *guesses,
                              Real *steps, const int vectors)
{
    Vec s[4], slope[4], sum[4];
    UNROLLED
    for (int v = 0; v < vectors; v++)
        s[v] = -vload(guesses + v * LANES), slope[v] = vsplat(1), sum[v] = vzero();
    for (Index k = 0; k < n; k++) {
        UNROLLED
        for (int v = 0; v < vectors; v++) {
            Vec pivot = q[k] + s[v];
            Vec inverse = 1 / vselect(vequal(pivot, vzero()), vsplat(q[k] * (ULP / 16)), pivot);
            Vec term = slope[v] * inverse, ratio = e[k] * inverse;
            sum[v] += term;
            slope[v] = vfma(term, q[k] * ratio, vsplat(1));
            s[v] = vfma(s[v], ratio, -vload(guesses + v * LANES));
        }
    }
    UNROLLED
    for (int v = 0; v < vectors; v++) vstore(steps + v * LANES, 1 / sum[v]);
}

void find_newton_steps(Index n, Index count, const Real *q, const Real *e, const Real *guesses,
                       Real *steps)
{
    for (Index i = 0; i < count; i += 4 * LANES) {
        if (count - i > 2 * LANES) step_lanes(n, q, e, guesses + i, steps + i, 4);
        else step_lanes(n, q, e, guesses + i, steps + i, 2);
    }
}
