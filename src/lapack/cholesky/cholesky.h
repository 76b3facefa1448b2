#pragma once

#include "core/matrix.h"

/* A = L L^H, in the lower triangle. Returns 0, or the order of the first leading minor that is not
 * positive. For A = U^H U pass transposed(A): A^T = (U^T)(U^T)^H, so nothing is conjugated. */
Index cholesky(Matrix A) TYPED(cholesky);

/* B := (L L^H)^-1 B */
void cholesky_solve(Operand L, Matrix B) TYPED(cholesky_solve);
#define cholesky_solve(L, B) cholesky_solve(operand(L), B)
