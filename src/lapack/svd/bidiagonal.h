/* The SVD of a real bidiagonal matrix B = Q S P^T, with diagonal d and n - 1 elements e beside it.
 * d becomes the singular values in descending order. The result is 0, or else how many elements of
 * e did not reach zero, or n for a matrix that is not finite, which gives NaN throughout. */
#pragma once

#include "core/matrix.h"

/* Each is multiplied on the right, by Q, Q and P. Any of them may have no rows. */
typedef struct {
    Matrix left, more_left, right;
} SingularVectors;

/* Both of these find every value to high relative accuracy. */
Index bidiagonal_values(Index n, Real *d, Real *e) REAL_TYPED(bidiagonal_values);
Index bidiagonal_qr(bool is_upper, Index n, Real *d, Real *e, const SingularVectors *vectors)
    TYPED(bidiagonal_qr);

/* For an upper B with one more column, which holds e[n - 1]. Rotates that into the others, and V's
 * and W's n + 1 columns likewise. */
void absorb_extra_column(Index n, Real *d, Real *e, Matrix V, Matrix W) TYPED(absorb_extra_column);
