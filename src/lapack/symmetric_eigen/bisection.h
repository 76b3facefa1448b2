/* Selected eigenvalues of a finite symmetric tridiagonal matrix by bisection, and their vectors by
 * inverse iteration. The matrix has n >= 1, and may be at any scale. */
#pragma once

#include "lapack/symmetric_eigen/selection.h"

/* Eigenvalues by unreduced block, and ascending in each. The arrays have room for n. */
typedef struct {
    Index count, block_count;
    Real *values;
    Integers blocks; /* of each value, from 1 */
    Integers ends;   /* of each block: the row after its last */
} BlockSpectrum;

/* The same eigenvalues, by their places. */
Selection selection_by_place(Selection s, Index n, const Real *d, const Real *e)
    REAL_TYPED(selection_by_place);

void bisect(Selection s, Index n, const Real *d, const Real *e, BlockSpectrum *found)
    REAL_TYPED(bisect);

/* Fills the column-major Z. Returns how many of the values are not eigenvalues to working accuracy,
 * and lists them, from 1, in `failed`. */
Index inverse_iteration(const Real *d, const Real *e, const BlockSpectrum *spectrum, RealMatrix Z,
                        Integers failed) REAL_TYPED(inverse_iteration);

/* Whether the matrix is scaled diagonally dominant, so that its elements fix even its smallest
 * eigenvalues to high relative accuracy (Barlow and Demmel, SINUM 27, 1990). */
bool has_relative_accuracy(Index n, const Real *d, const Real *e) REAL_TYPED(has_relative_accuracy);
