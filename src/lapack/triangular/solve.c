#include "lapack/triangular/solve.h"

#include "blas/blas.h"
#include "core/threads.h"
#include "lapack/kernels/tiny.h"
#include "lapack/kernels/triangles_in_lanes.h"

Index first_zero_pivot(Shaped T)
{
    for (Index j = 0; j < T.matrix.rows; j++)
        if (shaped_value(&T, j, j) == 0) return j + 1;
    return 0;
}

/* The unknown that substitution finds at this step. */
static Index unknown_at(const Shaped *T, Index step)
{
    return T->above == 0 ? step : T->matrix.rows - 1 - step;
}

/* Unpacks a panel of columns, or of rows, at a time. */
static void solve_by_panels(const Shaped *T, Matrix B)
{
    bool down = runs_down(T), is_unit = T->implied == ONES_ON_DIAGONAL;
    Shaped lines = down ? *T : shaped_transposed(*T);
    Index n = B.rows, reach = min(n, T->below + T->above);
    Index width = min(n, tuned(is_packed(T) ? 96 : reach < 96 ? 16 : 48, 5));
    OPEN_SCRATCH(scratch);
    Matrix panel = new_matrix(&scratch, min(n, width + reach), width);
    for (Index done = 0; done < n; done += width) {
        Index count = min(width, n - done), from = T->above ? n - done - count : done;
        Range rest = lines.above ? (Range){max(from - reach, 0), from}
                                 : (Range){from + count, min(from + count + reach, n)};
        Index top = min(from, rest.from);
        if (reach < n - 1) fill(0, panel);
        for (Index k = 0; k < count; k++) {
            Segment s = stored_column(&lines, from + k, true);
            copy(s.values, block(panel, s.from - top, k, s.values.rows, 1));
        }

        Matrix beside = block(panel, rest.from - top, 0, rest.to - rest.from, count);
        Matrix X = row_range(B, from, from + count), others = row_range(B, rest.from, rest.to);
        Operand corner = operand(transposed_if(!down, block(panel, from - top, 0, count, count)));
        if (!down) gemm(-1, transposed(beside), others, 1, X);
        solve_left((Triangle){corner, T->above > 0, is_unit}, X);
        if (down) gemm(-1, beside, X, 1, others);
    }
}

void triangular_solve(Shaped T, Matrix B)
{
    bool is_unit = T.implied == ONES_ON_DIAGONAL, is_band = T.below + T.above < B.rows - 1;
    bool is_compact = is_band || is_packed(&T), is_narrow = is_band && T.below + T.above < 4;
    if (!is_band && suits_tiny_solve(B.rows, B.cols)) kernel(tiny_triangular_solve)(&T, &B);
    else if (suits_lanes(&T, B)) kernel(solve_triangles_in_lanes)(&T, 1, &B);
    else if (B.cols == 1 || is_narrow || (is_compact && B.cols < 6)) {
        for (Index j = 0; j < B.cols; j++) apply_shaped_triangle(&T, true, strided(column(B, j)));
    } else if (is_compact) solve_by_panels(&T, B);
    else solve_left((Triangle){T.matrix, T.above > 0, is_unit}, B);
}

/* No element of a safe solution is larger, which leaves the caller room to add many up. */
#define CEILING (ULP / SAFE_MIN)

static Real largest_part_in(Operand x)
{
    Real largest = 0;
    for (Index i = 0; i < x.rows; i++) largest = larger(largest, largest_part(element(x, i)));
    return largest;
}

/* Scales x and *scale by a power of two that takes `size` to `limit` or under. */
static void shrink(Matrix x, Real *scale, Real size, Real limit)
{
    if (!(size > limit && limit > 0 && isfinite(size))) return;
    int exponent = ilogb(limit) - ilogb(size) - 1;
    for (Index i = 0; i < x.rows; i++) element(x, i) = times_power_of_two(element(x, i), exponent);
    *scale = scalbn(*scale, exponent);
}

/* Substitution that shrinks x before any division or update that could pass the ceiling: Anderson,
 * "Robust triangular solves for use in condition estimation" (LAPACK Working Note 36). */
static Real substitute_carefully(const Shaped *T, Matrix x)
{
    Real scale = 1;
    shrink(x, &scale, largest_part_in(operand(x)), CEILING);
    for (Index step = 0; step < x.rows; step++) {
        Index j = unknown_at(T, step);
        Scalar pivot = shaped_value(T, j, j);
        if (pivot == 0) {
            fill(0, x);
            element(x, j) = 1;
            scale = 0;
        } else {
            if (largest_part(pivot) < 1)
                shrink(x, &scale, largest_part(element(x, j)), largest_part(pivot) * CEILING);
            element(x, j) = divide(element(x, j), pivot);
        }

        Index from = T->above ? max(j - T->above, 0) : j + 1;
        Index to = T->above ? j : min(j + T->below + 1, x.rows);
        Real largest = 0;
        for (Index i = from; i < to; i++)
            largest = larger(largest, largest_part(shaped_value(T, i, j)));
        if (largest > 1) shrink(x, &scale, largest_part(element(x, j)), CEILING / largest);
        for (Index i = from; i < to; i++)
            element(x, i) -= mul(shaped_value(T, i, j), element(x, j));
        shrink(x, &scale, largest_part_in(operand(row_range(x, from, to))), CEILING);
    }
    return scale;
}

/* An overflow in a plain solve leaves its mark in the result, so try that first. */
void safe_triangular_solve(Shaped T, Matrix X, Real *scales)
{
    OPEN_SCRATCH(scratch);
    Index width = min(X.cols, tuned(192, 3));
    Matrix trials = new_matrix(&scratch, X.rows, width);
    bool is_singular = first_zero_pivot(T);
    for (Index first = 0; first < X.cols; first += width) {
        Matrix trial = column_range(trials, 0, min(width, X.cols - first));
        copy(column_range(X, first, first + trial.cols), trial);
        if (!is_singular) triangular_solve(T, trial);
        for (Index k = 0; k < trial.cols; k++) {
            Matrix x = column(X, first + k);
            bool is_safe = !is_singular && sum_abs1(column(trial, k)) <= CEILING;
            if (is_safe) copy(column(trial, k), x);
            scales[first + k] = is_safe ? 1 : substitute_carefully(&T, x);
        }
    }
}

void off_diagonal_norms(Shaped T, Real *norms)
{
    Index n = T.matrix.rows;
    if (runs_down(&T)) {
        for (Index j = 0; j < n; j++) norms[j] = sum_abs1(stored_column(&T, j, false).values);
        return;
    }
    T = shaped_transposed(T);
    for (Index j = 0; j < n; j++) norms[j] = 0;
    for (Index i = 0; i < n; i++) {
        Segment row = stored_column(&T, i, false);
        for (Index j = row.from; j < row.to; j++)
            norms[j] += abs1(element(row.values, j - row.from));
    }
}

static void solve_system(const System *system, char trans, Matrix B)
{
    triangular_solve(shaped_op(trans, system->A), B);
}

System triangular_system(Shaped T) { return (System){.A = T, .solve = solve_system}; }
