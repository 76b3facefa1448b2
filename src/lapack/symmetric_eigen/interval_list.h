/* Plain bisection on a caller's list of intervals, in which every halving can be seen. */
#pragma once

#include "lapack/kernels/sturm.h"

typedef struct {
    Real low, high;
    Index low_count, high_count, target;
} CountedInterval;

typedef struct {
    CountedInterval *items;
    Index count, room;
    Real absolute, relative; /* widths that are small enough */
} IntervalList;

/* Each returns how many intervals are still wide after so many halvings, and leaves those last. */

/* Keeps every half that has eigenvalues. Returns room + 1 if there are too many. */
Index isolate_eigenvalues(const Sturm *T, Index halvings, IntervalList *list)
    REAL_TYPED(isolate_eigenvalues);

/* Keeps the half in which the count reaches the target. The first cuts are given. */
Index invert_counts(const Sturm *T, Index halvings, const Real *first_cuts, IntervalList *list)
    REAL_TYPED(invert_counts);
