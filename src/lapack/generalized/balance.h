/* Balancing of a pencil. Outside the active rows and columns it is then triangular. */
#pragma once

#include "lapack/schur/balance.h"

/* Permutes A and B to isolate eigenvalues (job P), scales the rest (S), does both (B) or neither (N).
 * The records get the scales of the active rows and columns, and interchanges, from 1, outside. */
Range balance_pencil(char job, Matrix A, Matrix B, Real *of_rows, Real *of_columns)
    TYPED(balance_pencil);

/* Turns vectors of the balanced pencil into those of the original: left ones with the record of the
 * rows, and right ones with that of the columns. */
static inline void undo_pencil_balance(char job, Range active, const Real *record, Matrix V)
{
    undo_balance(job, false, active, record, V);
}
