/* Level 2 on a shaped matrix, a strip of columns at a time. Vectors that run along the columns are
 * contiguous; those with one element for each column have any stride. */
#pragma once

#include "blas/level2/level2.h"
#include "core/dispatch.h"

/* y += alpha A x and z += alpha A^T w, in one pass over A. Either y or z may be NULL. */
typedef struct {
    Scalar alpha;
    const Scalar *x, *w;
    Scalar *y, *z;
    Index x_step, z_step;
    bool conjugate_x, conjugate_for_y, conjugate_for_z; /* the last two are of A */
} Sweep;

/* x := M^-1 x, where M is the triangle or its transpose. */
typedef struct {
    bool transposes, is_unit;
} TriangleUse;

/* None of these takes a shaped matrix whose rows bend. */
void sweep_shaped(const Shaped *A, const Sweep *sweep) KERNEL(sweep_shaped);
void update_shaped(const Shaped *A, const OuterProducts *update) KERNEL(update_shaped);
void solve_run(const Shaped *T, TriangleUse use, Scalar *x) KERNEL(solve_run);
