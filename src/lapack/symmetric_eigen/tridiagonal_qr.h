/* The symmetric tridiagonal eigenproblem by the QL/QR iteration. T has the diagonal d and the
 * off-diagonal e, at any scale. On return d holds the eigenvalues in ascending order.
 *
 * Each returns 0; or n, with NaN for results, if T is not finite; or else how many elements of e
 * failed to reach zero, and then d and e hold a matrix that is similar to T. */
#pragma once

#include "core/matrix.h"

Index tridiagonal_eigenvalues(Index n, Real *d, Real *e) REAL_TYPED(tridiagonal_eigenvalues);

/* Also Z := Z times the eigenvectors. Z has n columns, and rows whose norms are about 1 at most. */
Index tridiagonal_qr(Index n, Real *d, Real *e, Matrix Z) TYPED(tridiagonal_qr);
