/* The passes over a contiguous line that equilibration makes. Both keep a NaN. */
#pragma once

#include "core/dispatch.h"
#include "core/matrix.h"

/* sizes[i] := max(sizes[i], abs1(a[i]) weight) */
void raise_sizes(const Scalar *a, Index n, Real weight, Real *sizes) KERNEL(raise_sizes);

/* The largest of abs1(a[i]) weights[i]. NULL stands for weights of 1. */
Real largest_size(const Scalar *a, Index n, const Real *weights) KERNEL(largest_size);
