/* Householder's reduction to tridiagonal form. Panels follow Dongarra, Hammarling and Sorensen,
 * "Block reduction of matrices to condensed forms for eigenvalue computations" (1989). */
#include "lapack/symmetric_eigen/reduction.h"

#include "blas/blas.h"
#include "lapack/kernels/small_reduction.h"
#include "lapack/qr/householder.h"
#include "lapack/symmetric_eigen/safe_scaling.h"

Index small_reduction_limit(void) { return tuned(PICK(704, 512, 512, 384), 14); }

/* Beyond the last cache, a pass that writes costs more than a panel's passes that only read. */
static Index fused_reduction_limit(void) { return tuned(PICK(3200, 2300, 2300, 1600), 40); }

void reflect_both_sides(Scalar tau, Operand v, Matrix C)
{
    OPEN_SCRATCH(scratch);
    Matrix w = new_vector(&scratch, v.rows);
    symv(HERMITIAN, tau, C, v, 0, w);
    axpy(-mul(conjugate(tau), dot(conjugated(v), w)) / 2, v, w);
    syr2(HERMITIAN, -1, v, w, C);
}

void reduce_panel(Matrix A, RealMatrix e, Matrix tau, Matrix W)
{
    OPEN_SCRATCH(scratch);
    Matrix products = new_vector(&scratch, W.cols);
    for (Index k = 0, n = A.rows; k < W.cols; k++) {
        Matrix a = block(A, k, k, n - k, 1);
        Matrix V = block(A, k, 0, n - k, k), U = block(W, k, 0, n - k, k);
        element(a, 0) = re(element(a, 0));
        gemv(-1, V, conjugated(row_vector(U, 0)), 1, a);
        gemv(-1, U, conjugated(row_vector(V, 0)), 1, a);
        element(a, 0) = re(element(a, 0));
        if (k == n - 1) break;

        Matrix v = row_range(a, 1, a.rows), w = block(W, k + 1, k, v.rows, 1);
        Scalar t = element(tau, k) = annihilate(v);
        element(e, k) = re(element(v, 0));
        element(v, 0) = 1;

        Matrix p = row_range(products, 0, k);
        V = row_range(V, 1, V.rows), U = row_range(U, 1, U.rows);
        symv(HERMITIAN, t, trailing(A, k + 1, k + 1), v, 0, w);
        gemv(t, adjoint(U), v, 0, p);
        gemv(-1, V, p, 1, w);
        gemv(t, adjoint(V), v, 0, p);
        gemv(-1, U, p, 1, w);
        axpy(-mul(t, dot(conjugated(w), v)) / 2, v, w);
    }
}

static void reduce_small(Matrix A, Real *d, Real *e, Scalar *tau)
{
    OPEN_SCRATCH(scratch);
    Index n = A.rows;
    Matrix padded = new_padded_matrix(&scratch, n);
    Operand source = operand(A);
    Real factor = safe_scaling(kernel(load_padded)(&source, &padded));
    if (factor != 1) kernel(scale_padded)(factor, &padded);
    kernel(reduce_padded)(&padded, d, e, tau);
    unscale(factor, d, n);
    unscale(factor, e, n - 1);
    if (n > 2) copy_part(LOWER, block(padded, 2, 0, n - 2, n - 2), block(A, 2, 0, n - 2, n - 2));
}

void tridiagonalize(Matrix A, Real *d, Real *e, Scalar *tau)
{
    Index n = A.rows, k = 0, width = tuned(32, 4);
    if (n == 0) return;
    for (; n - k > fused_reduction_limit(); k += width) {
        OPEN_SCRATCH(scratch);
        Matrix rest = trailing(A, k, k), W = new_matrix(&scratch, n - k, width);
        if (A.row_stride < 0) W = rows_reversed(W);
        reduce_panel(rest, real_view(e + k, width, 1, 1, 0), vector(tau + k, width), W);
        Quadrants q = split(rest, width);
        syr2k(HERMITIAN, -1, q.a21, trailing(W, width, 0), 1, q.a22);
        for (Index j = k; j < k + width; j++) d[j] = re(at(A, j, j));
    }
    Index steps = n - k - small_reduction_limit();
    if (steps > 0) reduce_fused(trailing(A, k, k), steps, d + k, e + k, tau + k), k += steps;
    reduce_small(trailing(A, k, k), d + k, e + k, tau + k);
    for (Index j = 0; j < n; j++) at(A, j, j) = d[j];
    for (Index j = 0; j < n - 1; j++) at(A, j + 1, j) = e[j];
}

void tridiagonalize_triangle(char uplo, Matrix A, Real *d, Real *e, Scalar *tau)
{
    tridiagonalize(is(uplo, 'U') ? reversed(A) : A, d, e, tau);
    if (!is(uplo, 'U')) return;
    REVERSE(d, A.rows);
    REVERSE(e, A.rows - 1);
    REVERSE(tau, A.rows - 1);
}
