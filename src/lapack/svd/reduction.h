/* Reductions to real bidiagonal form. A wide matrix is reduced through its transposed view. */
#pragma once

#include "core/band.h"
#include "lapack/kernels/small_bidiagonal.h"

/* Of a matrix, or of its first columns, that is not empty. */
#define right_reflectors(A) transposed(block(A, 0, 1, (A).cols - 1, (A).cols - 1))

static inline Bidiagonalization new_bidiagonalization(Scratch *scratch, Matrix A, Real *d)
{
    Scalar *weights = take(scratch, Scalar, 2 * A.cols);
    return (Bidiagonalization){A, d, take(scratch, Real, A.cols), weights, weights + A.cols};
}

/* For an A that scaling_for_squaring() would leave alone. B is left in d and e only. */
void bidiagonalize(const Bidiagonalization *b) TYPED(bidiagonalize);

/* Reduces as many rows and columns as X has columns, and leaves the reflectors' ones in A. With V
 * and W^T for those columns and rows, the rest of A still lacks the update -(V Y^T + X W^T).
 * `is_in_range` says that A is scaled as above. */
void bidiagonalize_panel(const Bidiagonalization *b, Matrix X, Matrix Y, bool is_in_range)
    TYPED(bidiagonalize_panel);

/* Replaces the square A by diag(1, Q), for Q's reflectors below A's subdiagonal. */
void form_bordered_q(Matrix A, Operand tau) TYPED(form_bordered_q);
#define form_bordered_q(A, tau) form_bordered_q(A, operand(tau))

/* A = Q B P^H with B upper bidiagonal, whatever A's shape. Q := Q times that Q, PT := P^H PT and
 * C := Q^H C; each may be empty. */
void bidiagonalize_band(BandOperand A, Real *d, Real *e, Matrix Q, Matrix PT, Matrix C)
    TYPED(bidiagonalize_band);
