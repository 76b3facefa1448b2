/* Level 2 element by element, for matrices and bands whose lines are too short to repay vectors.
 * The operations are those of level2.h, for any strides. */
#pragma once

#include "blas/level2/level2.h"

/* The products add to y. */
void multiply_short_lines(Scalar alpha, const Shaped *A, Strided x, Strided y)
    TYPED(multiply_short_lines);
void multiply_short_mirrored(Symmetry symmetry, Scalar alpha, const Shaped *A, Strided x, Strided y)
    TYPED(multiply_short_mirrored);
void apply_short_triangle(const Shaped *T, bool solves, Strided x) TYPED(apply_short_triangle);

/* A's rows do not bend. */
void update_short_lines(const Shaped *A, const OuterProducts *p) TYPED(update_short_lines);

/* Whether no row has more than so many elements. */
static inline bool has_rows_within(const Shaped *A, Index length)
{
    return min(A->matrix.cols, A->below + A->above + 1) <= tuned(length, 3);
}
