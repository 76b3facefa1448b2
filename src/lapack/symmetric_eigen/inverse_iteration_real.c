/* Jessup and Ipsen, "Improving the accuracy of inverse iteration" (SISC 13, 1992). A vector is
 * accepted on its residual alone. If one is not, its block is solved by divide and conquer. */
#include "lapack/symmetric_eigen/inverse_iteration.h"

#include "blas/blas.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/sorting.h"
#include "lapack/symmetric_eigen/divide_and_conquer.h"
#include "lapack/symmetric_eigen/safe_scaling.h"

enum { LEAST_STEPS = 2, MOST_STEPS = 6 };

/* An unreduced block and its eigenvalues, scaled to about 1. */
typedef struct {
    Index n, count;
    Real *d, *e, *values; /* e ends with a 0 */
    Real tolerance;       /* for a residual */
    Real window;          /* vectors whose values are closer than this are made orthogonal */
} Problem;

/* One step of Gaussian elimination with partial pivoting. Unlike in shifted_lu.h, whose layout LAPACK
 * fixes, U's row is divided by its pivot, so that the solves wait for no division. */
typedef struct {
    Real multiplier, reciprocal, first, second;
    bool swaps;
} Row;

static void factor_shifted(const Problem *p, Real shift, Row *rows)
{
    Real diagonal = p->d[0] - shift, beside = p->e[0];
    for (Index i = 0; i < p->n; i++) {
        bool is_last = i + 1 == p->n, swaps = fabs(p->e[i]) > fabs(diagonal);
        Real next = is_last ? 0 : p->d[i + 1] - shift, beyond = is_last ? 0 : p->e[i + 1];
        Real pivot = swaps ? p->e[i] : diagonal;
        if (fabs(pivot) < ROUNDOFF) pivot = copysign(ROUNDOFF, pivot);
        Real reciprocal = 1 / pivot, multiplier = (swaps ? diagonal : p->e[i]) * reciprocal;
        Real first = swaps ? next : beside, second = swaps ? beyond : 0;
        rows[i] = (Row){multiplier, reciprocal, first * reciprocal, second * reciprocal, swaps};
        diagonal = (swaps ? beside : next) - multiplier * first;
        beside = swaps ? -multiplier * beyond : beyond;
    }
}

static void solve_lower(Index n, const Row *rows, Real *x)
{
    Real carried = x[0];
    for (Index i = 0; i < n - 1; i++) {
        Real pivot = rows[i].swaps ? x[i + 1] : carried, other = rows[i].swaps ? carried : x[i + 1];
        x[i] = pivot;
        carried = other - rows[i].multiplier * pivot;
    }
    x[n - 1] = carried;
}

static void solve_upper(Index n, const Row *rows, Real *x)
{
    Real next = 0, beyond = 0;
    for (Index i = n - 1; i >= 0; i--) {
        x[i] = x[i] * rows[i].reciprocal - rows[i].second * beyond - rows[i].first * next;
        beyond = next, next = x[i];
    }
}

Real tridiagonal_residual(const Real *d, const Real *e, Real value, Real size, Matrix x)
{
    Real sum = 0, before = 0, unit = 1 / size;
    for (Index i = 0; i < x.rows; i++) {
        Real after = i + 1 < x.rows ? e[i] * element(x, i + 1) : 0;
        sum += square((before + (d[i] - value) * element(x, i) + after) * unit);
        before = i + 1 < x.rows ? e[i] * element(x, i) : 0;
    }
    return sqrt(sum);
}

/* Makes x a unit vector orthogonal to Q. A second pass is needed only if the first took much away. */
static void orthonormalize(Matrix Q, Matrix x)
{
    OPEN_SCRATCH(scratch);
    Matrix shares = new_vector(&scratch, Q.cols);
    Real length = norm2(x);
    for (int pass = 0; pass < 2 && Q.cols > 0; pass++) {
        Real before = length;
        gemv(1, transposed(Q), x, 0, shares);
        gemv(-1, Q, shares, 1, x);
        length = norm2(x);
        if (length > before / 2) break;
    }
    scale(1 / length, x);
}

static void fill_at_random(uint64_t *state, Index n, Real *x)
{
    for (Index i = 0; i < n; i++) {
        *state = *state * 6364136223846793005U + 1442695040888963407U; /* Knuth's MMIX */
        x[i] = (Real)((int64_t)(*state >> 40) - (1 << 23)) / (1 << 23);
    }
}

/* Returns whether every vector converged. */
static bool iterate(const Problem *p, Matrix Z, bool *converged)
{
    OPEN_SCRATCH(scratch);
    Row *rows = take(&scratch, Row, p->n);
    uint64_t state = 1;
    Real shift = -INFINITY;
    bool all = true;
    for (Index j = 0, nearby = 0; j < p->count; j++) {
        Real value = p->values[j], *x = &at(Z, 0, j);
        while (value - p->values[nearby] > p->window) nearby++;
        /* Equal shifts would favour the same vector again. */
        shift = larger(value, smaller(shift + 2 * ULP * fabs(value), value + p->tolerance / 2));
        factor_shifted(p, shift, rows);
        fill_at_random(&state, p->n, x);
        converged[j] = false;
        for (int step = 1; step <= MOST_STEPS && !converged[j]; step++) {
            solve_lower(p->n, rows, x);
            solve_upper(p->n, rows, x);
            orthonormalize(column_range(Z, nearby, j), column(Z, j));
            converged[j] = step >= LEAST_STEPS &&
                           tridiagonal_residual(p->d, p->e, value, 1, column(Z, j)) <= p->tolerance;
        }
        all &= converged[j];
    }
    return all;
}

/* Replaces Z, provided that each value has an eigenvalue of its own nearby. Destroys the matrix. */
static bool pick_from_all(const Problem *p, Matrix Z)
{
    OPEN_SCRATCH(scratch);
    Matrix all = new_matrix(&scratch, p->n, p->n);
    Index *order = take(&scratch, Index, p->n), *picked = take(&scratch, Index, p->count);
    if (divide_and_conquer(p->d, p->e, all)) return false;
    sorting_order(ASCENDING, p->d, p->n, order);
    for (Index j = 0, i = 0; j < p->count; j++, i++) {
        while (i < p->n && p->d[order[i]] < p->values[j] - 2 * p->tolerance) i++;
        if (i == p->n || !(p->d[order[i]] <= p->values[j] + 2 * p->tolerance)) return false;
        picked[j] = order[i];
    }
    for (Index j = 0; j < p->count; j++) copy(column(all, picked[j]), column(Z, j));
    return true;
}

void inverse_iteration_in_block(const Real *d, const Real *e, const Real *values, Real size,
                                Matrix Z, bool *converged)
{
    OPEN_SCRATCH(scratch);
    Index n = Z.rows;
    Real own_size = larger(tridiagonal_norm('M', n, d, e), ULP * size);
    Real factor = 1 / unit_near(own_size);
    Real norm = 3 * (larger(size, SAFE_MIN) * factor);
    Problem p = {n,
                 Z.cols,
                 take(&scratch, Real, n),
                 take(&scratch, Real, n),
                 take(&scratch, Real, Z.cols),
                 .tolerance = (2 + sqrt((Real)n) / 2) * ULP * norm,
                 .window = norm * larger((Real)1e-3, 2 / (Real)n)};
    for (Index i = 0; i < n; i++) p.d[i] = d[i] * factor, p.e[i] = i + 1 < n ? e[i] * factor : 0;
    for (Index j = 0; j < p.count; j++) p.values[j] = values[j] * factor;

    if (!iterate(&p, Z, converged) && pick_from_all(&p, Z))
        for (Index j = 0; j < p.count; j++) converged[j] = true;
    for (Index j = 0; j < p.count; j++)
        if (at(Z, largest_abs1_at(column(Z, j)), j) < 0) scale(-1, column(Z, j));
}

Index inverse_iteration(const Real *d, const Real *e, const BlockSpectrum *spectrum, Matrix Z,
                        Integers failed)
{
    OPEN_SCRATCH(scratch);
    bool *converged = take(&scratch, bool, spectrum->count);
    Real size = tridiagonal_norm('M', Z.rows, d, e);
    fill(0, Z);
    for (Range own = {0, 0}; own.to < spectrum->count;) {
        own = values_of_block(spectrum, own.to);
        Range rows = block_rows(spectrum->blocks, integer_at(spectrum->owners, own.from) - 1);
        Matrix vectors = row_range(column_range(Z, own.from, own.to), rows.from, rows.to);
        inverse_iteration_in_block(d + rows.from, e + rows.from, spectrum->values + own.from, size,
                                   vectors, converged + own.from);
    }
    Index failures = 0;
    for (Index j = 0; j < spectrum->count; j++)
        if (!converged[j]) set_integer(failed, failures++, j + 1);
    return failures;
}
