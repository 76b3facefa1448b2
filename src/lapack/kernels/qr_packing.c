/* Moving columns into panels and back. */
#include "blas/kernels/copy.h"
#include "lapack/kernels/qr_panels.h"

ALWAYS_INLINE void pack_square(const Scalar *a, Index stride, Index rows, Index cols,
                               bool conjugate, Scalar *panel)
{
    Vec square[LANES];
    UNROLLED
    for (int j = 0; j < LANES; j++, a += stride) {
        square[j] = j >= cols       ? vzero()
                    : rows == LANES ? vload(a)
                                    : vload_masked(a, first_lanes(rows));
    }
    vtranspose(square);
    UNROLLED
    for (int i = 0; i < LANES; i++) vstore(panel + i * LANES, vconj_if(conjugate, square[i]));
}

ALWAYS_INLINE void unpack_square(const Scalar *panel, Scalar *a, Index stride, Index rows,
                                 Index cols)
{
    Vec square[LANES];
    UNROLLED
    for (int i = 0; i < LANES; i++) square[i] = vload(panel + i * LANES);
    vtranspose(square);
    UNROLLED
    for (int j = 0; j < LANES; j++, a += stride) {
        if (j >= cols) break;
        if (rows == LANES) vstore(a, square[j]);
        else vstore_masked(a, first_lanes(rows), square[j]);
    }
}

enum { ROWS_AHEAD = 16 };

void pack_panel(const Operand *A, const Operand *B, Scalar *panel)
{
    Index rows = A->rows, cols = A->cols, down = A->row_stride, across = A->col_stride, i = 0;
    const Scalar *a = A->data;
    bool conjugate = A->conjugate;
    if (cols == 0) {
        for (; i < rows; i++) vstore(panel + i * LANES, vzero());
    } else if (down == 1) {
        for (; cols == LANES && i + LANES <= rows; i += LANES)
            pack_square(a + i, across, LANES, LANES, conjugate, panel + i * LANES);
        for (; i < rows; i += LANES)
            pack_square(a + i, across, min(LANES, rows - i), cols, conjugate, panel + i * LANES);
    } else if (across == 1) {
        for (; i < rows; i++, a += down) {
            __builtin_prefetch(a + ROWS_AHEAD * down + LANES - 1);
            vstore(panel + i * LANES, vconj_if(conjugate, vload_masked(a, first_lanes(cols))));
        }
    } else {
        for (; cols < LANES && i < rows; i++) vstore(panel + i * LANES, vzero());
        copy_block(A, &(Matrix){panel, rows, cols, LANES, 1});
    }

    for (Index j = 0; B && j < B->cols; j++) {
        Operand x = column(*B, j);
        for (i = 0; i < rows; i++) panel[i * LANES + cols + j] = value_at(x, i, 0);
    }
}

void unpack_panel(const Scalar *panel, const Matrix *A, const Matrix *B)
{
    Index rows = A->rows, cols = A->cols, down = A->row_stride, across = A->col_stride, i = 0;
    for (Index j = 0; B && j < B->cols; j++) {
        Matrix x = column(*B, j);
        for (Index p = 0; p < rows; p++) element(x, p) = panel[p * LANES + cols + j];
    }

    Scalar *a = A->data;
    if (cols == 0) return;
    if (down == 1) {
        for (; cols == LANES && i + LANES <= rows; i += LANES)
            unpack_square(panel + i * LANES, a + i, across, LANES, LANES);
        for (; i < rows; i += LANES)
            unpack_square(panel + i * LANES, a + i, across, min(LANES, rows - i), cols);
    } else if (across == 1) {
        for (; i < rows; i++, a += down) {
            __builtin_prefetch(a + ROWS_AHEAD * down + LANES - 1, 1);
            if (cols == LANES) vstore(a, vload(panel + i * LANES));
            else vstore_masked(a, first_lanes(cols), vload(panel + i * LANES));
        }
    } else {
        copy_block(&(Operand){panel, rows, cols, LANES, 1, false}, A);
    }
}
