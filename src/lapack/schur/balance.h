/* Balancing. Outside the active rows and columns, the matrix is then triangular. */
#pragma once

#include "core/matrix.h"
#include "core/threads.h"

/* Permutes A to isolate eigenvalues (job P), scales the rest by powers of two (S), or both (B).
 * `record` gets the scales of the active range, and interchanges, from 1, outside it. */
Range balance(char job, Matrix A, Real *record) TYPED(balance);

/* Turns eigenvectors of the balanced matrix into those of the original. */
void undo_balance(char job, bool left, Range active, const Real *record, Matrix V)
    TYPED(undo_balance);
