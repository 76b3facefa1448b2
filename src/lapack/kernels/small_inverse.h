/* Inverses and products of matrices that fit in the cache. One stride of each is 1 or -1. */
#pragma once

#include "core/dispatch.h"
#include "core/integers.h"
#include "core/matrix.h"

static inline bool is_small_inverse(Index n) { return n <= tuned(IS_COMPLEX ? 120 : 200, 13); }

/* U := U^-1, and LU factors := the inverse. They decline, and change nothing, if a pivot has no safe
 * reciprocal. */
bool invert_small_upper(const Matrix *U, bool is_unit) KERNEL(invert_small_upper);
bool invert_small_lu(const Matrix *A, Integers pivots) KERNEL(invert_small_lu);

/* As multiply_by_own_adjoint(). */
void multiply_small_by_adjoint(const Matrix *U) KERNEL(multiply_small_by_adjoint);
