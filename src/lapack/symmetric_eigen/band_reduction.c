/* Bulge chasing by reflectors, for any bandwidth: Murata and Horikoshi, "A new method for the
 * tridiagonalization of the symmetric band matrix" (1975). */
#include "lapack/symmetric_eigen/band_reduction.h"

#include "lapack/qr/householder.h"
#include "lapack/qr/qr.h"
#include "lapack/symmetric_eigen/reduction.h"

Band widened_band(Scratch *scratch, BandOperand L, Index room)
{
    Index n = L.matrix.rows, below = min(L.below + room, n);
    Matrix W = new_band(scratch, n, n, below, 0).matrix;
    fill(0, vector(W.data, (below + 1) * n));
    copy_band(L, W);
    make_diagonal_real(W);
    return (Band){W, L.below, 0};
}

void annihilate_in_band(Band L, Index j, Index top, Index end, Matrix Q)
{
    Matrix A = L.matrix, v = row_range(column(A, j), top, end);
    Scalar tau = annihilate(v), beta = element(v, 0);
    if (tau == 0) return;
    Index length = v.rows, beneath = min(L.below, A.rows - end);
    element(v, 0) = 1;
    if (top > j + 1) reflect_left(conjugate(tau), v, block(A, top, j + 1, length, top - j - 1));
    reflect_both_sides(tau, operand(v), block(A, top, top, length, length));
    if (beneath > 0) reflect_right(tau, v, block(A, end, top, beneath, length));
    if (Q.rows > 0) reflect_right(tau, v, column_range(Q, top, end));
    for (Index i = 0; i < length; i++) element(v, i) = i == 0 ? beta : 0;
}

void tridiagonalize_band(BandOperand L, Real *d, Real *e, Matrix Q)
{
    OPEN_SCRATCH(scratch);
    Index n = L.matrix.rows, b = L.below;
    Band W = widened_band(&scratch, L, b + 1);
    for (Index k = 0; k < n - 1; k++) {
        if (b > 0) annihilate_in_band(W, k, k + 1, min(k + 1 + b, n), Q);
        /* Only a bulge's first column goes: the rest is in the way of later sweeps, which take it. */
        for (Index j = k + 1; b > 1 && j + b < n - 1; j += b)
            annihilate_in_band(W, j, j + b, min(j + 2 * b, n), Q);
        e[k] = re(at(W.matrix, k + 1, k));
    }
    for (Index k = 0; k < n; k++) d[k] = re(at(W.matrix, k, k));
}

void reduce_to_width(Matrix A, Index width, Scalar *tau)
{
    make_diagonal_real(A);
    for (Index j = 0; j + width < A.rows; j += width) {
        OPEN_SCRATCH(scratch);
        Index m = A.rows - j - width, k = min(m, width);
        Matrix panel = block(A, j + width, j, m, width), rest = trailing(A, j + width, j + width);
        Matrix V = new_matrix(&scratch, m, k), U = new_matrix(&scratch, m, k);
        Matrix W = new_matrix(&scratch, m, k), T = new_matrix(&scratch, k, k);
        qr(panel, vector(tau + j, k));
        set_identity(block(V, 0, 0, k, k));
        copy_part(LOWER, block(panel, 1, 0, m - 1, k), row_range(V, 1, m));
        form_block_factor(V, vector(tau + j, k), T);

        /* With Q = I - U V^H, Q^H A Q = A - V W^H - W V^H for W = A U - V (U^H A U) / 2. */
        copy(V, U);
        multiply_right(upper(T), U);
        symm(HERMITIAN, 1, rest, U, 0, W);
        gemm(1, adjoint(U), W, 0, T);
        gemm((Real)-0.5, V, T, 1, W);
        syr2k(HERMITIAN, -1, V, W, 1, rest);
    }
}
