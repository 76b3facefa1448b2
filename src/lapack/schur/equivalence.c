#include "lapack/schur/equivalence.h"

/* Of a matrix with so many diagonals below the main one; the others are not read. */
ALWAYS_INLINE void extract(Matrix X, Index k, Index below, Matrix local)
{
    for (Index j = 0; j < local.rows; j++)
        for (Index i = 0; i < local.rows; i++)
            at(local, i, j) = i <= j + below ? at(X, k + i, k + j) : 0;
}

ALWAYS_INLINE void start_transformation(Matrix U)
{
    for (Index j = 0; j < U.rows; j++)
        for (Index i = 0; i < U.rows; i++) at(U, i, j) = i == j;
}

void extract_block(const Pencil *p, Index k, const Pencil *local)
{
    extract(p->A, k, !IS_COMPLEX, local->A);
    extract(p->B, k, 0, local->B);
    start_transformation(local->Q);
    start_transformation(local->Z);
}

ALWAYS_INLINE void restore(Matrix X, Index k, Index below, Matrix local, Matrix U, Matrix V,
                           bool whole)
{
    Index n = local.rows;
    for (Index j = 0; j < n; j++)
        for (Index i = 0; i < min(n, j + below + 1); i++) at(X, k + i, k + j) = at(local, i, j);
    if (!whole) return;
    multiply_in_place(transposed(block(X, k, k + n, n, X.cols - k - n)), conjugated(U));
    multiply_in_place(block(X, 0, k, k, n), V);
}

void restore_block(const Pencil *p, Index k, const Pencil *local, bool whole)
{
    Matrix V = local->Z, U = local->Q.rows ? local->Q : V;
    restore(p->A, k, !IS_COMPLEX, local->A, U, V, whole);
    if (p->B.rows) restore(p->B, k, 0, local->B, U, V, whole);
    multiply_in_place(column_range(p->Q, k, k + U.cols), U);
    multiply_in_place(column_range(p->Z, k, k + V.cols), V);
}
