/* Reduction to Hessenberg form. It works on the `active` rows and columns, outside which the matrix
 * is already triangular. */
#pragma once

#include "core/matrix.h"
#include "core/threads.h"

/* A = Q H Q^H, with Q's reflectors left below the subdiagonal and their weights in tau's active
 * elements but the last. The first also forms Q, unless that has no rows. */
void reduce_and_form_q(Matrix A, Range active, Scalar *tau, Matrix Q) TYPED(reduce_and_form_q);

static inline void reduce_to_hessenberg(Matrix A, Range active, Scalar *tau)
{
    reduce_and_form_q(A, active, tau, row_range(A, 0, 0));
}

/* Reduces A's first T.cols columns below row k, where column 1 matches row k. Gives the factor T of
 * the reflectors I - V T V^H, V in full with A.rows - k rows, and Y = A V T. */
void reduce_hessenberg_panel(Matrix A, Index k, Scalar *tau, Matrix V, Matrix T, Matrix Y)
    TYPED(reduce_hessenberg_panel);

/* Q may be A itself. */
void form_hessenberg_q(Matrix A, Range active, const Scalar *tau, Matrix Q)
    TYPED(form_hessenberg_q);

static inline Matrix diagonal_block(Matrix A, Index from, Index to)
{
    return block(A, from, from, to - from, to - from);
}

/* Zeroes so many diagonals below the subdiagonal. */
static inline void clear_below_subdiagonal(Matrix A, Index diagonals)
{
    for (Index j = 0; j < A.cols; j++)
        for (Index i = j + 2; i < min(A.rows, j + 2 + diagonals); i++) at(A, i, j) = 0;
}

static inline void clear_below_diagonal(Matrix A)
{
    for (Index j = 0; j < A.cols; j++)
        for (Index i = j + 1; i < A.rows; i++) at(A, i, j) = 0;
}
