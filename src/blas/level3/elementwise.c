/* Copying, filling and scaling the whole of a matrix, or a triangle of it. */
#include "blas/kernels/copy.h"
#include "blas/level3/level3.h"

#include <stdlib.h>

/* The elements of column j that belong to the part. */
#define column_part(part, A, j)                                                                    \
    row_range(column(A, j), (part) == LOWER ? min(j, (A).rows) : 0,                                \
              (part) == UPPER ? min((j) + 1, (A).rows) : (A).rows)

static bool runs_along_rows(Matrix A)
{
    return A.cols > 1 && (A.rows == 1 || labs(A.col_stride) < labs(A.row_stride));
}

void(copy_part)(Part part, Operand A, Matrix B)
{
    enum { STRIP = 8 };
    if (part == WHOLE) {
        kernel(copy_block)(&A, &B);
        return;
    }
    if (part == UPPER) A = transposed(A), B = transposed(B);
    for (Index j = 0; j < min(A.rows, A.cols); j += STRIP) {
        Index width = min(STRIP, A.cols - j), below = min(j + width, A.rows);
        for (Index p = j; p < j + width; p++)
            for (Index i = p; i < below; i++) at(B, i, p) = value_at(A, i, p);
        copy(block(A, below, j, A.rows - below, width), block(B, below, j, A.rows - below, width));
    }
}

void(expand_symmetric)(Symmetry symmetry, Operand A, Matrix B)
{
    if (A.rows <= 12) {
        for (Index j = 0; j < A.rows; j++)
            for (Index i = j; i < A.rows; i++) {
                Scalar a = value_at(A, i, j);
                at(B, j, i) = conjugate_if(symmetry == HERMITIAN, a), at(B, i, j) = a;
            }
    } else {
        copy_part(UPPER, mirrored(symmetry, A), B);
        copy_part(LOWER, A, B);
    }
    if (symmetry == HERMITIAN) make_diagonal_real(B);
}

void fill_part(Part part, Scalar value, Matrix A)
{
    if (runs_along_rows(A)) A = transposed(A), part = transposed_part(part);
    for (Index j = 0; j < A.cols; j++) {
        Matrix x = column_part(part, A, j);
        for (Index i = 0; i < x.rows; i++) element(x, i) = value;
    }
}

void scale_part(Part part, Scalar beta, Matrix A)
{
    if (beta == 0) fill_part(part, 0, A);
    if (beta == 0 || beta == 1) return;
    if (runs_along_rows(A)) A = transposed(A), part = transposed_part(part);
    for (Index j = 0; j < A.cols; j++) {
        Matrix x = column_part(part, A, j);
        for (Index i = 0; i < x.rows; i++)
            element(x, i) = im(beta) == 0 ? re(beta) * element(x, i) : mul(beta, element(x, i));
    }
}
