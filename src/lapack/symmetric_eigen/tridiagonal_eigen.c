#include "lapack/symmetric_eigen/tridiagonal_eigen.h"

#include "blas/blas.h"
#include "lapack/auxiliary/conversion.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/sorting.h"
#include "lapack/symmetric_eigen/divide_and_conquer.h"
#include "lapack/symmetric_eigen/inverse_iteration.h"
#include "lapack/symmetric_eigen/tridiagonal_qr.h"

Index give_nan(Selection s, Index n, Index *m, Real *w, Matrix Z)
{
    *m = s.by_value ? 0 : s.to - s.from;
    for (Index i = 0; i < (s.by_value ? n : *m); i++) w[i] = NAN;
    if (Z.rows > 0) fill(NAN, column_range(Z, 0, *m));
    return n;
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
#if !IS_COMPLEX
    if (selects_all(s, n) && Z.row_stride == 1 &&
        n > tuned(1000, 30)) { /* spares n^2 of fresh memory */
        Index failed = divide_and_conquer(d, e, Z);
        sort_with_columns(ASCENDING, d, Z);
        copy(vector(d, n), vector(w, n));
        return failed;
    }
#endif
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
    bool are_few = n > tuned(32, 8) && *m * tuned(Z.rows > 0 ? 6 : 8, 2) <= n;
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
    unscale_selected(s, factor, w, *m);
    return failed;
}

Index tridiagonal_divide(Index n, Real *d, Real *e, bool updates, Matrix Z)
{
    Index m;
    if (n <= largest_iterated()) {
        if (!updates) set_identity(Z);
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
