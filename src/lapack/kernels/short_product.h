/* Products in place with a square matrix of very low order. */
#pragma once

#include "core/dispatch.h"
#include "core/matrix.h"

enum { LONGEST_SHORT = IS_COMPLEX ? 2 : 4 };

/* X := X U, for U of order 2 to LONGEST_SHORT. A row's bits do not depend on the other rows. */
void multiply_short(const Matrix *X, const Operand *U) KERNEL(multiply_short);
