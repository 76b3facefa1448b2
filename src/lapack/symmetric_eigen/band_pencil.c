/* Crawford, "Reduction of a band-symmetric generalized eigenvalue problem" (1973), a block of rows at
 * a time as in Lang, "Efficient reduction of banded Hermitian positive definite generalized
 * eigenvalue problems to banded standard eigenvalue problems" (2019).
 *
 * S's first rows are upper triangular and the rest lower. Each half is divided out from its end of
 * the matrix towards the middle, and the bulges are chased back to that end. */
#include "core/settings.h"
#include "lapack/band/band.h"
#include "lapack/symmetric_eigen/band_reduction.h"

static Index upper_row_count(Index n, Index width) { return min((n + width) / 2, n); }

Index split_cholesky(Band stored)
{
    Matrix B = transposed_if(stored.above > 0, stored.matrix);
    Index width = stored.below + stored.above, m = upper_row_count(B.rows, width);
    for (Index i = B.rows - 1; i >= m; i--) {
        Real pivot = re(at(B, i, i));
        at(B, i, i) = pivot > 0 ? sqrt(pivot) : pivot;
        if (!(pivot > 0)) return i + 1;
        Index first = max(i - width, 0);
        Matrix row = row_range(row_vector(B, i), first, i);
        scale_by_real(1 / sqrt(pivot), row);
        syr(HERMITIAN, -1, conjugated(row), block(B, first, first, row.rows, row.rows));
    }
    return band_cholesky((Band){block(B, 0, 0, m, m), width, 0});
}

/* C := C E^-1, where E is the identity with `rows`, a lower trapezoid, as its last rows. */
static void divide_columns(Matrix rows, Matrix C)
{
    Index before = rows.cols - rows.rows;
    Matrix last = column_range(C, before, rows.cols);
    solve_right(lower(column_range(rows, before, rows.cols)), last);
    gemm(-1, last, column_range(rows, 0, before), 1, column_range(C, 0, before));
}

/* Divides out S's rows [from, to), which start in column `first`. That leaves columns [first, to) of
 * L full down to row to + L.below. */
static void divide_out_rows(Band L, BandOperand S, Index first, Index from, Index to, Matrix X)
{
    OPEN_SCRATCH(scratch);
    Matrix rows = new_matrix(&scratch, to - from, to - first);
    for (Index j = first; j < to; j++)
        for (Index i = from; i < to; i++)
            at(rows, i - from, j - first) = i == j                      ? re(at(S.matrix, i, i))
                                            : i > j && i - j <= S.below ? value_at(S.matrix, i, j)
                                                                        : 0;
    if (X.rows > 0) divide_columns(rows, column_range(X, first, to));

    Index low = max(from - L.below, 0), order = min(to + L.below, L.matrix.rows) - low;
    Matrix window = block(L.matrix, low, low, order, order), W = new_matrix(&scratch, order, order);
    expand_symmetric(HERMITIAN, window, W);
    divide_columns(rows, column_range(W, first - low, to - low));
    /* The other side is the same on the transpose, with the conjugate rows. */
    for (Index j = 0; IS_COMPLEX && j < rows.cols; j++)
        for (Index i = 0; i < rows.rows; i++) at(rows, i, j) = conjugate(at(rows, i, j));
    divide_columns(rows, column_range(transposed(W), first - low, to - low));
    copy_part(LOWER, W, window);
    make_diagonal_real(window);
}

/* Columns [from, to) are full down to row to + b. Clearing the first b moves that bulge b places on. */
static void chase_block(Band L, Index from, Index to, Matrix X)
{
    Index n = L.matrix.rows, b = L.below;
    for (; from + b < n - 1; from += b, to += b) {
        Index end = min(to + b, n);
        for (Index j = from; j < from + b && j + b < end - 1; j++)
            annihilate_in_band(L, j, j + b, end, X);
    }
}

/* Divides out the lower triangular S's rows from `middle` on, less their columns before `edge`. */
static Band divide_out_half(Scratch *scratch, BandOperand A, BandOperand S, Index edge,
                            Index middle, Matrix X)
{
    Index height = max(S.below, tuned(8, 2));
    Band L = widened_band(scratch, A, A.below + height);
    for (Index to = A.matrix.rows; to > middle; to -= height) {
        Index from = max(to - height, middle), first = max(from - S.below, edge);
        divide_out_rows(L, S, first, from, to, X);
        if (S.below > 0) chase_block(L, first, to, X);
    }
    return L;
}

/* The lower triangle of the matrix with its rows and columns in reverse order. */
static BandOperand backwards(BandOperand L)
{
    return operand_band(adjoint(reversed(L.matrix)), L.below, 0);
}

void reduce_band_pencil(Band stored, BandOperand factor, Matrix X)
{
    Index n = stored.matrix.rows, m = upper_row_count(n, factor.below + factor.above);
    if (n == 0) return;
    OPEN_SCRATCH(scratch);
    BandOperand S = lower_half(factor);
    set_identity(X);
    Band half = divide_out_half(&scratch, lower_half(stored), S, 0, m, X);
    Band whole = divide_out_half(&scratch, backwards(band_operand(half)), backwards(S), n - m,
                                 n - m, columns_reversed(X));
    BandOperand C = backwards(band_operand(whole));
    if (stored.above > 0) C = operand_band(adjoint(C.matrix), 0, C.below);
    copy_band(C, stored.matrix);
}
