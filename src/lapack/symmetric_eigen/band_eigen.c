#include "lapack/symmetric_eigen/band_eigen.h"

#include "lapack/auxiliary/norms.h"
#include "lapack/kernels/two_stage.h"
#include "lapack/symmetric_eigen/band_reduction.h"
#include "lapack/symmetric_eigen/definite_pencil.h"
#include "lapack/symmetric_eigen/reduction.h"
#include "lapack/symmetric_eigen/safe_scaling.h"
#include "lapack/symmetric_eigen/tridiagonal_eigen.h"
#include "lapack/symmetric_eigen/tridiagonal_qr.h"
#include "lapack/symmetric_eigen/two_stage.h"

/* Where Q is wanted the work is of order n^3 anyway, and the dense reduction does it in blocks. */
static void tridiagonalize_as_dense(BandOperand L, Real *d, Real *e, Matrix Q)
{
    OPEN_SCRATCH(scratch);
    Index n = Q.cols;
    Matrix A = new_matrix(&scratch, n, n);
    Scalar *tau = take(&scratch, Scalar, n);
    unpack_band(L, A);
    tridiagonalize(A, d, e, tau);
    multiply_triangle_q('R', 'L', 'N', operand(A), tau, Q);
}

/* Reduces L times a safe factor, which it returns. If L is not finite, nor is the tridiagonal. */
static Real reduce_safely(BandOperand L, Real *d, Real *e, Matrix Q)
{
    OPEN_SCRATCH(scratch);
    Index n = L.matrix.rows, b = L.below;
    Band W = widened_band(&scratch, L, 0);
    Real *parts = (Real *)W.matrix.data; /* unlike a modulus, a part cannot overflow */
    Index count = REALS_PER_SCALAR * (b + 1) * n;
    Real largest = largest_magnitude(parts, count), factor = safe_scaling(largest);
    for (Index i = 0; factor != 1 && i < count; i++) parts[i] *= factor;

    if (!isfinite(largest)) {
        for (Index i = 0; i < n; i++) d[i] = NAN;
        for (Index i = 0; i < n - 1; i++) e[i] = NAN;
    } else if (b == 1 && !IS_COMPLEX) {
        for (Index i = 0; i < n; i++) d[i] = parts[2 * i];
        for (Index i = 0; i < n - 1; i++) e[i] = parts[2 * i + 1];
    } else if (b > 1 && Q.rows > 0) {
        tridiagonalize_as_dense(band_operand(W), d, e, Q);
    } else if (b > 1 && b <= kernel(band_width)()) {
        tridiagonalize_narrow_band(operand(W.matrix), b, d, e);
    } else {
        tridiagonalize_band(band_operand(W), d, e, Q);
    }
    return factor;
}

void band_to_tridiagonal(BandOperand L, Real *d, Real *e, Matrix Q)
{
    Real factor = reduce_safely(L, d, e, Q);
    unscale(factor, d, L.matrix.rows);
    unscale(factor, e, L.matrix.rows - 1);
}

Index band_eigen(bool divides, BandOperand L, Real *w, Matrix Z)
{
    Index n = L.matrix.rows;
    if (n == 0) return 0;
    OPEN_SCRATCH(scratch);
    Real *e = take(&scratch, Real, n), factor = reduce_safely(L, w, e, Z);
    Index failed = Z.rows == 0 ? tridiagonal_eigenvalues(n, w, e)
                   : divides   ? tridiagonal_divide(n, w, e, true, Z)
                               : tridiagonal_qr(n, w, e, Z);
    unscale(factor, w, n);
    return failed;
}

Index band_selected(Selection s, BandOperand L, Matrix Q, Index *m, Real *w, Matrix Z)
{
    OPEN_SCRATCH(scratch);
    Index n = L.matrix.rows;
    Real *d = take(&scratch, Real, n), *e = take(&scratch, Real, n);
    Real factor = reduce_safely(L, d, e, Q);
    Index failed = tridiagonal_selected(scaled_selection(s, factor), n, d, e, m, w, Z);
    unscale_selected(s, factor, w, *m);
    if (Z.rows == 0 || *m == 0) return failed;

    Matrix found = column_range(Z, 0, *m), R = new_matrix(&scratch, n, *m);
    copy(found, R);
    gemm(1, Q, R, 0, found);
    return failed;
}

Index factor_and_reduce_band_pencil(Band A, Band B, Real *w, Matrix X)
{
    Index failed = pencil_failure(split_cholesky(B), B.matrix, w);
    if (!failed) reduce_band_pencil(A, band_operand(B), X);
    return failed;
}
