#pragma once

#include "core/dispatch.h"
#include "core/matrix.h"

enum { TRIANGULAR_LEAF_LIMIT = 192 };

/* B := alpha B U^-1, or else B := alpha B U, for an upper triangle of order at most
 * TRIANGULAR_LEAF_LIMIT. On one thread; the bits of a row of B do not depend on the other rows. */
void apply_triangle(bool solves, Scalar alpha, const Triangle *U, const Matrix *B)
    KERNEL(apply_triangle);
