#pragma once

#include "core/dispatch.h"
#include "core/shaped.h"

/* r -= A x and sizes += |A| |x|, by abs1, in one pass over a square A. r is a column from
 * new_matrix(), so whole vectors can be stored to it. */
void subtract_product(const Shaped *A, const Scalar *x, Scalar *r, Real *sizes)
    KERNEL(subtract_product);
