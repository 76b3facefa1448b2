#include "lapack/svd/compact.h"

#include "blas/blas.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/rotations.h"
#include "lapack/auxiliary/sorting.h"
#include "lapack/kernels/secular_equation.h"
#include "lapack/svd/divide_and_conquer.h"

CompactMerge new_compact_merge(Scratch *scratch, Index row, Index n, Index sqre)
{
    Index *positions = take(scratch, Index, 3 * n);
    Real *x = take(scratch, Real, 8 * n);
    return (CompactMerge){.row = row,
                          .n = n,
                          .sqre = sqre,
                          .order = integers_of(positions),
                          .kept = integers_of(positions + n),
                          .dropped = integers_of(positions + 2 * n),
                          .sines = x,
                          .cosines = x + n,
                          .roots = x + 2 * n,
                          .poles = x + 3 * n,
                          .z = x + 4 * n,
                          .above_pole = x + 5 * n,
                          .above_next_pole = x + 6 * n,
                          .lengths = x + 7 * n};
}

void deflate_compactly(CompactMerge *m, Real *d, Real *z)
{
    Index n = m->n, row = m->row, count = 1, dropped = 0;
    d[row] = 0;
    Real size = larger(largest_magnitude(d, n), largest_magnitude(z, n + m->sqre));
    Real tolerance = larger(4 * ULP * size, SAFE_MIN * ULP * 2);
    Rotation null = make_rotation(z[row], m->sqre ? z[n] : 0);
    m->c = null.c, m->s = -null.s, m->rotations = 0;
    z[row] = copysign(larger(fabs(null.r), tolerance), null.r);

    OPEN_SCRATCH(scratch);
    Index *sorted = take(&scratch, Index, n), *deflated = take(&scratch, Index, n);
    d[row] = -1; /* sorts first */
    sorting_order(ASCENDING, d, n, sorted);
    d[row] = 0;
    for (Index i = 1; i < n; i++) {
        Index j = sorted[i], before = sorted[count - 1];
        if (fabs(z[j]) <= tolerance) {
            deflated[dropped++] = j;
            continue;
        }
        if (count > 1 && d[j] - d[before] <= tolerance) {
            Rotation g = make_rotation(z[j], z[before]);
            set_integer(m->kept, m->rotations, j + 1);
            set_integer(m->dropped, m->rotations, before + 1);
            m->cosines[m->rotations] = g.c, m->sines[m->rotations++] = -g.s;
            z[j] = g.r, deflated[dropped++] = before, count--;
        }
        sorted[count++] = j;
    }

    Real *values = take(&scratch, Real, n);
    Index *rank = take(&scratch, Index, n);
    for (Index i = 0; i < dropped; i++) values[i] = d[deflated[i]];
    sorting_order(ASCENDING, values, dropped, rank);
    for (Index i = 0; i < dropped; i++) sorted[count + i] = deflated[rank[i]];
    for (Index i = 0; i < n; i++) set_integer(m->order, i, sorted[i] + 1);
    for (Index i = 0; i < count; i++) m->poles[i] = d[sorted[i]], m->z[i] = z[sorted[i]];
    for (Index i = 0; i < dropped; i++) d[count + i] = values[rank[i]];
    if (count > 1) m->poles[1] = larger(m->poles[1], tolerance / 2);
    m->count = count;
}

/* The equation of d and weight z, in units of a power of two. */
static Secular scaled_equation(Scratch *scratch, Index n, const Real *d, const Real *z, Real weight,
                               Real *unit)
{
    Real size = larger(d[n - 1], weight * largest_magnitude(z, n));
    *unit = ldexp((Real)1, ilogb(smaller(larger(size, SAFE_MIN), SAFE_MAX)));
    Index padded = round_up(n, SECULAR_GRAIN);
    Real *x = take(scratch, Real, 4 * padded);
    for (Index i = 0; i < 4 * padded; i++) x[i] = 0;
    for (Index i = 0; i < n; i++) x[i] = d[i] / *unit, x[padded + i] = weight * z[i] / *unit;
    return (Secular){n, true, x, x + padded, x + 2 * padded, x + 3 * padded};
}

/* Root i minus d[j], with no cancellation. */
static Real root_above(const Secular *s, Index i, Index j)
{
    Real origin = s->origins[i], pole = s->d[j];
    return ((origin - pole) * (origin + pole) + s->offsets[i]) / (secular_root(s, i) + pole);
}

Real singular_root(Index n, Index i, const Real *d, const Real *z, Real rho, Real *differences,
                   Real *sums)
{
    OPEN_SCRATCH(scratch);
    Real unit;
    Secular s = scaled_equation(&scratch, n, d, z, sqrt(rho), &unit);
    kernel(find_secular_roots)(&s, i - i % SECULAR_GRAIN, i + 1);
    Real root = unit * secular_root(&s, i);
    for (Index j = 0; j < n; j++)
        differences[j] = -unit * root_above(&s, i, j), sums[j] = d[j] + root;
    return root;
}

void solve_compactly(CompactMerge *m)
{
    Index k = m->count;
    if (k == 1) {
        m->roots[0] = m->above_pole[0] = fabs(m->z[0]), m->lengths[0] = 1;
        return;
    }
    OPEN_SCRATCH(scratch);
    Real unit, *x = take(&scratch, Real, round_up(k, SECULAR_GRAIN));
    Secular s = scaled_equation(&scratch, k, m->poles, m->z, 1, &unit);
    kernel(find_secular_roots)(&s, 0, k);
    kernel(fit_secular_weights)(&s, 0, k, x);
    for (Index i = 0; i < k; i++) m->z[i] = copysign(unit * x[i], m->z[i]);
    for (Index i = 0; i < k; i++) {
        Real root = secular_root(&s, i);
        m->roots[i] = unit * root, m->above_pole[i] = unit * root_above(&s, i, i);
        if (i + 1 < k) m->above_next_pole[i] = unit * root_above(&s, i, i + 1);
        for (Index j = 0; j < k; j++)
            x[j] = m->z[j] / unit / root_above(&s, i, j) / (s.d[j] + root);
        m->lengths[i] = norm2(vector(x, k)) / unit;
    }
}

void extract_new_row(Index row, Real alpha, Real beta, Matrix ends, Real *new_row)
{
    for (Index j = 0; j < ends.rows; j++) {
        new_row[j] = (j <= row ? alpha : beta) * at(ends, j, j <= row);
        at(ends, j, j <= row) = 0;
    }
}

/* The factors stay in units of the largest element, since the lengths would leave the range. */
void merge_compactly(CompactMerge *m, Real *d, Real alpha, Real beta, Matrix ends)
{
    OPEN_SCRATCH(scratch);
    Real *new_row = take(&scratch, Real, ends.rows);
    d[m->row] = 0;
    Real size = larger(largest_magnitude(d, m->n), larger(fabs(alpha), fabs(beta))),
         unit = size == 0 ? 1 : size;
    for (Index i = 0; i < m->n; i++) d[i] /= unit;
    extract_new_row(m->row, alpha / unit, beta / unit, ends, new_row);
    deflate_compactly(m, d, new_row);
    solve_compactly(m);
    apply_deflation(m, RIGHT_VECTORS, ends);
    apply_secular_vectors(m, RIGHT_VECTORS, true, ends);
    for (Index i = 0; i < m->n; i++) d[i] = size * (i < m->count ? m->roots[i] : d[i]);
}

static Index divide_node(const CompactTree *t, TreeNode p, Real *d, Real *e, Matrix all_ends)
{
    Index cols = p.n + p.sqre;
    Matrix ends = row_range(all_ends, p.first, p.first + cols);
    if (is_leaf(t, p)) {
        OPEN_SCRATCH(scratch);
        Matrix V = new_matrix(&scratch, cols, cols);
        Index failures = divide_bidiagonal(d + p.first, e + p.first,
                                           column_major(t->u + p.first, p.n, p.n, t->ld), V);
        if (cols == 0) return 0;
        copy(transposed(V), column_major(t->vt + p.first, cols, cols, t->ld));
        copy(row_vector(V, 0), column(ends, 0));
        copy(row_vector(V, cols - 1), column(ends, 1));
        return failures > 0;
    }
    Index row = p.first + p.n / 2, slot = slot_of(p);
    Real alpha = d[row], beta = row + 1 < all_ends.rows ? e[row] : 0;
    if (!isfinite(alpha) || !isfinite(beta)) return 1;
    if (divide_node(t, child_of(p, false), d, e, all_ends) ||
        divide_node(t, child_of(p, true), d, e, all_ends))
        return 1;
    CompactMerge m = merge_at(t, p);
    merge_compactly(&m, d + p.first, alpha, beta, ends);
    set_integer(t->k, slot, m.count);
    set_integer(t->givptr, slot, m.rotations);
    t->c[slot] = m.c, t->s[slot] = m.s;
    return 0;
}

Index divide_compactly(const CompactTree *tree, Index sqre, Real *d, Real *e)
{
    OPEN_SCRATCH(scratch);
    Matrix ends = new_matrix(&scratch, tree->n + sqre, 2);
    Index failed = divide_node(tree, (TreeNode){0, tree->n, sqre, 0, 1}, d, e, ends);
    if (failed) fill(NAN, vector(d, tree->n));
    return failed;
}
