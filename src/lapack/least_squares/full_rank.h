#pragma once

#include "core/matrix.h"

/* Solves A X = B, or A^H X = B, for an A of full rank: by least squares if there are more equations
 * than unknowns, and with least norm if there are fewer. B has max(rows, cols) rows. A is left with
 * its QR factorization, or its LQ if it is wide. Returns 0, or the position from 1 of a zero on the
 * triangle's diagonal. */
Index solve_full_rank(bool is_adjoint, const Matrix *A, const Matrix *B) TYPED(solve_full_rank);
