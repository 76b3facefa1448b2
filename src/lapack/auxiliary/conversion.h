/* Work that mixes number types. */
#pragma once

#include "core/matrix.h"

/* Rounds a part of A into a column-major array. Gives up, with false, at an element too large. */
bool round_to_single(Part part, Operand A, SingleScalar *single, Index ld) TYPED(round_to_single);

/* C := A B, with real arithmetic only. A is not a conjugated view. */
void multiply_by_real_matrix(Operand A, RealMatrix B, Matrix C) TYPED(multiply_by_real_matrix);

/* A := A X, a few rows at a time. */
void multiply_in_place_by_real(Matrix A, RealMatrix X) TYPED(multiply_in_place_by_real);

/* Z := R. */
void copy_from_real(RealMatrix R, Matrix Z) TYPED(copy_from_real);
