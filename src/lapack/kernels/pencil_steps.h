/* The steps that the reduction of a pencil and the QZ iteration take near the diagonal. Both record
 * the turns of the rows in `left` and those of the columns in `right`. */
#pragma once

#include "lapack/kernels/turns.h"

/* The rows that a bulge spans: it carries two real shifts, or a complex one. */
enum { BULGE_ORDER = IS_COMPLEX ? 2 : 3 };

/* A and B end where the active block does. Only rows from `first_row` and columns before `last_column` change. */
typedef struct {
    Matrix A, B;
    Index first_row, last_column;
} Stage;

/* Moves a bulge along the runs' positions. If `start` is given, the first step brings the bulge in
 * by turning that vector onto the first axis. */
void chase_pencil_bulge(const Stage *stage, const Scalar *start, const Run *left, const Run *right)
    KERNEL(chase_pencil_bulge);

/* Turns the runs' elements of the column x upwards into the first, and keeps B triangular. Only the
 * runs' diagonal block of B changes. */
void fold_pencil_column(const Matrix *x, const Matrix *B, const Run *left, const Run *right)
    KERNEL(fold_pencil_column);
