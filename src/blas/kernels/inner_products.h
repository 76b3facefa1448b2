#pragma once

#include "core/dispatch.h"
#include "core/matrix.h"

/* C := A B, where A's rows and B's columns are contiguous. On one thread. */
void inner_products(const Operand *A, const Operand *B, const Matrix *C) KERNEL(inner_products);
