/* The symmetric tridiagonal eigenproblem by divide and conquer. */
#pragma once

#include "core/matrix.h"

/* Replaces d by the eigenvalues, in no order, and the column-major Z by their vectors. Destroys e.
 * The matrix is finite, and at any scale. Returns 0, unless the QR iteration failed on a leaf. */
Index divide_and_conquer(Real *d, Real *e, RealMatrix Z) REAL_TYPED(divide_and_conquer);
