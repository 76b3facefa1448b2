/* The generalized SVD, U^H A Q = D1 [0 R] and V^H B Q = D2 [0 R], in the form of Paige and Saunders
 * (SINUM 18, 1981). */
#pragma once

#include "core/matrix.h"

/* U, V and Q have no rows if they are not wanted. l is the rank of B, and k + l that of the pair. */
typedef struct {
    Matrix A, B, U, V, Q;
    Index k, l;
} MatrixPair;

/* The contract of ggsvp3: makes both triangular, forms U, V and Q, and finds k and l. */
void triangularize_pair(MatrixPair *pair, Real tolerance_a, Real tolerance_b)
    TYPED(triangularize_pair);

/* The contract of tgsja: finishes the decomposition, and multiplies U, V and Q. Returns 0, or 1 if
 * the triangles are not finite or the iteration failed. */
Index decompose_triangular_pair(const MatrixPair *pair, Real *alpha, Real *beta)
    TYPED(decompose_triangular_pair);

/* Both, with tolerances at the level of rounding. */
Index generalized_svd(MatrixPair *pair, Real *alpha, Real *beta) TYPED(generalized_svd);
