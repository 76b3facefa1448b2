/* The reduction to bidiagonal form, for a matrix that fits in cache. */
#pragma once

#include "core/dispatch.h"
#include "core/matrix.h"

/* A = Q B P^H with B real and upper bidiagonal, for rows >= cols. Q is kept as after qr(A), and
 * conj(P) as after a QR factorization of right_reflectors(A). The last right weight is 0. */
typedef struct {
    Matrix A;
    Real *d, *e;
    Scalar *left_weights, *right_weights;
} Bidiagonalization;

/* A is column-major, with columns of whole cache lines. Zeros fill them up, and follow in
 * SPARE_COLUMNS more. `vectors` holds 4 such columns and 3 such rows, all zero. */
enum { SPARE_COLUMNS = 3 };
void bidiagonalize_padded(const Bidiagonalization *b, Scalar *vectors) KERNEL(bidiagonalize_padded);
