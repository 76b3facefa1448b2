#pragma once

#include "core/dispatch.h"
#include "core/matrix.h"

/* The largest modulus in a part of a column-major matrix, or NaN if it holds one. Complex numbers
 * are compared by their squares: the answer is -1 if those are out of range. */
Real largest_in_part(Part part, const Scalar *a, Index rows, Index cols, Index ld)
    KERNEL(largest_in_part);

/* The sum of the moduli of x. Unless `sums` is NULL, each is also added to its element of that. */
Real add_moduli(const Scalar *x, Index n, Real *sums) KERNEL(add_moduli);
