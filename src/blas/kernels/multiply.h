#pragma once

#include "blas/kernels/product.h"
#include "core/dispatch.h"

/* On one thread. No dimension is 0, and alpha is not.
 * An element's bits do not depend on which block of C it is computed with.
 * Fastest when C's columns are contiguous. */
void multiply_tiles(const MatrixProduct *product) KERNEL(multiply_tiles);

/* Cuts of C on multiples of these waste no lanes, on any instruction set. */
enum { ROW_GRAIN = CACHE_LINE / sizeof(Scalar), COLUMN_GRAIN = 8 };
