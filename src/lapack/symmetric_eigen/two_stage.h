/* Reduction to tridiagonal form by way of a band, for when Q is not wanted. The squares of the
 * elements must not overflow: see safe_scaling(). */
#pragma once

#include "core/matrix.h"

/* Of the Hermitian matrix in A's lower triangle, which is destroyed. One of A's strides is 1 or -1. */
void tridiagonalize_in_two_stages(Matrix A, Real *d, Real *e) TYPED(tridiagonalize_in_two_stages);

/* The first stage, for a row stride of 1 or -1. Leaves the band in A, and returns its width. */
Index reduce_to_band(Matrix A) TYPED(reduce_to_band);

/* The second stage. Reads A's diagonal and `width` subdiagonals, at most as many as the first leaves. */
void tridiagonalize_narrow_band(Operand A, Index width, Real *d, Real *e)
    TYPED(tridiagonalize_narrow_band);
