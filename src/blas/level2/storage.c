/* Copies between band, packed and dense storage. */
#include "blas/blas.h"
#include "blas/kernels/packed_copy.h"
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

void unpack_triangle(Shaped A, Matrix B)
{
    B = transposed_if(A.row_bend, B);
    A = shaped_transposed_if(A.row_bend, A);
    if (B.row_stride == 1) {
        kernel(unpack_columns)(A.above > 0, A.matrix.cols, A.matrix.data, B.data, B.col_stride);
        return;
    }
    for (Index j = 0; j < A.matrix.cols; j++) {
        Segment s = stored_column(&A, j, true);
        copy(s.values, row_range(column(B, j), s.from, s.to));
    }
}

void(pack_triangle)(Operand A, Shaped B)
{
    A = transposed_if(B.row_bend, A);
    B = shaped_transposed_if(B.row_bend, B);
    if (A.row_stride == 1 && !A.conjugate) {
        kernel(pack_columns)(B.above > 0, B.matrix.cols, A.data, A.col_stride,
                             writable(B.matrix).data);
        return;
    }
    for (Index j = 0; j < B.matrix.cols; j++) {
        Segment s = stored_column(&B, j, true);
        copy(row_range(column(A, j), s.from, s.to), writable(s.values));
    }
}
