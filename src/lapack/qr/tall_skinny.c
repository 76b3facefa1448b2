#include "lapack/qr/tall_skinny.h"

#include "blas/blas.h"
#include "core/threads.h"

static Range slab_rows(Index rows, Index cols, Index height, Index slab)
{
    if (slab_count(rows, cols, height) == 1) return (Range){0, rows};
    Index end = height + slab * (height - cols);
    return (Range){slab == 0 ? 0 : end - (height - cols), min(end, rows)};
}

void tall_qr(Matrix A, Index height, Matrix T, bool is_lq)
{
    Index k = min(A.rows, A.cols);
    for (Index slab = 0; k > 0 && slab < slab_count(A.rows, k, height); slab++) {
        Range rows = slab_rows(A.rows, k, height, slab);
        Matrix V = row_range(A, rows.from, rows.to);
        Matrix factors = column_range(T, slab * k, (slab + 1) * k);
        if (slab == 0) compact_qr(V, factors);
        else pentagon_qr(row_range(A, 0, k), V, 0, factors);
        if (is_lq) conjugate_factors(factors);
    }
}

void multiply_tall_q(CompactQ Q, Index height, Matrix C)
{
    Index k = Q.V.cols, slabs = slab_count(C.rows, k, height);
    for (Index step = 0; k > 0 && step < slabs; step++) {
        Index slab = factor_in_turn(Q, step, slabs);
        Range rows = slab_rows(C.rows, k, height, slab);
        CompactQ part = {row_range(Q.V, rows.from, rows.to),
                         column_range(Q.T, slab * k, (slab + 1) * k), Q.is_adjoint};
        if (slab == 0) multiply_compact_q(part, row_range(C, 0, rows.to));
        else multiply_pentagon_q(part, 0, row_range(C, 0, k), row_range(C, rows.from, rows.to));
    }
}

void reflect_over_own_storage(bool top_is_identity, Operand T, Matrix A, Matrix B)
{
    Index k = A.rows;
    Triangle V1 = unit_lower(column_range(A, 0, k));
    Matrix V2 = column_range(B, 0, k), later = trailing(B, 0, k);
    OPEN_SCRATCH(scratch);
    Matrix W = new_matrix(&scratch, k, A.cols);

    /* W := T V^H (A; B), whose leading square stays upper triangular. */
    fill(0, column_range(W, 0, k));
    copy_part(UPPER, A, W);
    if (!top_is_identity) multiply_left(triangle_op('C', V1), W);
    gemm(1, adjoint(V2), later, 1, trailing(W, 0, k));
    multiply_left(upper(T), W);

    gemm(-1, V2, trailing(W, 0, k), 1, later);
    trmm_right(-1, upper(column_range(W, 0, k)), V2);
    if (!top_is_identity) multiply_left(V1, W);
    for (Index j = 0; j < A.cols; j++)
        for (Index i = 0; i < (top_is_identity ? min(j + 1, k) : k); i++)
            at(A, i, j) = (i <= j ? at(A, i, j) : 0) - at(W, i, j);
}

/* Going backwards from the identity, the top of Q stays triangular until the first slab, and each
 * block of reflectors is used for the last time just as its place is needed. */
void form_tall_q(Matrix A, Index height, Operand T)
{
    Index n = A.cols;
    if (n == 0) return;
    fill_part(UPPER, 0, A);
    fill(1, diagonal(A));
    for (Index slab = slab_count(A.rows, n, height) - 1; slab >= 0; slab--) {
        Range rows = slab_rows(A.rows, n, height, slab);
        Operand factors = column_range(T, slab * n, (slab + 1) * n);
        for (Index j = (n - 1) / T.rows * T.rows; j >= 0; j -= T.rows) {
            Operand factor = factor_at(factors, j);
            Index below = slab == 0 ? j + factor.cols : rows.from;
            reflect_over_own_storage(slab > 0, factor, block(A, j, j, factor.cols, n - j),
                                     block(A, below, j, rows.to - below, n - j));
        }
    }
}

void sign_shifted_lu(Matrix A, Scalar *signs)
{
    Index steps = min(A.rows, A.cols);
    if (steps == 0) return;
    if (steps == 1) {
        signs[0] = -copysign((Real)1, re(at(A, 0, 0)));
        at(A, 0, 0) -= signs[0];
        scale(divide(1, at(A, 0, 0)), block(A, 1, 0, A.rows - 1, 1));
        return;
    }
    Index k = split_point(steps);
    Quadrants q = split(A, k);
    sign_shifted_lu(q.a11, signs);
    solve_right(upper(q.a11), q.a21);
    solve_left(unit_lower(q.a11), q.a12);
    gemm(-1, q.a21, q.a12, 1, q.a22);
    sign_shifted_lu(q.a22, signs + k);
}

/* A - S = V U and (I - V T V^H) S = A together give T = -U S V1^-H. */
void reconstruct_reflectors(Matrix A, Matrix T, Scalar *signs)
{
    sign_shifted_lu(A, signs);
    fill(0, T);
    for (Index j = 0; j < A.cols; j += T.rows) {
        Matrix factor = factor_at(T, j), LU = block(A, j, j, factor.cols, factor.cols);
        for (Index p = 0; p < LU.cols; p++)
            for (Index i = 0; i <= p; i++) at(factor, i, p) = -re(signs[j + p]) * at(LU, i, p);
        solve_right(triangle_op('C', unit_lower(LU)), factor);
    }
}
