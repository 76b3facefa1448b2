/* QR or LQ makes the problem square, and a second reduction bidiagonal. If no singular value is cut
 * off, substitution solves that, and no singular vector is needed. */
#include "lapack/least_squares/by_svd.h"

#include "blas/blas.h"
#include "lapack/auxiliary/conversion.h"
#include "lapack/auxiliary/in_place.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/scaling.h"
#include "lapack/qr/qr.h"
#include "lapack/svd/bidiagonal.h"
#include "lapack/svd/divide_and_conquer.h"
#include "lapack/svd/reduction.h"
#include "lapack/svd/two_stage.h"

#include <string.h>

static Index rank_of(const Real *s, Index n, Real cutoff)
{
    while (n > 0 && s[n - 1] <= cutoff) n--;
    return n;
}

/* X := S^+ X */
static void divide_rows(const Real *s, Index rank, Matrix X)
{
    for (Index j = 0; j < X.cols; j++)
        for (Index i = 0; i < X.rows; i++) at(X, i, j) = i < rank ? at(X, i, j) / s[i] : 0;
}

static void substitute(const Real *d, const Real *e, Index step, Matrix B)
{
    for (Index i = B.rows - 1; i >= 0; i--)
        for (Index j = 0; j < B.cols; j++) {
            Scalar known = i + 1 < B.rows ? e[i * step] * at(B, i + 1, j) : 0;
            at(B, i, j) = (at(B, i, j) - known) / d[i * step];
        }
}

/* Whether a value is sure to be cut off, and divide and conquer is accurate enough to say which.
 * No element of d is under the smallest value, nor above the largest. */
static bool is_plainly_deficient(Index n, const Real *d, Real rcond)
{
    if (n > largest_bidiagonal_leaf() && rcond < 32 * ULP) return false;
    Real cutoff = rcond * largest_magnitude(d, n);
    for (Index i = 0; i < n; i++)
        if (fabs(d[i]) <= cutoff) return true;
    return false;
}

/* Cuts off and divides by the values s, which may be d itself. */
static Index solve_by_vectors(bool is_upper, Real *d, Real *e, const Real *s, Matrix B, Real rcond,
                              Index *rank)
{
    Index n = B.rows;
    OPEN_SCRATCH(scratch);
    RealMatrix U = new_real_matrix(&scratch, n, n), V = new_real_matrix(&scratch, n, n);
    Index failures = divide_bidiagonal(d, e, U, V);
    *rank = failures ? 0 : rank_of(s, n, rcond * s[0]);
    multiply_in_place_by_real(transposed(B), is_upper ? U : V);
    divide_rows(s, *rank, B);
    multiply_in_place_by_real(transposed(B), transposed(is_upper ? V : U));
    return failures;
}

Index solve_bidiagonal(bool is_upper, Real *d, Real *e, Matrix B, Real rcond, Index *rank)
{
    Index n = B.rows;
    if (!(rcond > 0 && rcond < 1)) rcond = ROUNDOFF;
    if (is_plainly_deficient(n, d, rcond))
        return solve_by_vectors(is_upper, d, e, d, B, rcond, rank);

    OPEN_SCRATCH(scratch);
    Real *s = take(&scratch, Real, 2 * n);
    for (Index i = 0; i < n; i++) s[i] = d[i], s[n + i] = i < n - 1 ? e[i] : 0;
    Index failures = bidiagonal_values(n, s, s + n);
    *rank = failures ? 0 : rank_of(s, n, rcond * s[0]);
    if (failures) fill(NAN, B);
    else if (*rank < n) failures = solve_by_vectors(is_upper, d, e, s, B, rcond, rank);
    else if (is_upper) substitute(d, e, 1, B);
    else substitute(d + n - 1, e + n - 2, -1, rows_reversed(B));
    memcpy(d, s, (size_t)n * sizeof *d);
    return failures;
}

static Index solve_in_two_stages(Matrix A, Matrix B, Real *s, Real rcond, Index *rank)
{
    OPEN_SCRATCH(scratch);
    TwoStages t = {new_bidiagonalization(&scratch, A, s), new_chase_record(&scratch, A.cols)};
    bidiagonalize_in_two_stages(&t, B);
    Index failures = solve_bidiagonal(true, s, t.first.e, B, rcond, rank);
    multiply_two_stage_p(&t, B);
    return failures;
}

static Index solve_square(SvdMethod method, Matrix A, Matrix B, Real *s, Real rcond, Index *rank)
{
    if (method == BY_DIVIDE_AND_CONQUER && suits_two_stages(A, B.cols))
        return solve_in_two_stages(A, B, s, rcond, rank);
    Index n = A.rows;
    OPEN_SCRATCH(scratch);
    Bidiagonalization b = new_bidiagonalization(&scratch, A, s);
    bidiagonalize(&b);
    multiply_q_left('C', A, vector(b.left_weights, n), B);
    if (method == BY_DIVIDE_AND_CONQUER) {
        Index failures = solve_bidiagonal(true, s, b.e, B, rcond, rank);
        multiply_q_left('N', conjugated(right_reflectors(A)),
                        conjugated(vector(b.right_weights, n - 1)), row_range(B, 1, n));
        return failures;
    }

    form_bordered_q(transposed(A), vector(b.right_weights, n));
    Index failures = bidiagonal_qr(
        true, n, s, b.e, &(SingularVectors){.left = transposed(B), .right = transposed(A)});
    *rank = rank_of(s, n, larger((rcond < 0 ? ULP : rcond) * s[0], SAFE_MIN));
    Matrix held = new_matrix(&scratch, n, B.cols);
    copy(B, held);
    divide_rows(s, *rank, held);
    gemm(1, adjoint(A), held, 0, B);
    return failures;
}

static Index solve_tall(SvdMethod method, Matrix A, Matrix B, Real *s, Real rcond, Index *rank)
{
    Index n = A.cols;
    if (A.rows > n) {
        OPEN_SCRATCH(scratch);
        factor_qr(&(QrProblem){A, new_vector(&scratch, n), B, false});
        fill_part(LOWER, 0, block(A, 1, 0, n - 1, n - 1));
    }
    return solve_square(method, row_range(A, 0, n), row_range(B, 0, n), s, rcond, rank);
}

/* A^T = Q R, so A = R^T Q^T and X = conj(Q) (R^T)^+ B. */
static Index solve_wide(SvdMethod method, Matrix A, Matrix B, Real *s, Real rcond, Index *rank)
{
    Index m = A.rows;
    OPEN_SCRATCH(scratch);
    Matrix tau = new_vector(&scratch, m), L = new_matrix(&scratch, m, m);
    qr(transposed(A), tau);
    fill(0, L);
    copy_part(LOWER, column_range(A, 0, m), L);
    Index failures = solve_square(method, L, row_range(B, 0, m), s, rcond, rank);
    fill(0, row_range(B, m, B.rows));
    multiply_q_left('N', adjoint(A), conjugated(tau), B);
    if (method == BY_QR_ITERATION) {
        form_q(transposed(A), tau);
        multiply_in_place(transposed(A), transposed(L));
    }
    return failures;
}

Index solve_by_svd(SvdMethod method, Matrix A, Matrix B, Real *s, Real rcond, Index *rank)
{
    Index m = A.rows, n = A.cols, k = min(m, n);
    *rank = 0;
    if (k == 0) return 0;
    Real largest = largest_modulus(WHOLE, A);
    if (largest == 0 || !(largest <= REAL_MAX)) {
        for (Index i = 0; i < k; i++) s[i] = largest == 0 ? 0 : NAN;
        fill(s[0], B);
        return largest == 0 ? 0 : k;
    }

    Scaling of_a = scaling_for_squaring(largest);
    Scaling of_b = scaling_for_squaring(largest_modulus(WHOLE, row_range(B, 0, m)));
    apply_scaling(of_a, WHOLE, A);
    apply_scaling(of_b, WHOLE, row_range(B, 0, m));
    Index failures = (m >= n ? solve_tall : solve_wide)(method, A, B, s, rcond, rank);
    unscale_solution(of_a, of_b, row_range(B, 0, n));
    undo_scaling(of_b, WHOLE, row_range(B, n, B.rows));
    undo_scaling_of_reals(of_a, s, k);
    return failures;
}
