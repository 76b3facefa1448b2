/* The eigenproblems A x = w B x, A B x = w x and B A x = w x, which are types 1, 2 and 3, for
 * Hermitian A and positive definite B. Both are given by their triangle `uplo`. */
#pragma once

#include "core/matrix.h"

/* Given B's Cholesky factor L: A := L^-1 A L^-H for type 1, and otherwise L^H A L. */
void reduce_pencil(Index type, char uplo, Matrix A, Operand factor) TYPED(reduce_pencil);

/* Given what B's factorization returned: 0; or, with NaN in w, n plus the position of a pivot that is
 * not positive and finite. */
Index pencil_failure(Index failed, Matrix factor, Real *w) TYPED(pencil_failure);

/* Factors B first, and returns its pencil_failure(). */
Index factor_and_reduce_pencil(Index type, char uplo, Matrix A, Matrix B, Real *w)
    TYPED(factor_and_reduce_pencil);

/* Turns eigenvectors of the reduced matrix into the pencil's. */
void recover_pencil_vectors(Index type, char uplo, Operand factor, Matrix Z)
    TYPED(recover_pencil_vectors);
