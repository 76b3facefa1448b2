#pragma once

#include "lapack/symmetric_eigen/bisection.h"

/* The vectors for given eigenvalues of a finite tridiagonal matrix, at any scale, into the column-major
 * Z. Returns how many are not eigenvalues to working accuracy, and lists them, from 1, in `failed`. */
Index inverse_iteration(const Real *d, const Real *e, const BlockSpectrum *spectrum, RealMatrix Z,
                        Integers failed) REAL_TYPED(inverse_iteration);

/* The same for ascending values of one block, in a matrix whose largest element is `size`. */
void inverse_iteration_in_block(const Real *d, const Real *e, const Real *values, Real size,
                                RealMatrix Z, bool *converged)
    REAL_TYPED(inverse_iteration_in_block);

/* The norm of T x - value x, over a size of about T's norm. */
Real tridiagonal_residual(const Real *d, const Real *e, Real value, Real size, RealMatrix x)
    REAL_TYPED(tridiagonal_residual);
