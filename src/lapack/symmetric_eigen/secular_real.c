/* Gu and Eisenstat, "A divide-and-conquer algorithm for the symmetric tridiagonal eigenproblem" and
 * "... for the bidiagonal SVD" (SIMAX 16, 1995). A merge sets aside the values that hardly change,
 * finds the rest as roots of the secular equation, fits z to those roots so that the vectors come
 * out orthogonal, and multiplies the old vectors by the new. */
#include "lapack/symmetric_eigen/secular.h"

#include "blas/blas.h"
#include "core/threads.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/sorting.h"
#include "lapack/kernels/secular_equation.h"
#include "lapack/symmetric_eigen/safe_scaling.h"

typedef struct {
    Index n, half;
    bool squared;
    Real *d, *z;
    Matrix right, left; /* left is empty for an eigenproblem */
    Reach *reach;
    Index *kept, count;  /* the columns that are not deflated */
    Index tops, bottoms; /* how many of them have only that half */
    Deflation *record;   /* of the rotations, if one is wanted */
} Merge;

/* What the threads share. */
typedef struct {
    Secular equation;
    Real *fitted;
    Index pieces;
    bool is_left;
    Index first_root;
    Matrix vectors;
} Solution;

/* Moves all of z[from] into z[to], if that disturbs the diagonal little enough. */
static bool absorb(Merge *m, Index from, Index to, Real tolerance)
{
    Real *d = m->d, *z = m->z, gap = d[to] - d[from], weight = square(z[from]) + square(z[to]);
    if (fabs(gap * z[from] * z[to]) > tolerance * weight) return false;
    Real length = sqrt(weight), c = z[to] / length, s = -z[from] / length;
    z[to] = length;
    d[from] += s * s * gap;
    d[to] = larger(d[to] - s * s * gap, d[from] - s * s * gap);
    rotate(column(m->right, from), column(m->right, to), c, s);
    rotate(column(m->left, from), column(m->left, to), c, s);
    if (m->record) m->record->turns[m->record->turn_count++] = (Turn){from, to, c, s};
    m->reach[to] |= m->reach[from];
    m->reach[from] = DEFLATED;
    return true;
}

/* Lists the columns that remain, by ascending d. The zero pole of an SVD always does. */
static void deflate(Merge *m, Real tolerance, Real negligible_z)
{
    Index fixed = m->squared;
    sorting_order(ASCENDING, m->d, m->n, m->kept);
    if (m->squared) m->d[m->half - 1] = 0, m->reach[m->half - 1] = BOTH;
    m->count = fixed;
    for (Index i = fixed; i < m->n; i++) {
        Index j = m->kept[i];
        if (fabs(m->z[j]) <= negligible_z) {
            m->reach[j] = DEFLATED;
            continue;
        }
        m->reach[j] = j < m->half ? TOP : BOTTOM;
        if (m->count > fixed && absorb(m, m->kept[m->count - 1], j, tolerance)) m->count--;
        m->kept[m->count++] = j;
    }
    if (m->squared && m->count > 1) m->d[m->kept[1]] = larger(m->d[m->kept[1]], tolerance / 2);
}

static void find_roots(void *context, Index piece)
{
    Solution *s = context;
    Range roots = share_of(s->equation.n, SECULAR_GRAIN, s->pieces, piece);
    kernel(find_secular_roots)(&s->equation, roots.from, roots.to);
}

static void fit_weights(void *context, Index piece)
{
    Solution *s = context;
    Range poles = share_of(s->equation.n, SECULAR_GRAIN, s->pieces, piece);
    kernel(fit_secular_weights)(&s->equation, poles.from, poles.to, s->fitted);
}

static void form_vectors(void *context, Index piece)
{
    Solution *s = context;
    Range columns = share_of(s->vectors.cols, 1, s->pieces, piece);
    for (Index j = columns.from; j < columns.to; j++) {
        Real *x = &at(s->vectors, 0, j);
        if (s->is_left) kernel(form_left_secular_vector)(&s->equation, s->first_root + j, x);
        else kernel(form_secular_vector)(&s->equation, s->first_root + j, x);
    }
}

static void share(Solution *s, Task *task)
{
    Index threads = threads_for((double)s->equation.n * (double)s->equation.n);
    s->pieces = threads == 1 ? 1 : 4 * threads;
    parallel_for(threads, s->pieces, task, s);
}

/* Reorders the kept columns as TOP, BOTH, BOTTOM, and the poles and fitted weights with them. */
static void group_by_reach(Merge *m, const Real *fitted, Real *d, Real *z, Index *grouped)
{
    Index sizes[BOTH + 1] = {0};
    for (Index i = 0; i < m->count; i++) sizes[m->reach[m->kept[i]]]++;
    m->tops = sizes[TOP], m->bottoms = sizes[BOTTOM];
    Index next[] = {[TOP] = 0, [BOTH] = m->tops, [BOTTOM] = m->count - m->bottoms};
    for (Index i = 0; i < m->count; i++) {
        Index j = m->kept[i], place = next[m->reach[j]]++;
        grouped[place] = j, d[place] = m->d[j], z[place] = fitted[i];
    }
    m->kept = grouped;
}

/* Moves the deflated columns out of the first `count`, to where kept ones were. */
static void make_room(const Merge *m, Matrix Q)
{
    for (Index j = 0, vacant = m->count; j < m->count; j++) {
        if (m->reach[j] != DEFLATED) continue;
        while (m->reach[vacant] == DEFLATED) vacant++;
        copy_vector(operand(column(Q, j)), column(Q, vacant++));
    }
}

static void update_vectors(const Merge *m, Solution *s, bool is_left)
{
    Matrix Q = is_left ? m->left : m->right;
    if (Q.rows == 0) return;
    OPEN_SCRATCH(scratch);
    Index k = m->count, width = even_block(k, tuned(512, 8), 8);
    Matrix top = row_range(Q, 0, m->half), bottom = row_range(Q, m->half, Q.rows);
    Matrix old_top = new_matrix(&scratch, top.rows, k - m->bottoms);
    Matrix old_bottom = new_matrix(&scratch, bottom.rows, k - m->tops);
    for (Index j = 0; j < old_top.cols; j++)
        copy_vector(operand(column(top, m->kept[j])), column(old_top, j));
    for (Index j = 0; j < old_bottom.cols; j++)
        copy_vector(operand(column(bottom, m->kept[m->tops + j])), column(old_bottom, j));
    make_room(m, Q);

    Matrix panel = new_matrix(&scratch, k, width);
    for (Index from = 0; from < k; from += width) {
        Index to = min(from + width, k);
        s->is_left = is_left, s->first_root = from, s->vectors = column_range(panel, 0, to - from);
        share(s, form_vectors);
        gemm(1, old_top, row_range(s->vectors, 0, old_top.cols), 0, column_range(top, from, to));
        gemm(1, old_bottom, row_range(s->vectors, m->tops, k), 0, column_range(bottom, from, to));
    }
}

static Merge new_merge(Scratch *scratch, Index n, Index half, Real *d, Real *z, Matrix right)
{
    return (Merge){.n = n,
                   .half = half,
                   .d = d,
                   .z = z,
                   .right = right,
                   .left = row_range(right, 0, 0),
                   .reach = take(scratch, Reach, n),
                   .kept = take(scratch, Index, n)};
}

/* For d and z that are deflated, and scaled to about 1. */
static void merge(Merge *m)
{
    OPEN_SCRATCH(scratch);
    Index k = m->count, padded = round_up(k, SECULAR_GRAIN);
    if (k == 0) return;

    Real *d = take(&scratch, Real, padded), *z = take(&scratch, Real, padded);
    for (Index i = 0; i < k; i++) d[i] = m->d[m->kept[i]], z[i] = m->z[m->kept[i]];
    for (Index i = k; i < padded; i++) z[i] = 0;
    Solution s = {.equation = {k, m->squared, d, z, take(&scratch, Real, padded),
                               take(&scratch, Real, padded)},
                  .fitted = take(&scratch, Real, padded)};
    share(&s, find_roots);
    share(&s, fit_weights);
    group_by_reach(m, s.fitted, d, z, take(&scratch, Index, k));
    update_vectors(m, &s, false);
    update_vectors(m, &s, true);
    make_room(m, view(m->d, 1, m->n, 1, 1));
    for (Index i = 0; i < k; i++) m->d[i] = secular_root(&s.equation, i);
}

/* Leaves d in a new unit, which it returns, and z with rho absorbed. */
static Real scale_and_deflate(Merge *m, Real rho)
{
    Real size = larger(largest_magnitude(m->d, m->n), rho), unit = unit_near(size);
    Real length = sqrt(rho / unit), tolerance = 2 * ULP * larger(size / unit, 1);
    scale(1 / unit, vector(m->d, m->n));
    scale(length, vector(m->z, m->n));
    deflate(m, tolerance, length > 0 ? tolerance / length : 0);
    return unit;
}

void merge_eigensystems(Index half, Real *d, Real rho, Real *z, Matrix Q)
{
    if (rho == 0) return;
    OPEN_SCRATCH(scratch);
    Merge m = new_merge(&scratch, Q.cols, half, d, z, Q);
    Real unit = scale_and_deflate(&m, rho);
    merge(&m);
    scale(unit, vector(d, m.n));
}

/* Leaves d and z in a new unit, which it returns. */
static Real scale_and_deflate_squared(Merge *m)
{
    Index n = m->n, pivot = m->half - 1;
    Real *d = m->d, *z = m->z;
    d[pivot] = 0;
    Real size = larger(largest_magnitude(d, n), largest_magnitude(z, n)), unit = unit_near(size);
    Real tolerance = 2 * ULP * larger(size / unit, 1);
    scale(1 / unit, vector(d, n));
    scale(1 / unit, vector(z, n));
    for (Index j = 0; j < n; j++) d[j] = j == pivot ? -1 : fabs(d[j]); /* the pivot sorts first */
    z[pivot] = copysign(larger(fabs(z[pivot]), tolerance), z[pivot]);
    m->squared = true;
    deflate(m, tolerance, tolerance);
    return size == 0 ? 0 : unit;
}

void merge_singular_systems(Index half, Real *d, Real *z, Matrix U, Matrix V)
{
    OPEN_SCRATCH(scratch);
    Merge m = new_merge(&scratch, V.cols, half, d, z, V);
    m.left = U;
    Real unit = scale_and_deflate_squared(&m);
    if (unit == 0) return;
    merge(&m);
    scale(unit, vector(d, m.n));
}

/* A merge without vectors, whose deflation goes to the record. */
static Merge new_recorded_merge(Scratch *scratch, Index n, Index half, Real *d, Real *z,
                                Deflation *record)
{
    Merge m = new_merge(scratch, n, half, d, z, view(d, 0, n, 1, 0));
    *record = (Deflation){.columns = m.kept, .reach = m.reach, .turns = take(scratch, Turn, n)};
    m.record = record;
    return m;
}

static void finish_record(const Merge *m, Real unit_of_d, Real divisor_of_z)
{
    OPEN_SCRATCH(scratch);
    scale(unit_of_d, vector(m->d, m->n));
    for (Index i = 0; i < m->count; i++) m->z[m->kept[i]] /= divisor_of_z;
    Index *order = take(&scratch, Index, m->n), next = m->record->count = m->count;
    sorting_order(DESCENDING, m->d, m->n, order);
    for (Index i = 0; i < m->n; i++)
        if (m->reach[order[i]] == DEFLATED) m->kept[next++] = order[i];
}

Deflation deflate_eigensystem(Scratch *scratch, Index n, Index half, Real *d, Real rho, Real *z)
{
    Deflation result;
    Merge m = new_recorded_merge(scratch, n, half, d, z, &result);
    Real unit = scale_and_deflate(&m, rho);
    finish_record(&m, unit, sqrt(rho / unit));
    return result;
}

Deflation deflate_singular_system(Scratch *scratch, Index n, Index half, Real *d, Real *z)
{
    Deflation result;
    Merge m = new_recorded_merge(scratch, n, half, d, z, &result);
    Real unit = scale_and_deflate_squared(&m);
    finish_record(&m, unit, 1 / unit);
    return result;
}

Secular new_secular_equation(Scratch *scratch, Index n, bool squared, const Real *d, Real rho,
                             const Real *z, Real *unit)
{
    Index padded = round_up(n, SECULAR_GRAIN);
    Real *poles = take(scratch, Real, n), *weights = take(scratch, Real, padded);
    Real weight = largest_magnitude(z, n),
         size = larger(largest_magnitude(d, n), squared ? sqrt(rho) * weight : rho);
    *unit = isfinite(size) && isfinite(weight) ? unit_near(size) : NAN;
    Real length = squared ? sqrt(rho) / *unit : sqrt(rho / *unit);
    for (Index j = 0; j < n; j++) poles[j] = d[j] / *unit;
    for (Index j = 0; j < padded; j++) weights[j] = j < n ? z[j] * length : 0;
    return (Secular){
        n, squared, poles, weights, take(scratch, Real, padded), take(scratch, Real, padded)};
}
