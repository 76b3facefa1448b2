#pragma once

#include "core/integers.h"
#include "core/matrix.h"

/* P A = L U, with partial pivoting. Row i was exchanged with row pivots[i] - 1. Returns 0, or the
 * position, from 1, of the first zero on the diagonal of U. */
Index lu(Matrix A, Integers pivots) TYPED(lu);

/* B := op(A)^-1 B, given the result of lu(A). */
void lu_solve(char trans, Operand LU, Integers pivots, Matrix B) TYPED(lu_solve);
#define lu_solve(trans, LU, pivots, B) lu_solve(trans, operand(LU), pivots, B)

/* lu(A) and then, unless A is singular, B := A^-1 B. */
Index lu_and_solve(Matrix A, Integers pivots, Matrix B) TYPED(lu_and_solve);

/* Exchanges row i with row pivots[i] - 1, for each i in [from, to). */
void swap_rows(Matrix A, Integers pivots, Index from, Index to, bool backwards) TYPED(swap_rows);
