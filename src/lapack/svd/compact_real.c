#include "lapack/svd/compact.h"

#include "blas/blas.h"
#include "blas/level1/rotations.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/sorting.h"
#include "lapack/svd/divide_and_conquer.h"
#include "lapack/symmetric_eigen/secular.h"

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
    Index n = m->n;
    Rotation null = make_rotation(z[m->row], m->sqre ? z[n] : 0);
    m->c = null.c, m->s = -null.s, z[m->row] = null.r;

    OPEN_SCRATCH(scratch);
    Deflation found = deflate_singular_system(&scratch, n, m->row + 1, d, z);
    Index count = m->count = found.count;
    m->rotations = found.turn_count;
    for (Index i = 0; i < m->rotations; i++) {
        set_integer(m->kept, i, found.turns[i].to + 1);
        set_integer(m->dropped, i, found.turns[i].from + 1);
        m->cosines[i] = found.turns[i].c, m->sines[i] = found.turns[i].s;
    }
    Index *order = found.columns;
    for (Index i = count, j = n - 1; i < j; i++, j--) SWAP(order[i], order[j]);
    for (Index i = 0; i < n; i++) set_integer(m->order, i, order[i] + 1);
    gather_columns(view(d, 1, n, 1, 1), order);
    for (Index i = 0; i < count; i++) m->poles[i] = d[i], m->z[i] = z[order[i]];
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
    Secular s = new_secular_equation(&scratch, n, true, d, rho, z, &unit);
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
    Secular s = new_secular_equation(&scratch, k, true, m->poles, 1, m->z, &unit);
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
