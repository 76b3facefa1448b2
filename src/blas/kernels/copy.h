#pragma once

#include "core/dispatch.h"
#include "core/matrix.h"

/* B := A, for any strides. The two do not overlap. */
void copy_block(const Operand *A, const Matrix *B) KERNEL(copy_block);

/* Cuts A into panels of `height` rows and stores them one after another, each column-major. */
void pack_panels(const Operand *A, Index height, Scalar *packed) KERNEL(pack_panels);
