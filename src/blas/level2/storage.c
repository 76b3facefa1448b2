/* Copies between band, packed and dense storage. */
#include "blas/kernels/packed_copy.h"
#include "blas/blas.h"
#include "core/band.h"
#include "core/packed.h"

void(copy_band)(BandOperand A, Matrix B)
{
    /* The columns that lie wholly within the band go at once. */
    Index from = clamp(B.rows - 1 - A.below, 0, B.cols), to = clamp(A.above + 1, from, B.cols);
    if (from < to) copy(column_range(A.matrix, from, to), column_range(B, from, to));

    Band target = band_of(B, A.below, A.above);
    for (Index j = 0; j < B.cols; j++) {
        if (j >= from && j < to) continue;
        if (A.matrix.conjugate) copy(band_column(A, j), band_column(target, j));
        else copy_vector(band_column(A, j), band_column(target, j));
    }
}

void(unpack_band)(BandOperand A, Matrix B)
{
    fill(0, B);
    copy_band(A, B);
}

/* Column j of a triangle that is stored by columns, and the same elements of a dense matrix. */
#define dense_line(P, A, j)                                                                        \
    row_range(column(A, j), (P).is_upper ? 0 : (j), (P).is_upper ? (j) + 1 : (P).n)

static Matrix packed_line(Packed A, Index j)
{
    return vector(&packed_at(A, A.is_upper ? 0 : j, j), A.is_upper ? j + 1 : A.n - j);
}

void unpack_triangle(Packed A, Matrix B)
{
    B = transposed_if(A.by_rows, B);
    A = packed_transposed_if(A.by_rows, A);
    if (B.row_stride == 1) kernel(unpack_columns)(A.is_upper, A.n, A.data, B.data, B.col_stride);
    else
        for (Index j = 0; j < A.n; j++) copy(packed_line(A, j), dense_line(A, B, j));
}

void(pack_triangle)(Operand A, Packed B)
{
    A = transposed_if(B.by_rows, A);
    B = packed_transposed_if(B.by_rows, B);
    if (A.row_stride == 1 && !A.conjugate)
        kernel(pack_columns)(B.is_upper, B.n, A.data, A.col_stride, B.data);
    else
        for (Index j = 0; j < B.n; j++) copy(dense_line(B, A, j), packed_line(B, j));
}
