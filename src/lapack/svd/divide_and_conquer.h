/* Gu and Eisenstat, "A divide-and-conquer algorithm for the bidiagonal SVD", 1995. The upper
 * bidiagonal B = U S V^T has U's order of rows, and V's of columns, which may be one more. U and V
 * have a row stride of 1. */
#pragma once

#include "core/matrix.h"
#include "core/settings.h"

/* Up to this order QR iteration does all the work, so the values have high relative accuracy. */
static inline Index largest_bidiagonal_leaf(void) { return tuned(20, 3); }

/* d becomes the singular values, in descending order. The result is as for bidiagonal_qr(). */
Index divide_bidiagonal(Real *d, Real *e, RealMatrix U, RealMatrix V) REAL_TYPED(divide_bidiagonal);

/* Given the SVDs of the rows above and below `row` in the diagonal blocks of U and V, with zeros
 * elsewhere, and that row's two elements, gives the SVD of the whole, unsorted. */
void join_bidiagonal_halves(Index row, Real *d, Real alpha, Real beta, RealMatrix U, RealMatrix V)
    REAL_TYPED(join_bidiagonal_halves);
