/* Parlett and Reinsch's balancing, with the 2-norms and the diagonal of James, Langou and Lowery,
 * "On matrix balancing and eigenvector computation", 2014. */
#include "lapack/schur/balance.h"

#include "blas/blas.h"

#include "lapack/schur/spectrum.h"

static bool is_isolated_row(Matrix A, Index i, Range active)
{
    for (Index j = active.from; j < active.to; j++)
        if (j != i && at(A, i, j) != 0) return false;
    return true;
}

static void exchange(Matrix A, Range active, Index i, Index place, Real *record)
{
    record[place] = (Real)(i + 1);
    if (i == place) return;
    Matrix above = row_range(A, 0, active.to), right = column_range(A, active.from, A.cols);
    swap_vectors(column(above, i), column(above, place));
    swap_vectors(row_vector(right, i), row_vector(right, place));
}

static Range isolate_eigenvalues(Matrix A, Real *record)
{
    Range active = {0, A.rows};
    for (Index i = active.to - 1; i >= 0 && active.to > 1; i--) {
        if (!is_isolated_row(A, i, active)) continue;
        exchange(A, active, i, active.to - 1, record);
        i = --active.to;
    }
    for (Index j = 0; j < active.to && active.to - active.from > 1; j++) {
        if (!is_isolated_row(transposed(A), j, active)) continue;
        exchange(A, active, j, active.from, record);
        j = active.from++;
    }
    return active;
}

static Real largest_of(Matrix x) { return modulus(element(x, largest_abs1_at(x))); }

/* Scales column i and row i towards equal norms. Returns whether that was worth doing. */
static bool even_out(Matrix A, Range active, Index i, Real *scale_so_far)
{
    Matrix down = row_range(column(A, i), 0, active.to);
    Matrix across = row_range(row_vector(A, i), active.from, A.cols);
    Real c = vector_length(row_range(down, active.from, active.to));
    Real r = vector_length(row_range(across, 0, active.to - active.from)), before = c + r, f = 1;
    if (c == 0 || r == 0 || !isfinite(before) || (c >= r / 2 && c / 2 < r)) return false;

    Real top_c = largest_of(down), top_r = largest_of(across), low = 2 * TINY, high = 1 / low;
    while (c < r / 2 && larger(f, larger(c, top_c)) < high && smaller(r / 2, top_r) > low)
        f *= 2, c *= 2, top_c *= 2, r /= 2, top_r /= 2;
    while (c / 2 >= r && larger(r, top_r) < high && smaller(f, smaller(c / 2, top_c)) > low)
        f /= 2, c /= 2, top_c /= 2, r *= 2, top_r *= 2;

    Real total = f * *scale_so_far;
    if (c + r >= (Real)0.95 * before || total <= TINY || total >= 1 / TINY) return false;
    *scale_so_far = total;
    Scalar on_diagonal = at(A, i, i);
    scale_by_real(1 / f, across);
    scale_by_real(f, down);
    at(A, i, i) = on_diagonal;
    return true;
}

Range balance(char job, Matrix A, Real *record)
{
    Range active = is_one_of(job, "PB") ? isolate_eigenvalues(A, record) : (Range){0, A.rows};
    for (Index i = active.from; i < active.to; i++) record[i] = 1;

    /* Each change lowers the norm off the diagonal, and the scales are bounded, so this ends. */
    for (bool changed = is_one_of(job, "SB"); changed;) {
        changed = false;
        for (Index i = active.from; i < active.to; i++)
            changed |= even_out(A, active, i, record + i);
    }
    return active;
}

static void undo_exchange(Matrix V, Index i, const Real *record)
{
    if (!(record[i] >= 1 && record[i] <= (Real)V.rows)) fill(NAN, row_vector(V, i));
    else if (record[i] != (Real)(i + 1))
        swap_vectors(row_vector(V, i), row_vector(V, (Index)record[i] - 1));
}

void undo_balance(char job, bool left, Range active, const Real *record, Matrix V)
{
    if (is_one_of(job, "SB") && active.to - active.from > 1)
        for (Index i = active.from; i < active.to; i++)
            if (record[i] != 1) scale_by_real(left ? 1 / record[i] : record[i], row_vector(V, i));
    if (!is_one_of(job, "PB")) return;
    for (Index i = active.from - 1; i >= 0; i--) undo_exchange(V, i, record);
    for (Index i = active.to; i < V.rows; i++) undo_exchange(V, i, record);
}
