/* LU and Cholesky factorizations of band matrices. */
#pragma once

#include "core/band.h"

/* LU with partial pivoting, as gbtrf stores it: the multipliers are not moved by later exchanges.
 * The top A.below of A's upper diagonals are room for U, and are not read. Returns 0, or the
 * position, from 1, of the first zero on the diagonal of U. */
Index band_lu(Band A, Integers pivots) TYPED(band_lu);

/* B := op(A)^-1 B, given the result of band_lu(A). */
void band_lu_solve(char trans, BandOperand LU, Integers pivots, Matrix B) TYPED(band_lu_solve);

/* A = L L^H, for a lower band; for A = U^H U pass the transposed band. Returns 0, or the order of
 * the first leading minor that is not positive. */
Index band_cholesky(Band A) TYPED(band_cholesky);
