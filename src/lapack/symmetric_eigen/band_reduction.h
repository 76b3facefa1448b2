/* Reductions of Hermitian band matrices, in scratch of a few times the band. A band that is passed
 * as "stored" is either triangle. A Q or X that is not wanted has no rows. */
#pragma once

#include "blas/blas.h"
#include "core/band.h"

/* The lower triangle, with no more diagonals than its order allows. */
static inline BandOperand lower_half(BandOperand stored)
{
    Operand A = stored.above > 0 ? adjoint(stored.matrix) : stored.matrix;
    return operand_band(A, clamp(A.rows - 1, 0, stored.below + stored.above), 0);
}
#define lower_half(stored) lower_half(band_operand(stored))

/* A copy of a lower band, with a real diagonal, and beneath it `room` more diagonals of zeros. */
Band widened_band(Scratch *scratch, BandOperand L, Index room) TYPED(widened_band);

/* L := H^H L H and Q := Q H, for the reflector that leaves zeros in rows (top, end) of column j < top.
 * Those rows are zero before column j, and columns [top, end) are zero from row end + L.below on.
 * L's storage has room for what fills in. */
void annihilate_in_band(Band L, Index j, Index top, Index end, Matrix Q) TYPED(annihilate_in_band);

/* L = H T H^H, where T has the real diagonal d and off-diagonal e; Q := Q H. */
void tridiagonalize_band(BandOperand L, Real *d, Real *e, Matrix Q) TYPED(tridiagonalize_band);

/* Reduces the Hermitian matrix in A's lower triangle to `width` >= 1 subdiagonals. Leaves the
 * reflectors beneath them, and their n - width factors in tau. */
void reduce_to_width(Matrix A, Index width, Scalar *tau) TYPED(reduce_to_width);

/* B = S^H S, as pbstf stores it. Returns 0, or the position of a pivot that is not positive. */
Index split_cholesky(Band stored) TYPED(split_cholesky);

/* A := X^H A X, which is as narrow as A, for an X with X^H B X = I. `factor` is B's split Cholesky
 * factor, and is no wider than A. */
void reduce_band_pencil(Band stored, BandOperand factor, Matrix X) TYPED(reduce_band_pencil);
