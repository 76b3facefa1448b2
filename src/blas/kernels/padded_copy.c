/* Copies between a caller's matrix and the aligned, padded room in which a small kernel works. */
#include "blas/kernels/copy.h"
#include "blas/kernels/simd.h"

/* Up to LANES rows of A, whose rows are contiguous, from column j on. */
ALWAYS_INLINE void pad_square(Matrix A, Index i, Index j, Index rows, Index cols, bool on_diagonal,
                              Scalar *room, Index stride)
{
    Vec square[LANES];
    const Scalar *row = A.data + i * A.row_stride + j;
    UNROLLED
    for (int r = 0; r < LANES; r++, row += A.row_stride) {
        if (r >= rows) square[r] = vzero();
        else if (on_diagonal || cols < LANES)
            square[r] = vload_masked(row, first_lanes(on_diagonal ? r + 1 : cols));
        else square[r] = vload(row);
    }
    vtranspose(square);
    UNROLLED
    for (int c = 0; c < LANES; c++) {
        if (c < cols) vstore(room + i + (j + c) * stride, square[c]);
    }
}

ALWAYS_INLINE void pad(Matrix A, bool is_lower, Scalar *room, Index stride)
{
    if (A.row_stride == 1) {
        Index last = (A.rows - 1) & -(Index)LANES;
        Mask tail = first_lanes(A.rows - last);
        for (Index j = 0; j < A.cols; j++, room += stride, A.data += A.col_stride) {
            Index i = is_lower ? j & -(Index)LANES : 0;
            Mask kept = reals_between(is_lower ? (j - i) * REALS_PER_SCALAR : 0, REAL_LANES);
            for (; i < last; i += LANES, kept = first_lanes(LANES))
                vstore(room + i, is_lower ? vload_masked(A.data + i, kept) : vload(A.data + i));
            vstore(room + i, vload_masked(A.data + i, kept & tail));
        }
    } else if (A.col_stride == 1) {
        for (Index i = 0; i < A.rows; i += LANES) {
            Index rows = min(LANES, A.rows - i), end = is_lower ? i : A.cols, j = 0;
            for (; rows == LANES && j + LANES <= end; j += LANES)
                pad_square(A, i, j, LANES, LANES, false, room, stride);
            for (; j < end; j += LANES)
                pad_square(A, i, j, rows, min(LANES, end - j), false, room, stride);
            if (is_lower) pad_square(A, i, i, rows, rows, true, room, stride);
        }
    } else {
        for (Index j = 0; j < A.cols; j++)
            for (Index i = 0; i < round_up(A.rows, LANES); i++)
                room[i + j * stride] = i < A.rows && (i >= j || !is_lower) ? at(A, i, j) : 0;
    }
}

void copy_padded(const Matrix *A, Scalar *room, Index stride) { pad(*A, false, room, stride); }
void copy_lower_padded(const Matrix *A, Scalar *room, Index stride) { pad(*A, true, room, stride); }

void copy_lower_back(const Scalar *room, Index stride, const Matrix *target)
{
    Matrix A = *target;
    Index n = A.rows;
    if (A.row_stride == 1) {
        Index last = (n - 1) & -(Index)LANES;
        Mask tail = first_lanes(n - last);
        for (Index j = 0; j < n; j++, room += stride, A.data += A.col_stride) {
            Index i = j & -(Index)LANES;
            Mask kept = reals_between((j - i) * REALS_PER_SCALAR, REAL_LANES);
            if (i < last) {
                vstore_masked(A.data + i, kept, vload(room + i));
                for (i += LANES; i < last; i += LANES) vstore(A.data + i, vload(room + i));
                kept = tail;
            }
            vstore_masked(A.data + i, kept & tail, vload(room + i));
        }
    } else if (A.col_stride == 1) {
        for (Index i = 0; i < n; i += LANES)
            for (Index j = 0; j <= i; j += LANES) {
                Vec square[LANES];
                UNROLLED
                for (int c = 0; c < LANES; c++)
                    square[c] = vload(room + i + min(j + c, n - 1) * stride);
                vtranspose(square);
                Scalar *row = A.data + i * A.row_stride + j;
                UNROLLED
                for (int r = 0; r < LANES; r++, row += A.row_stride) {
                    if (i + r >= n) break;
                    if (j < i) vstore(row, square[r]);
                    else vstore_masked(row, first_lanes(r + 1), square[r]);
                }
            }
    } else {
        for (Index j = 0; j < n; j++)
            for (Index i = j; i < n; i++) at(A, i, j) = room[i + j * stride];
    }
}
