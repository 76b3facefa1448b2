#include "lapack/kernels/sturm.h"

#include "blas/kernels/simd.h"

enum { CHAINS = 4 }; /* independent recurrences, which keep the divider busy */

/* Counts the pivots of T - x that are not positive. One that is nearly 0 is made negative. */
ALWAYS_INLINE void count_pivots(const Sturm *T, int chains, const Vec *x, IntVec *counts)
{
    Vec pivots[CHAINS], least = vsplat(T->least_pivot);
    UNROLLED
    for (int c = 0; c < chains; c++) pivots[c] = vsplat(1);
    for (Index i = 0; i < T->n; i++) {
        Real before = i > 0 ? T->squares[i - 1] : 0;
        UNROLLED
        for (int c = 0; c < chains; c++) {
            Vec pivot = (T->d[i] - x[c]) - before / pivots[c];
            counts[c] -= pivot < least;
            pivots[c] = vselect(vless(vabs(pivot), least), -least, pivot);
        }
    }
}

/* One row of a differential qd transform. After a zero pivot comes an infinite one, and then a NaN
 * whose limit is known (Marques, Riedy and Voemel, SISC 28, 2006). */
ALWAYS_INLINE Vec qd_row(Vec carried, Real added, Real factor, IntVec *count)
{
    Vec pivot = carried + added, next = carried / pivot * factor;
    *count -= pivot < 0;
    return vselect(vequal(next, next), next, vsplat(factor));
}

/* The stationary transform runs down to the twist, and the progressive one up to it. */
ALWAYS_INLINE void count_twisted(const Sturm *T, int chains, const Vec *x, IntVec *counts)
{
    Vec down[CHAINS], up[CHAINS];
    UNROLLED
    for (int c = 0; c < chains; c++) down[c] = vzero(), up[c] = vsplat(T->d[T->n - 1]);
    for (Index i = 0; i < T->twist; i++) {
        UNROLLED
        for (int c = 0; c < chains; c++)
            down[c] = qd_row(down[c] - x[c], T->d[i], T->squares[i], counts + c);
    }
    for (Index i = T->n - 2; i >= T->twist; i--) {
        UNROLLED
        for (int c = 0; c < chains; c++)
            up[c] = qd_row(up[c] - x[c], T->squares[i], T->d[i], counts + c);
    }
    UNROLLED
    for (int c = 0; c < chains; c++) counts[c] -= down[c] + (up[c] - x[c]) < 0;
}

ALWAYS_INLINE void count_chains(const Sturm *T, int chains, Index count, const Real *x,
                                Index *counts)
{
    Vec shifts[CHAINS];
    IntVec found[CHAINS];
    UNROLLED
    for (int c = 0; c < chains; c++) {
        Index from = min(c * REAL_LANES, count);
        shifts[c] = vload_masked(x + from, lanes_between(0, count - from));
        found[c] = (IntVec){0};
    }
    if (T->is_factored) count_twisted(T, chains, shifts, found);
    else count_pivots(T, chains, shifts, found);
    LaneInt lanes[CHAINS * REAL_LANES];
    UNROLLED
    for (int c = 0; c < chains; c++) vstore(lanes + c * REAL_LANES, (Vec)found[c]);
    for (Index i = 0; i < count; i++) counts[i] = lanes[i];
}

void count_eigenvalues(const Sturm *T, Index count, const Real *x, Index *counts)
{
    for (Index i = 0; i < count; i += CHAINS * REAL_LANES) {
        Index now = min(count - i, CHAINS * REAL_LANES);
        if (now <= REAL_LANES) count_chains(T, 1, now, x + i, counts + i);
        else count_chains(T, CHAINS, now, x + i, counts + i);
    }
}
