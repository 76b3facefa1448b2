#pragma once

#include "core/dispatch.h"
#include "core/matrix.h"

/* cholesky() on one thread, for a matrix that fits the cache. */
Index cholesky_leaf(const Matrix *A) KERNEL(cholesky_leaf);
