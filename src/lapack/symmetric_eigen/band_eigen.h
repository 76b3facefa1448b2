/* The Hermitian band eigenproblem, for a lower band. Results and failures are as in tridiagonal_eigen.h.
 * Without vectors, the scratch is a few times the band. */
#pragma once

#include "core/band.h"
#include "core/matrix.h"
#include "lapack/symmetric_eigen/selection.h"

/* Z := Z times the eigenvectors, by divide and conquer or by the QL/QR iteration. */
Index band_eigen(bool divides, BandOperand L, Real *w, Matrix Z) TYPED(band_eigen);

/* Q := Q times the reduction to tridiagonal form, and Z := that times the tridiagonal's vectors. */
Index band_selected(Selection s, BandOperand L, Matrix Q, Index *m, Real *w, Matrix Z)
    TYPED(band_selected);

/* Splits B and reduces A, as in band_reduction.h. Returns the pencil_failure(). */
Index factor_and_reduce_band_pencil(Band A, Band B, Real *w, Matrix X)
    TYPED(factor_and_reduce_band_pencil);

/* tridiagonalize_band(), by the fastest way. Input that is not finite gives NaN in d. */
void band_to_tridiagonal(BandOperand L, Real *d, Real *e, Matrix Q) TYPED(band_to_tridiagonal);
