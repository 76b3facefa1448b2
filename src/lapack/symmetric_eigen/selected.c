#include "lapack/symmetric_eigen/selected.h"

#include "blas/blas.h"
#include "lapack/auxiliary/conversion.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/sorting.h"
#include "lapack/symmetric_eigen/divide_and_conquer.h"
#include "lapack/symmetric_eigen/eigen.h"
#include "lapack/symmetric_eigen/inverse_iteration.h"
#include "lapack/symmetric_eigen/reduction.h"
#include "lapack/symmetric_eigen/tridiagonal_qr.h"
#include "lapack/symmetric_eigen/two_stage.h"

/* Up to this order the QR iteration is the fastest way to all the vectors. */
static Index largest_iterated(void) { return tuned(32, 3); }

static Index give_nan(Selection s, Index n, Index *m, Real *w, Matrix Z)
{
    *m = s.by_value ? 0 : s.to - s.from;
    for (Index i = 0; i < (s.by_value ? n : *m); i++) w[i] = NAN;
    if (Z.rows > 0) fill(NAN, column_range(Z, 0, *m));
    return n;
}

/* Also keeps rounding from taking a value out of the interval that selected it. */
static void unscale_values(Selection s, Real factor, Index m, Real *w)
{
    for (Index i = 0; factor != 1 && i < m; i++) w[i] /= factor;
    for (Index i = 0; s.by_value && i < m; i++)
        w[i] = w[i] <= s.low ? nextafter(s.low, s.high) : smaller(w[i], s.high);
}

/* Writes the pairs in places from to `to` of the ascending order. */
static void deliver(const Real *values, RealMatrix R, Index from, Index to, Real *w, Matrix Z)
{
    OPEN_SCRATCH(scratch);
    Index *order = take(&scratch, Index, R.cols);
    sorting_order(ASCENDING, values, R.cols, order);
    for (Index j = from; j < to; j++) {
        w[j - from] = values[order[j]];
        if (Z.rows > 0) copy_from_real(column(R, order[j]), column(Z, j - from));
    }
}

static Index solve_by_bisection(Selection s, Index n, const Real *d, const Real *e, Real *w,
                                Matrix Z)
{
    OPEN_SCRATCH(scratch);
    BlockSpectrum found = new_block_spectrum(&scratch, n);
    bisect(s, n, d, e, &found);
    RealMatrix R = new_real_matrix(&scratch, Z.rows, found.count);
    Index failed =
        Z.rows > 0 ? inverse_iteration(d, e, &found, R, integers_of(take(&scratch, Index, n))) : 0;
    deliver(found.values, R, 0, found.count, w, Z);
    return failed;
}

/* Destroys d and e. */
static Index solve_whole(Selection s, Index n, Real *d, Real *e, Real *w, Matrix Z)
{
    if (Z.rows == 0) {
        Index failed = tridiagonal_eigenvalues(n, d, e);
        for (Index j = s.from; j < s.to; j++) w[j - s.from] = d[j];
        return failed;
    }
    OPEN_SCRATCH(scratch);
    RealMatrix R = new_real_matrix(&scratch, n, n);
    Index failed = divide_and_conquer(d, e, R);
    deliver(d, R, s.from, s.to, w, Z);
    return failed;
}

/* For a finite matrix at a safe scale, which is destroyed. */
static Index solve_tridiagonal(Selection s, Index n, Real *d, Real *e, Index *m, Real *w, Matrix Z)
{
    s = selection_by_place(s, n, d, e);
    *m = s.to - s.from;
    if (*m == 0) return 0;
    bool is_precise = s.tolerance > 0 && s.tolerance < ROUNDOFF * tridiagonal_norm('M', n, d, e);
    if (!is_precise) s.tolerance = 0; /* inverse iteration needs that much */
    bool are_few = n > tuned(64, 8) && *m * tuned(Z.rows > 0 ? 6 : 8, 2) <= n;
    if (are_few || (is_precise && Z.rows == 0)) {
        if (!solve_by_bisection(s, n, d, e, w, Z)) return 0;
    }
    if (!is_precise) return solve_whole(s, n, d, e, w, Z);

    OPEN_SCRATCH(scratch);
    solve_by_bisection(s, n, d, e, w, row_range(Z, 0, 0));
    return solve_whole(s, n, d, e, take(&scratch, Real, n), Z);
}

Index tridiagonal_selected(Selection s, Index n, const Real *d, const Real *e, Index *m, Real *w,
                           Matrix Z)
{
    *m = 0;
    if (n == 0) return 0;
    Real largest = tridiagonal_norm('M', n, d, e), factor = safe_scaling(largest);
    if (!isfinite(largest)) return give_nan(s, n, m, w, Z);

    OPEN_SCRATCH(scratch);
    Real *diagonal = take(&scratch, Real, n), *beside = take(&scratch, Real, n);
    for (Index i = 0; i < n; i++) diagonal[i] = d[i] * factor;
    for (Index i = 0; i < n - 1; i++) beside[i] = e[i] * factor;
    Index failed = solve_tridiagonal(scaled_selection(s, factor), n, diagonal, beside, m, w, Z);
    unscale_values(s, factor, *m, w);
    return failed;
}

Index tridiagonal_divide(Index n, Real *d, Real *e, bool updates, Matrix Z)
{
    Index m;
    if (n <= largest_iterated()) {
        if (!updates) fill(0, Z);
        for (Index j = 0; !updates && j < n; j++) at(Z, j, j) = 1;
        return tridiagonal_qr(n, d, e, Z);
    }
    if (!updates) return tridiagonal_selected(select_all(n), n, d, e, &m, d, Z);
    if (!isfinite(tridiagonal_norm('M', n, d, e))) return give_nan(select_all(n), n, &m, d, Z);

    OPEN_SCRATCH(scratch);
    RealMatrix R = new_real_matrix(&scratch, n, n);
    Index failed = divide_and_conquer(d, e, R);
    multiply_in_place_by_real(Z, R);
    sort_with_columns(ASCENDING, d, Z);
    return failed;
}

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

Index hermitian_selected(Selection s, char uplo, Matrix A, Index *m, Real *w, Matrix Z)
{
    Index n = *m = A.rows;
    if (n == 0) return 0;
    if (selects_all(s, n) && s.tolerance <= 0 && (Z.rows == 0 || n <= largest_iterated())) {
        if (Z.rows > 0) copy_part(part_argument(uplo), A, Z);
        return hermitian_eigen(Z.rows > 0, uplo, Z.rows > 0 ? Z : A, w);
    }
    Matrix L = is(uplo, 'U') ? reversed(A) : A;
    Real factor = scale_to_safety(L);
    if (isnan(factor)) return give_nan(s, n, m, w, Z);

    OPEN_SCRATCH(scratch);
    Real *d = take(&scratch, Real, n), *e = take(&scratch, Real, n);
    Matrix tau = new_vector(&scratch, n - 1);
    if (Z.rows == 0 && n > small_reduction_limit()) tridiagonalize_in_two_stages(L, d, e);
    else tridiagonalize_triangle(uplo, A, d, e, tau.data);
    Index failed = solve_tridiagonal(scaled_selection(s, factor), n, d, e, m, w, Z);
    if (Z.rows > 0)
        multiply_triangle_q(uplo, 'N', operand(A), operand(tau), column_range(Z, 0, *m));
    unscale_values(s, factor, *m, w);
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
