/* Copies between layouts, which is also how operands are packed. */
#include "blas/kernels/copy.h"

#include "blas/kernels/tile.h"

ALWAYS_INLINE void copy_run(const Scalar *from, Scalar *to, Index n, bool conjugate)
{
    Index i = 0;
    for (; i + LANES <= n; i += LANES) vstore(to + i, vconj_if(conjugate, vload(from + i)));
    if (i == n) return;
    Mask tail = first_lanes(n - i);
    vstore_masked(to + i, tail, vconj_if(conjugate, vload_masked(from + i, tail)));
}

static void copy_run_backwards(const Scalar *from, Scalar *to, Index n, bool conjugate)
{
    Index i = 0;
    for (; i + LANES <= n; i += LANES)
        vstore(to + i, vconj_if(conjugate, vreverse(vload(from - i - (LANES - 1)))));
    for (; i < n; i++) to[i] = conjugate_if(conjugate, from[-i]);
}

/* Reads `rows` contiguous rows and writes `cols` contiguous columns; both are at most LANES. */
ALWAYS_INLINE void transpose_square(const Scalar *from, Index from_stride, Scalar *to,
                                    Index to_stride, Index rows, Index cols, bool conjugate)
{
    Vec square[LANES];
    UNROLLED
    for (int i = 0; i < LANES; i++) {
        const Scalar *row = from + i * from_stride;
        square[i] = i >= rows       ? vzero()
                    : cols == LANES ? vload(row)
                                    : vload_masked(row, first_lanes(cols));
    }
    vtranspose(square);
    UNROLLED
    for (int j = 0; j < LANES; j++) {
        if (j >= cols) break;
        if (rows == LANES) vstore(to + j * to_stride, vconj_if(conjugate, square[j]));
        else vstore_masked(to + j * to_stride, first_lanes(rows), vconj_if(conjugate, square[j]));
    }
}

/* A's rows and B's columns are contiguous. The inner loop follows the longer side. */
static void copy_transposing(Operand A, Matrix B)
{
    Index rows = A.rows - A.rows % LANES, cols = A.cols - A.cols % LANES;
    bool across = A.cols >= A.rows;
    for (Index outer = 0; outer < (across ? rows : cols); outer += LANES)
        for (Index inner = 0; inner < (across ? cols : rows); inner += LANES) {
            Index i = across ? outer : inner, j = across ? inner : outer;
            transpose_square(A.data + i * A.row_stride + j, A.row_stride,
                             B.data + i + j * B.col_stride, B.col_stride, LANES, LANES,
                             A.conjugate);
        }
    for (Index i = 0; cols < A.cols && i < rows; i += LANES)
        transpose_square(&at(A, i, cols), A.row_stride, &at(B, i, cols), B.col_stride, LANES,
                         A.cols - cols, A.conjugate);
    for (Index j = 0; rows < A.rows && j < A.cols; j += LANES)
        transpose_square(&at(A, rows, j), A.row_stride, &at(B, rows, j), B.col_stride,
                         A.rows - rows, min(LANES, A.cols - j), A.conjugate);
}

void copy_block(const Operand *source, const Matrix *target)
{
    Operand A = *source;
    Matrix B = *target;
    bool has_runs_down = (B.row_stride == 1 || B.row_stride == -1) && B.rows > 1;
    if (!has_runs_down && B.cols > 1) A = transposed(A), B = transposed(B);
    if (B.row_stride < 0) A = rows_reversed(A), B = rows_reversed(B);
    if (A.col_stride == -1) A = columns_reversed(A), B = columns_reversed(B);

    if (B.row_stride == 1 && A.row_stride == 1) {
        for (Index j = 0; j < A.cols; j++)
            copy_run(&at(A, 0, j), &at(B, 0, j), A.rows, A.conjugate);
    } else if (B.row_stride == 1 && A.col_stride == 1) {
        copy_transposing(A, B);
    } else if (B.row_stride == 1 && A.row_stride == -1) {
        for (Index j = 0; j < A.cols; j++)
            copy_run_backwards(&at(A, 0, j), &at(B, 0, j), A.rows, A.conjugate);
    } else {
        for (Index j = 0; j < A.cols; j++)
            for (Index i = 0; i < A.rows; i++) at(B, i, j) = value_at(A, i, j);
    }
}

/* Contiguous columns are read a few at a time from top to bottom, as prefetchers like it. */
ALWAYS_INLINE void pack_whole_panels(Operand A, int height, Scalar *packed)
{
    enum { WIDTH = 8 };
    for (Index j = 0; j < A.cols; j += WIDTH)
        for (Index i = 0; i + height <= A.rows; i += height) {
            const Scalar *from = A.data + i + j * A.col_stride;
            Scalar *to = packed + i * A.cols + j * height;
            for (Index p = min(WIDTH, A.cols - j); p > 0; p--, from += A.col_stride, to += height) {
                UNROLLED
                for (int r = 0; r < height; r += CACHE_LINE / sizeof(Scalar))
                    __builtin_prefetch(from + r + WIDTH * A.col_stride, 0, 2);
                if (height % LANES) memcpy(to, from, height * sizeof(Scalar));
                else {
                    UNROLLED
                    for (int r = 0; r < height; r += LANES) vstore(to + r, vload(from + r));
                }
            }
        }
}

void pack_panels(const Operand *source, Index height, Scalar *packed)
{
    Operand A = *source;
    A.conjugate = false;
    Index done = A.row_stride == 1 ? A.rows - A.rows % height : 0;
    if (done && height == TILE_ROWS) pack_whole_panels(A, TILE_ROWS, packed);
    else if (done) pack_whole_panels(A, TILE_COLS, packed);
    for (Index i = done; i < A.rows; i += height) {
        Operand from = row_range(A, i, min(i + height, A.rows));
        Matrix to = column_major(packed + i * A.cols, from.rows, from.cols, height);
        copy_block(&from, &to);
    }
}
