/* The passes over a contiguous line that equilibration makes. All keep a NaN. */
#pragma once

#include "core/dispatch.h"
#include "core/matrix.h"

/* sizes[i] := max(sizes[i], abs1(a[i - from]) weight), for i in [from, to). There are n sizes. */
void raise_sizes(const Scalar *a, Index from, Index to, Real weight, Real *sizes, Index n)
    KERNEL(raise_sizes);

/* x := 1 / x, or 1 / sqrt(x) */
void invert_reals(Real *x, Index n, bool takes_roots) KERNEL(invert_reals);

/* The largest of abs1(a[i]) weights[i]. NULL stands for weights of 1. */
Real largest_size(const Scalar *a, Index n, const Real *weights) KERNEL(largest_size);
