#pragma once

#include "core/dispatch.h"
#include "core/matrix.h"

/* C := alpha A B + beta C, on one part of C. No dimension is 0, and alpha is not. */
typedef struct {
    Operand a, b;
    Matrix c;
    Scalar alpha, beta;
    Part part;
    Index diagonal; /* i - j on the edge of a triangular part */
} Product;

/* On one thread. An element's bits do not depend on which block of C it is computed with.
 * Fastest when C's columns are contiguous. */
void multiply_tiles(const Product *product) KERNEL(multiply_tiles);

/* Cuts of C on multiples of these waste no lanes, on any instruction set. */
enum { ROW_GRAIN = CACHE_LINE / sizeof(Scalar), COLUMN_GRAIN = 8 };
