#include "blas/blas.h"
#include "lapack/auxiliary/conversion.h"
#include "lapack/auxiliary/sorting.h"
#include "lapack/svd/compact.h"

static void rotate_pair(const CompactMerge *m, Index i, Real sign, Matrix B)
{
    rotate(row_vector(B, integer_at(m->dropped, i) - 1), row_vector(B, integer_at(m->kept, i) - 1),
           m->cosines[i], sign * m->sines[i]);
}

static Index *order_of(Scratch *scratch, const CompactMerge *m)
{
    Index *order = take(scratch, Index, m->n);
    for (Index i = 0; i < m->n; i++) order[i] = i ? integer_at(m->order, i) - 1 : m->row;
    return order;
}

void apply_deflation(const CompactMerge *m, VectorSide side, Matrix B)
{
    OPEN_SCRATCH(scratch);
    for (Index i = 0; i < m->rotations; i++) rotate_pair(m, i, 1, B);
    gather_columns(transposed(row_range(B, 0, m->n)), order_of(&scratch, m));
    if (side == RIGHT_VECTORS && m->sqre) rotate(row_vector(B, m->n), row_vector(B, 0), m->c, m->s);
}

static void form_vector(const CompactMerge *m, VectorSide side, Index i, Matrix x)
{
    const Real *poles = m->poles;
    for (Index j = 0; j < m->count; j++) {
        Real gap = j <= i ? (poles[j] - poles[i]) - m->above_pole[i]
                          : (poles[j] - poles[i + 1]) - m->above_next_pole[i];
        Real sum = poles[j] + m->roots[i];
        element(x, j) = side == LEFT_VECTORS ? m->z[j] / gap * (poles[j] / sum)
                                             : m->z[j] / gap / sum / m->lengths[i];
    }
    if (side == RIGHT_VECTORS) return;
    element(x, 0) = -1;
    scale_by_real(1 / norm2(x), x);
}

void apply_secular_vectors(const CompactMerge *m, VectorSide side, bool is_transposed, Matrix B)
{
    Index k = m->count, width = min(k, tuned(64, 3));
    B = row_range(B, 0, k);
    if (k == 1) {
        if (side == LEFT_VECTORS && m->z[0] < 0) scale_by_real(-1, row_vector(B, 0));
        return;
    }
    OPEN_SCRATCH(scratch);
    Matrix old = new_matrix(&scratch, k, B.cols), panel = new_matrix(&scratch, k, width);
    copy(B, old);
    for (Index from = 0; from < k; from += width) {
        Index to = min(from + width, k);
        Matrix X = column_range(panel, 0, to - from);
        for (Index i = from; i < to; i++) form_vector(m, side, i, column(X, i - from));
        if (is_transposed) gemm(1, transposed(X), old, 0, row_range(B, from, to));
        else gemm(1, X, row_range(old, from, to), from > 0, B);
    }
}

void apply_merge(const CompactMerge *m, VectorSide side, Matrix B)
{
    if (side == LEFT_VECTORS) apply_deflation(m, side, B);
    apply_secular_vectors(m, side, side == LEFT_VECTORS, B);
    if (side == LEFT_VECTORS) return;
    OPEN_SCRATCH(scratch);
    if (m->sqre) rotate(row_vector(B, m->n), row_vector(B, 0), m->c, -m->s);
    scatter_columns(transposed(row_range(B, 0, m->n)), order_of(&scratch, m));
    for (Index i = m->rotations - 1; i >= 0; i--) rotate_pair(m, i, -1, B);
}

static void apply_node(const CompactTree *t, TreeNode p, VectorSide side, Matrix B)
{
    Index order = p.n + (side == RIGHT_VECTORS ? p.sqre : 0);
    Matrix rows = row_range(B, p.first, p.first + order);
    if (is_leaf(t, p)) {
        Real *vectors = (side == LEFT_VECTORS ? t->u : t->vt) + p.first;
        multiply_in_place_by_real(transposed(rows), real_view(vectors, order, order, 1, t->ld));
        return;
    }
    CompactMerge m = merge_at(t, p);
    Index slot = slot_of(p);
    m.count = integer_at(t->k, slot), m.rotations = integer_at(t->givptr, slot);
    m.c = t->c[slot], m.s = t->s[slot];
    if (side == RIGHT_VECTORS) apply_merge(&m, side, rows);
    apply_node(t, child_of(p, false), side, B);
    apply_node(t, child_of(p, true), side, B);
    if (side == LEFT_VECTORS) apply_merge(&m, side, rows);
}

void apply_tree(const CompactTree *tree, VectorSide side, Matrix B)
{
    apply_node(tree, (TreeNode){0, tree->n, 0, 0, 1}, side, B);
}
