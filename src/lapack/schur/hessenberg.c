/* Blocked as by Quintana-Orti and van de Geijn, "Improving the performance of reduction to
 * Hessenberg form", ACM TOMS 32, 2006. */
#include "lapack/schur/hessenberg.h"

#include "blas/blas.h"
#include "lapack/kernels/small_hessenberg.h"
#include "lapack/qr/householder.h"
#include "lapack/qr/qr.h"

#include <string.h>

void reduce_hessenberg_panel(Matrix A, Index k, Scalar *tau, Matrix V, Matrix T, Matrix Y)
{
    Index m = A.rows - k;
    Matrix B = row_range(A, k, A.rows), Z = row_range(Y, k, A.rows);
    for (Index j = 0; j < T.cols; j++) {
        Matrix b = column(B, j), t = block(T, 0, j, j, 1), y = column(Z, j);
        Matrix earlier_v = column_range(V, 0, j), earlier_y = column_range(Z, 0, j);
        Triangle earlier_t = upper(block(T, 0, 0, j, j));
        if (j > 0) { /* The column catches up with the earlier reflectors, from both sides. */
            gemv(-1, earlier_y, conjugated(row_vector(earlier_v, j - 1)), 1, b);
            gemv(1, adjoint(earlier_v), b, 0, t);
            trmv(triangle_op('C', earlier_t), t);
            gemv(-1, earlier_v, t, 1, b);
        }
        at(T, j, j) = tau[j] = annihilate(row_range(b, j, m));
        for (Index i = 0; i < m; i++) at(V, i, j) = i > j ? element(b, i) : i == j;

        Matrix v = block(V, j, j, m - j, 1);
        gemv(tau[j], column_range(B, j + 1, m + 1), v, 0, y);
        if (j == 0) continue;
        gemv(-tau[j], adjoint(row_range(earlier_v, j, m)), v, 0, t);
        gemv(1, earlier_y, t, 1, y);
        trmv(earlier_t, t);
    }
    gemm(1, block(A, 0, 1, k, m), V, 0, row_range(Y, 0, k));
    multiply_right(upper(T), row_range(Y, 0, k));
}

static void reduce_columns(Matrix A, Index j, Index width, Index end, Scalar *tau)
{
    OPEN_SCRATCH(scratch);
    Index m = end - j - 1, next = j + width;
    Matrix V = new_matrix(&scratch, m, width), T = new_matrix(&scratch, width, width);
    Matrix Y = new_matrix(&scratch, end, width);
    reduce_hessenberg_panel(block(A, 0, j, end, m + 1), j + 1, tau + j, V, T, Y);
    gemm(-1, row_range(Y, 0, j + 1), adjoint(row_range(V, 0, width - 1)), 1,
         block(A, 0, j + 1, j + 1, width - 1));
    gemm(-1, Y, adjoint(row_range(V, width - 1, m)), 1, block(A, 0, next, end, end - next));
    reflect_block_left('C', V, T, block(A, j + 1, next, m, A.cols - next));
}

/* With whole cache lines of zeros. */
static Matrix new_zero_matrix(Scratch *scratch, Index rows, Index cols)
{
    Matrix X = new_matrix(scratch, rows, cols);
    memset(X.data, 0, (size_t)(X.col_stride * cols) * sizeof(Scalar));
    return X;
}

static void reduce_small(Matrix A, Range active, Scalar *tau, Matrix Q)
{
    Index from = active.from, end = active.to;
    OPEN_SCRATCH(scratch);
    Matrix H = new_zero_matrix(&scratch, end, A.cols + 1), v = column(H, A.cols);
    Matrix U = new_zero_matrix(&scratch, Q.rows, Q.rows),
           touched = block(A, 0, from, end, A.cols - from);
    for (Index i = 0; i < Q.rows; i++) at(U, i, i) = 1;
    H.cols--;
    copy(touched, trailing(H, 0, from));
    kernel(reduce_padded_to_hessenberg)(&H, from, tau, &U, v.data);
    copy(trailing(H, 0, from), touched);
    if (Q.rows) copy(U, Q);
}

void reduce_and_form_q(Matrix A, Range active, Scalar *tau, Matrix Q)
{
    if (A.rows <= tuned(IS_COMPLEX ? 56 : 80, 6)) {
        reduce_small(A, active, tau, Q);
        return;
    }
    Index j = active.from, end = active.to, width = tuned(end - j > 400 ? 32 : 16, 3);
    for (; end - j > tuned(48, 6); j += width) reduce_columns(A, j, width, end, tau);
    for (; j < end - 1; j++) {
        Matrix v = block(A, j + 1, j, end - j - 1, 1);
        tau[j] = annihilate(v);
        reflect_right(tau[j], v, block(A, 0, j + 1, end, v.rows));
        reflect_left(conjugate(tau[j]), v, block(A, j + 1, j + 1, v.rows, A.cols - j - 1));
    }
    if (Q.rows) form_hessenberg_q(A, active, tau, Q);
}

void form_hessenberg_q(Matrix A, Range active, const Scalar *tau, Matrix Q)
{
    Index first = active.from + 1, end = active.to;
    for (Index j = Q.cols - 1; j >= 0; j--) {
        bool has_reflector = j >= first && j < end;
        for (Index i = 0; i < Q.rows; i++) at(Q, i, j) = i == j;
        for (Index i = j + 1; has_reflector && i < end; i++) at(Q, i, j) = at(A, i, j - 1);
    }
    if (end > first) form_q(diagonal_block(Q, first, end), vector(tau + active.from, end - first));
}
