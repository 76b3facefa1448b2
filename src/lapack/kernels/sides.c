#include "lapack/kernels/sides.h"

#include "lapack/kernels/lines.h"

void gather_sides(const Matrix *sides, Vec *rows)
{
    const Matrix B = *sides;
    if (!is_unit_stride(B.row_stride)) {
        for (Index i = 0; i < B.rows; i++) {
            rows[i] = vzero();
            copy_line(B.cols, &at(B, i, 0), B.col_stride, (Scalar *)(rows + i), 1);
        }
        return;
    }
    for (Index i = 0; i < B.rows; i += LANES) {
        Index count = min(LANES, B.rows - i);
        Vec square[LANES];
        UNROLLED
        for (int j = 0; j < LANES; j++)
            square[j] = j < B.cols ? load_line_start(&at(B, i, j), B.row_stride, count) : vzero();
        vtranspose(square);
        UNROLLED
        for (int k = 0; k < LANES; k++) rows[i + k] = square[k];
    }
}

void scatter_sides(const Vec *rows, const Matrix *sides)
{
    const Matrix B = *sides;
    if (!is_unit_stride(B.row_stride)) {
        for (Index i = 0; i < B.rows; i++)
            copy_line(B.cols, (const Scalar *)(rows + i), 1, &at(B, i, 0), B.col_stride);
        return;
    }
    for (Index i = 0; i < B.rows; i += LANES) {
        Index count = min(LANES, B.rows - i);
        Vec square[LANES];
        UNROLLED
        for (int k = 0; k < LANES; k++) square[k] = rows[i + k];
        vtranspose(square);
        UNROLLED
        for (int j = 0; j < LANES; j++)
            if (j < B.cols) store_line_start(&at(B, i, j), B.row_stride, count, square[j]);
    }
}
