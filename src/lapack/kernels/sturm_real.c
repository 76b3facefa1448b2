#include "lapack/kernels/sturm.h"

#include "blas/kernels/simd.h"

enum { CHAINS = 2 }; /* independent recurrences, which keep the divider busy */

/* Counts the pivots of T - x that are not positive. One that is nearly 0 is made negative. */
ALWAYS_INLINE void count_lanes(const Sturm *T, int chains, const Vec *x, IntVec *counts)
{
    Vec pivots[CHAINS], least = vsplat(T->least_pivot);
    UNROLLED
    for (int c = 0; c < chains; c++) pivots[c] = vsplat(1), counts[c] = (IntVec){0};
    for (Index i = 0; i < T->n; i++) {
        UNROLLED
        for (int c = 0; c < chains; c++) {
            Vec pivot = (T->d[i] - x[c]) - T->squares[i] / pivots[c];
            counts[c] -= pivot < least;
            pivots[c] = vselect(vless(vabs(pivot), least), -least, pivot);
        }
    }
}

Index count_eigenvalues(const Sturm *T, Real x)
{
    Vec shift = vsplat(x);
    IntVec counts;
    count_lanes(T, 1, &shift, &counts);
    return counts[0];
}

static void bisect_lanes(const Sturm *T, Interval start, Real tolerance, Index first, Index count,
                         Interval *found)
{
    Vec low[CHAINS], high[CHAINS], middle[CHAINS];
    IntVec is_open[CHAINS], counts[CHAINS];
    for (int c = 0; c < CHAINS; c++) low[c] = vsplat(start.low), high[c] = vsplat(start.high);
    for (;;) { /* each pass halves every interval that is wider than the least pivot */
        unsigned any_open = 0;
        for (int c = 0; c < CHAINS; c++) {
            Vec enough = vmax(2 * ULP * vmax(vabs(low[c]), vabs(high[c])),
                              vsplat(larger(tolerance, T->least_pivot)));
            is_open[c] =
                (high[c] - low[c] > enough) & (lane_numbers() + c * REAL_LANES < (LaneInt)count);
            any_open |= mask_bits(vis_zero(~is_open[c]));
            middle[c] = (low[c] + high[c]) / 2;
        }
        if (!any_open) break;
        count_lanes(T, CHAINS, middle, counts);
        for (int c = 0; c < CHAINS; c++) {
            IntVec is_below = counts[c] > lane_numbers() + (LaneInt)(first + c * REAL_LANES);
            high[c] = vselect(vis_zero(is_open[c] & is_below), high[c], middle[c]);
            low[c] = vselect(vis_zero(is_open[c] & ~is_below), low[c], middle[c]);
        }
    }
    for (Index i = 0; i < count; i++)
        found[i] =
            (Interval){low[i / REAL_LANES][i % REAL_LANES], high[i / REAL_LANES][i % REAL_LANES]};
}

void bisect_intervals(const Sturm *T, Interval start, Real tolerance, Index first, Index count,
                      Interval *found)
{
    for (Index i = 0; i < count; i += CHAINS * REAL_LANES)
        bisect_lanes(T, start, tolerance, first + i, min(count - i, CHAINS * REAL_LANES),
                     found + i);
}
