/* A residual and the sizes of its terms, a line of the matrix at a time. */
#pragma once

#include "core/dispatch.h"
#include "core/matrix.h"

/* r -= a x, and sizes += |a| |x|, for a column a. A size is kept as the sum of a Scalar's parts. */
void subtract_column(const Operand *a, Scalar x, Scalar *r, Scalar *sizes) KERNEL(subtract_column);

/* The same for a row a, given upright. */
void subtract_row(const Operand *a, const Scalar *x, Scalar *r, Scalar *size) KERNEL(subtract_row);
