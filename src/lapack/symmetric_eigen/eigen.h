#pragma once

#include "core/matrix.h"

/* The eigenvalues, ascending, of the Hermitian matrix whose triangle `uplo` A holds. That triangle is
 * destroyed; with vectors, they replace all of A. Returns 0, or how many off-diagonal elements did not
 * converge. For input that is not finite the results are NaN and that count is not 0. */
Index hermitian_eigen(bool wants_vectors, char uplo, Matrix A, Real *w) TYPED(hermitian_eigen);
