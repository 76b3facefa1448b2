/* The dense Hermitian eigenproblem. A holds the matrix in its triangle `uplo`, which is destroyed.
 * Eigenvalues ascend. For input that is not finite the results are NaN, and what is returned is not 0. */
#pragma once

#include "core/matrix.h"
#include "lapack/symmetric_eigen/selection.h"

/* By the QL/QR iteration. With vectors, they replace all of A. Returns how many off-diagonal elements
 * did not converge. */
Index hermitian_eigen(bool wants_vectors, char uplo, Matrix A, Real *w) TYPED(hermitian_eigen);

/* The same, but faster, in O(n^2) scratch. */
Index hermitian_divide(bool wants_vectors, char uplo, Matrix A, Real *w) TYPED(hermitian_divide);

/* With results as tridiagonal_selected() gives them. */
Index hermitian_selected(Selection s, char uplo, Matrix A, Index *m, Real *w, Matrix Z)
    TYPED(hermitian_selected);
