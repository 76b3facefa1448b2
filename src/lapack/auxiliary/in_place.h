/* A product that overwrites one of its factors. */
#pragma once

#include "lapack/kernels/short_product.h"

void multiply_through_copy(Matrix X, Operand U) TYPED(multiply_through_copy);

/* X := X U, for a square U. */
ALWAYS_INLINE void multiply_in_place(Matrix X, Operand U)
{
    if (X.rows == 0) return;
    if (U.rows >= 2 && U.rows <= LONGEST_SHORT) kernel(multiply_short)(&X, &U);
    else multiply_through_copy(X, U);
}
#define multiply_in_place(X, U) multiply_in_place(X, operand(U))
