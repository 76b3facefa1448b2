/* Level 1 on contiguous vectors. */
#pragma once

#include "core/dispatch.h"

void axpy_run(Index n, Scalar alpha, const Scalar *x, bool conjugate, Scalar *y) KERNEL(axpy_run);
void axpby_run(Index n, Scalar alpha, const Scalar *x, Scalar beta, Scalar *y) KERNEL(axpby_run);
void scale_run(Index n, Scalar alpha, Scalar *x) KERNEL(scale_run);
void scale_run_by_real(Index n, Real alpha, Scalar *x) KERNEL(scale_run_by_real);
void clear_strided(Index n, Scalar *x, Index step) KERNEL(clear_strided);
void swap_runs(Index n, Scalar *x, Scalar *y) KERNEL(swap_runs);
void map_runs(Index n, Scalar *x, Scalar *y, Real xx, Scalar xy, Scalar yx, Real yy)
    KERNEL(map_runs);

/* x^T y, or x^H y. */
Scalar dot_runs(Index n, const Scalar *x, bool conjugate, const Scalar *y) KERNEL(dot_runs);
Real sum_run_squares(Index n, const Scalar *x) KERNEL(sum_run_squares);
Real sum_run_abs1(Index n, const Scalar *x) KERNEL(sum_run_abs1);

/* The first position of the largest abs1, passing over NaN. x[0] is not NaN. */
Index largest_in_run(Index n, const Scalar *x) KERNEL(largest_in_run);
