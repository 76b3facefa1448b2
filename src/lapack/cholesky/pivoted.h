#pragma once

#include "core/integers.h"
#include "core/matrix.h"

/* P^T A P = L L^H, in the lower triangle, until no pivot is left above `tolerance`; a negative one
 * stands for the rounding level. `order` gets A's rows in their new order, from 1. Returns the
 * number of columns of L. */
Index pivoted_cholesky(Matrix A, Integers order, Real tolerance) TYPED(pivoted_cholesky);
