/* Bisection on Sturm counts, one eigenvalue to a lane. */
#pragma once

#include "core/dispatch.h"

typedef struct {
    Index n;
    const Real *d;
    const Real *squares; /* of the element before each d; the first is 0 */
    Real least_pivot;    /* no square overflows when divided by it */
} Sturm;

typedef struct {
    Real low, high;
} Interval;

/* How many eigenvalues are at most x. */
Index count_eigenvalues(const Sturm *T, Real x) REAL_KERNEL(count_eigenvalues);

/* So many eigenvalues cost as much as one. */
enum { BISECTION_GRAIN = 128 / sizeof(Real) };

/* Narrows `start` round eigenvalues first, first + 1, ..., which it holds, until each interval is
 * within the tolerance or a few units in the last place. */
void bisect_intervals(const Sturm *T, Interval start, Real tolerance, Index first, Index count,
                      Interval *found) REAL_KERNEL(bisect_intervals);
