/* The Hermitian eigenproblem, by reduction to tridiagonal form and the QL/QR iteration. */
#include "lapack/symmetric_eigen/eigen.h"

#include "blas/blas.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/kernels/small_reduction.h"
#include "lapack/symmetric_eigen/reduction.h"
#include "lapack/symmetric_eigen/tridiagonal_qr.h"
#include "lapack/symmetric_eigen/two_stage.h"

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
    make_diagonal_real(A);
    Real largest = largest_modulus(LOWER, A);
    if (IS_COMPLEX && isinf(largest)) { /* the modulus of a finite number can overflow */
        scale_part(LOWER, (Real)0.5, A);
        return isfinite(largest_modulus(LOWER, A))
                   ? reduce_in_place(wants_vectors, A, d, e, tau) / 2
                   : NAN;
    }
    if (!isfinite(largest)) return NAN;
    Real factor = safe_scaling(largest);
    scale_part(LOWER, factor, A);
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
    for (Index i = 0; factor != 1 && i < n; i++) w[i] /= factor;
    return failed;
}
