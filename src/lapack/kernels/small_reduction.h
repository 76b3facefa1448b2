/* Reduction to tridiagonal form of a Hermitian matrix that fits in the cache, on a padded copy. */
#pragma once

#include "core/dispatch.h"
#include "core/matrix.h"

enum { PADDING_GRAIN = CACHE_LINE / sizeof(Scalar), SPARE_COLUMNS = 4 };

/* An n by n matrix whose columns end on a cache line, with room around it for the kernels. */
static inline Matrix new_padded_matrix(Scratch *scratch, Index n)
{
    Index order = round_up(n, PADDING_GRAIN), ld = (order / PADDING_GRAIN | 1) * PADDING_GRAIN;
    Scalar *data = take(scratch, Scalar, ld * (order + SPARE_COLUMNS));
    return column_major(data + (order - n) * (ld + 1), n, n, ld);
}

/* Fills the padded matrix from A's lower triangle. Returns the largest magnitude of a real or
 * imaginary part, or NaN unless all are finite. */
Real load_padded(const Operand *A, const Matrix *padded) KERNEL(load_padded);

/* Multiplies what load_padded() has written. */
void scale_padded(Real factor, const Matrix *padded) KERNEL(scale_padded);

/* As tridiagonalize(), for n >= 1 and elements whose squares cannot overflow. Below the diagonal it
 * leaves the reflectors, each with its leading 1. */
void reduce_padded(const Matrix *padded, Real *d, Real *e, Scalar *tau) KERNEL(reduce_padded);
