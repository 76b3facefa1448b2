#include "lapack/symmetric_eigen/rank_one.h"

#include "blas/blas.h"
#include "core/threads.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/kernels/secular_equation.h"
#include "lapack/symmetric_eigen/secular.h"

bool rank_one_eigenvalue(Index n, const Real *d, Real rho, const Real *z, Index i, Real *value,
                         Real *distances)
{
    OPEN_SCRATCH(scratch);
    Real unit;
    Secular s = new_secular_equation(&scratch, n, false, d, rho, z, &unit);
    kernel(find_secular_roots)(&s, i - i % SECULAR_GRAIN, i + 1);
    *value = secular_root(&s, i) * unit;
    for (Index j = 0; j < n; j++) distances[j] = (s.d[j] - s.origins[i] - s.offsets[i]) * unit;
    return !isnan(*value);
}

bool rank_one_eigensystem(const Real *d, Real rho, const Real *z, Real *values, Matrix S)
{
    OPEN_SCRATCH(scratch);
    Index n = S.rows, padded = round_up(n, SECULAR_GRAIN);
    Real unit, *fitted = take(&scratch, Real, padded), *x = take(&scratch, Real, padded);
    Secular s = new_secular_equation(&scratch, n, false, d, rho, z, &unit);
    kernel(find_secular_roots)(&s, 0, n);
    kernel(fit_secular_weights)(&s, 0, n, fitted);
    s.z = fitted;
    for (Index i = 0; i < n; i++) {
        values[i] = secular_root(&s, i) * unit;
        kernel(form_secular_vector)(&s, i, x);
        copy(vector(x, n), column(S, i));
    }
    return !isnan(largest_magnitude(values, n));
}

/* Newton's method in a bracket, on f(x) = f(0) + x sum z / (d (d - x)), which is accurate near 0. */
bool three_pole_root(const Real *d, const Real *z, Real f_at_zero, Real low, Real high, Real *root)
{
    Real x = 0;
    for (int step = 0; step < 200; step++) {
        Real change = 0, slope = 0;
        for (int j = 0; j < 3; j++) {
            Real term = z[j] / (d[j] - x);
            change += term * (x / d[j]), slope += term / (d[j] - x);
        }
        Real f = f_at_zero + change, next = x - f / slope;
        *(f < 0 ? &low : &high) = *root = x;
        if (step == 0 && !isfinite(f)) return false;
        if (fabs(f) <= 2 * ULP * fabs(f_at_zero)) return true;
        x = next > low && next < high ? next : low + (high - low) / 2;
        if (next == *root || x == low || x == high) return !isnan(f);
    }
    return false;
}

static Range span(Integers starts, Index node)
{
    Index from = integer_at(starts, node) - 1;
    return (Range){from, max(from, integer_at(starts, node + 1) - 1)};
}

static Operand matrix_of(const History *h, Index node)
{
    Range numbers = span(h->matrix_starts, node);
    Index order = lround(sqrt((double)(numbers.to - numbers.from)));
    return column_major(h->matrices + numbers.from, order, order, order);
}

/* Does to the row x what the node's merge did to its eigenvectors. */
static void replay(const History *h, Index node, Real *x)
{
    Range turns = span(h->turn_starts, node), order = span(h->order_starts, node);
    for (Index t = turns.from; t < turns.to; t++) {
        Real *a = x + integer_at(h->turn_columns, 2 * t) - 1,
             *b = x + integer_at(h->turn_columns, 2 * t + 1) - 1;
        rotate(vector(a, 1), vector(b, 1), h->turns[2 * t], h->turns[2 * t + 1]);
    }
    OPEN_SCRATCH(scratch);
    Matrix permuted = new_vector(&scratch, order.to - order.from);
    for (Index j = 0; j < permuted.rows; j++)
        element(permuted, j) = x[integer_at(h->orders, order.from + j) - 1];
    copy(permuted, vector(x, permuted.rows));
    Operand S = matrix_of(h, node);
    if (S.rows > permuted.rows) return;
    gemv(1, transposed(S), row_range(permuted, 0, S.rows), 0, vector(x, S.rows));
}

void rows_at_cut(const History *h, Index level, Index place, Index n, Real *z)
{
    Real *cut = z + n / 2;
    fill(0, vector(z, n));
    if (!has_merge(h, level, place)) return;
    for (Index below = 0; below < level; below++) {
        Index after = history_node(h, below, (2 * place + 1) << (level - below - 1)),
              before = after - 1;
        if (below == 0) {
            Operand first = matrix_of(h, before), second = matrix_of(h, after);
            copy(row_vector(first, first.rows - 1), vector(cut - first.rows, first.rows));
            copy(row_vector(second, 0), vector(cut, second.rows));
        } else {
            Range order = span(h->order_starts, before);
            replay(h, before, cut - (order.to - order.from));
            replay(h, after, cut);
        }
    }
}
