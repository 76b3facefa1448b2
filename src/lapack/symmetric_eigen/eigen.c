#include "lapack/symmetric_eigen/eigen.h"

#include "blas/blas.h"
#include "core/arguments.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/kernels/small_reduction.h"
#include "lapack/symmetric_eigen/reduction.h"
#include "lapack/symmetric_eigen/tridiagonal_eigen.h"
#include "lapack/symmetric_eigen/tridiagonal_qr.h"
#include "lapack/symmetric_eigen/two_stage.h"

/* Multiplies the lower triangle by a safe factor, and returns that; or NaN if it is not finite. */
static Real scale_to_safety(Matrix L)
{
    make_diagonal_real(L);
    Real largest = largest_modulus(LOWER, L), first = 1;
    if (IS_COMPLEX && isinf(largest)) { /* the modulus of a finite number can overflow */
        scale_part(LOWER, first = (Real)0.5, L);
        largest = largest_modulus(LOWER, L);
    }
    if (!isfinite(largest)) return NAN;
    scale_part(LOWER, safe_scaling(largest), L);
    return first * safe_scaling(largest);
}

/* Each of these reduces the lower triangle times a safe factor, and with vectors replaces A by Q.
 * It returns that factor, or NaN if the matrix is not finite. */

static Real reduce_copy(bool wants_vectors, Matrix A, Real *d, Real *e, Scalar *tau)
{
    OPEN_SCRATCH(scratch);
    Matrix padded = new_padded_matrix(&scratch, A.rows);
    Operand source = operand(A);
    Real largest = kernel(load_padded)(&source, &padded), factor = safe_scaling(largest);
    if (isnan(largest)) return NAN;
    if (factor != 1) kernel(scale_padded)(factor, &padded);
    kernel(reduce_padded)(&padded, d, e, tau);
    if (wants_vectors) form_reduction_q(padded, tau, A);
    return factor;
}

static Real reduce_in_place(bool wants_vectors, Matrix A, Real *d, Real *e, Scalar *tau)
{
    Real factor = scale_to_safety(A);
    if (isnan(factor)) return NAN;
    if (wants_vectors) tridiagonalize(A, d, e, tau);
    else tridiagonalize_in_two_stages(A, d, e);
    if (wants_vectors) form_reduction_q(A, tau, A);
    return factor;
}

Index hermitian_eigen(bool wants_vectors, char uplo, Matrix A, Real *w)
{
    Index n = A.rows;
    if (n == 0) return 0;
    OPEN_SCRATCH(scratch);
    Real *e = take(&scratch, Real, n);
    Scalar *tau = take(&scratch, Scalar, n);
    Matrix L = is(uplo, 'U') ? reversed(A) : A;
    Real factor = n <= small_reduction_limit() ? reduce_copy(wants_vectors, L, w, e, tau)
                                               : reduce_in_place(wants_vectors, L, w, e, tau);
    if (isnan(factor)) {
        for (Index i = 0; i < n; i++) w[i] = NAN;
        if (wants_vectors) fill(NAN, A);
        return max(n - 1, 1);
    }
    if (is(uplo, 'U')) {
        REVERSE(w, n);
        REVERSE(e, n - 1);
    }

    Index failed = wants_vectors ? tridiagonal_qr(n, w, e, A) : tridiagonal_eigenvalues(n, w, e);
    unscale(factor, w, n);
    return failed;
}

/* Finds every pair by the QL/QR iteration, and keeps those in the selected places. */
static Index pick_from_all(Selection s, char uplo, Matrix A, Real *w, Matrix Z)
{
    OPEN_SCRATCH(scratch);
    Index n = A.rows;
    bool wants_vectors = Z.rows > 0, keeps_all = selects_all(s, n);
    Matrix Q = !wants_vectors ? A : keeps_all ? Z : new_matrix(&scratch, n, n);
    if (wants_vectors) copy_part(part_argument(uplo), A, Q);
    Index failed = hermitian_eigen(wants_vectors, uplo, Q, w);
    for (Index j = s.from; j < s.to; j++) w[j - s.from] = w[j];
    if (wants_vectors && !keeps_all) copy(column_range(Q, s.from, s.to), Z);
    return failed;
}

Index hermitian_selected(Selection s, char uplo, Matrix A, Index *m, Real *w, Matrix Z)
{
    Index n = A.rows;
    *m = s.to - s.from;
    if (n == 0) return 0;
    if (!s.by_value && s.tolerance <= 0 && (n <= largest_iterated() || (Z.rows == 0 && *m == n)))
        return pick_from_all(s, uplo, A, w, Z);

    Matrix L = is(uplo, 'U') ? reversed(A) : A;
    Real factor = scale_to_safety(L);
    if (isnan(factor)) return give_nan(s, n, m, w, Z);
    OPEN_SCRATCH(scratch);
    Real *d = take(&scratch, Real, n), *e = take(&scratch, Real, n);
    Scalar *tau = take(&scratch, Scalar, n);
    if (Z.rows == 0 && n > small_reduction_limit()) tridiagonalize_in_two_stages(L, d, e);
    else tridiagonalize_triangle(uplo, A, d, e, tau);
    Index failed = tridiagonal_selected(scaled_selection(s, factor), n, d, e, m, w, Z);
    if (Z.rows > 0) multiply_triangle_q('L', uplo, 'N', operand(A), tau, column_range(Z, 0, *m));
    unscale_selected(s, factor, w, *m);
    return failed;
}

Index hermitian_divide(bool wants_vectors, char uplo, Matrix A, Real *w)
{
    Index n = A.rows, m;
    if (!wants_vectors || n <= largest_iterated())
        return hermitian_eigen(wants_vectors, uplo, A, w);
    OPEN_SCRATCH(scratch);
    Matrix L = new_matrix(&scratch, n, n);
    copy_part(LOWER, is(uplo, 'U') ? adjoint(A) : operand(A), L);
    return hermitian_selected(select_all(n), 'L', L, &m, w, A);
}
