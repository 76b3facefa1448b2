#pragma once

#include "core/dispatch.h"
#include "core/matrix.h"

/* B := A, for any strides. The two do not overlap. */
void copy_block(const Operand *A, const Matrix *B) KERNEL(copy_block);

/* Cuts A into panels of `height` rows, which is one side of the register tile, and stores them one
 * after another, each column-major. Conjugating is left to the tile. */
void pack_panels(const Operand *A, Index height, Scalar *packed) KERNEL(pack_panels);

#if defined(KERNEL_ISA)
/* Copies A to column-major room, filling the last vector of each column with zeros. Whole vectors
 * are stored, so that loads which follow at once need not wait. */
void copy_padded(const Matrix *A, Scalar *room, Index stride) KERNEL(copy_padded);

/* The same for the lower triangle of a square, with zeros above it as far as its vectors reach;
 * and the way back. */
void copy_lower_padded(const Matrix *A, Scalar *room, Index stride) KERNEL(copy_lower_padded);
void copy_lower_back(const Scalar *room, Index stride, const Matrix *A) KERNEL(copy_lower_back);
#endif
