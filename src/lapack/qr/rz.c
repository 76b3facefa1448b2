#include "lapack/qr/rz.h"

#include "blas/blas.h"
#include "core/settings.h"
#include "lapack/qr/householder.h"

void form_rz_factor(Operand tails, Operand tau, Matrix T)
{
    OPEN_SCRATCH(scratch);
    Index k = tails.cols;
    Matrix V = new_matrix(&scratch, k + tails.rows, k);
    fill(0, row_range(V, 0, k));
    copy(tails, row_range(V, k, V.rows));
    form_block_factor(V, tau, T);
}

void reflect_rz_block(char trans, Operand tails, Operand T, Matrix heads, Matrix ends)
{
    OPEN_SCRATCH(scratch);
    Matrix W = new_matrix(&scratch, heads.rows, heads.cols);
    copy(heads, W);
    gemm(1, adjoint(tails), ends, 1, W);
    multiply_left(triangle_op(is(trans, 'N') ? 'N' : 'C', upper(T)), W);
    gemm(-1, tails, W, 1, ends);
    for (Index j = 0; j < W.cols; j++)
        for (Index i = 0; i < W.rows; i++) at(heads, i, j) -= at(W, i, j);
}

static Index block_size(void) { return tuned(24, 3); }

void multiply_z(char trans, Operand tails, Operand tau, Matrix heads, Matrix ends)
{
    Index k = tails.cols, width = k < tuned(6, 2) || heads.cols < tuned(8, 2) ? 1 : block_size();
    if (k == 0 || heads.cols == 0) return;
    OPEN_SCRATCH(scratch);
    Matrix factor = new_matrix(&scratch, width, width);
    for (Index done = 0; done < k; done += width) {
        Index count = min(width, k - done), i = is(trans, 'N') ? k - done - count : done;
        Operand V = column_range(tails, i, i + count);
        if (count == 1) {
            reflect_apart(conjugate_if(!is(trans, 'N'), value_at(tau, i, 0)), V,
                          row_vector(heads, i), ends);
            continue;
        }
        Matrix T = block(factor, 0, 0, count, count);
        form_rz_factor(V, row_range(tau, i, i + count), T);
        reflect_rz_block(trans, V, operand(T), row_range(heads, i, i + count), ends);
    }
}

/* Rows [0, to) := themselves times the adjoint of the reflectors in rows [to, end). */
static void reflect_rows_above(Matrix A1, Matrix A2, Matrix tau, Index to, Index end)
{
    multiply_z('N', adjoint(row_range(A2, to, end)), conjugated(row_range(tau, to, end)),
               transposed(block(A1, 0, to, to, end - to)), transposed(row_range(A2, 0, to)));
}

void rz(Matrix A1, Matrix A2, Matrix tau)
{
    for (Index end = A1.rows, from; end > 0; end = from) {
        from = end > 2 * block_size() ? end - block_size() : end - 1;
        if (end - from > 1) {
            rz(block(A1, from, from, end - from, end - from), row_range(A2, from, end),
               row_range(tau, from, end));
        } else {
            /* The reflector is that of the row's adjoint, whose v is the conjugate of the row's. */
            Matrix tail = row_vector(A2, from);
            element(tau, from) = make_reflector(&at(A1, from, from), tail);
            conjugate_in_place(tail);
        }
        reflect_rows_above(A1, A2, tau, from, end);
    }
}
