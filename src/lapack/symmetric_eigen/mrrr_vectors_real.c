/* A value that is relatively far from the others gets its vector from one twisted factorization. A cluster
 * gets a representation shifted close to it, in which its gaps are relatively wider, and so on down a tree.
 * Nothing cheap proves such a representation robust (Willems and Lang, SISC 35, 2013), so a block's vectors
 * are checked, and replaced by inverse iteration if they fail. */
#include "blas/blas.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/random.h"
#include "lapack/symmetric_eigen/inverse_iteration.h"
#include "lapack/symmetric_eigen/mrrr.h"
#include "lapack/symmetric_eigen/representation.h"

enum { MOST_LEVELS = 12 };

/* One block. Its values are numbered from 0, as are Z's columns. */
typedef struct {
    Matrix Z;
    Range wanted;
    Real least_gap, diameter;
} Tree;

/* Neighbouring values, with brackets in the frame of R. */
typedef struct {
    Representation R;
    Index level;
    Range values;
    Bracket *brackets; /* from values.from on */
    Real gap_before, gap_after;
} Node;

static bool solve_node(const Tree *tree, const Node *node);

static void solve_singleton(const Tree *tree, const Node *node)
{
    Real value = middle_of(node->brackets[0]);
    Matrix z = column(tree->Z, node->values.from);
    Twisted t = twisted_vector(&node->R, (Range){0, z.rows}, value, -1,
                               ROUNDOFF * tree->least_gap * fabs(value), z);
    scale(1 / sqrt(t.norm_squared), row_range(z, t.support.from, t.support.to));
}

static bool solve_cluster(const Tree *tree, const Node *node)
{
    OPEN_SCRATCH(scratch);
    Index n = node->R.n, count = node->values.to - node->values.from;
    const Bracket *old = node->brackets;
    Cluster cluster = {count, old[0].low, old[count - 1].high, node->gap_before, node->gap_after};
    Real *d = take(&scratch, Real, n), *l = take(&scratch, Real, n), shift;
    if (node->level == MOST_LEVELS ||
        !shift_to_cluster(&node->R, cluster, tree->diameter, &shift, d, l))
        return false;

    Node child = *node;
    child.R = new_representation(&scratch, n, d, l, node->R.least_pivot);
    child.level++;
    child.brackets = take(&scratch, Bracket, count);
    for (Index i = 0; i < count; i++)
        child.brackets[i] =
            bracket_round(middle_of(old[i]) - shift, 4 * ULP * fabs(shift), old[i].place);
    return solve_node(tree, &child);
}

/* Counts in vector lanes are so cheap that bisection to the last bit beats Rayleigh quotient iteration. */
static bool solve_node(const Tree *tree, const Node *node)
{
    Index count = node->values.to - node->values.from;
    Bracket *b = node->brackets;
    Sturm factors = sturm_of_representation(&node->R);
    refine_brackets(&factors, ULP, count, b);

    Node part = *node;
    for (Index first = 0, last = 0; last < count; last++) {
        part.gap_after = last + 1 < count ? gap_between(b[last], b[last + 1]) : node->gap_after;
        if (last + 1 < count &&
            part.gap_after <
                tree->least_gap * larger(magnitude_of(b[last]), magnitude_of(b[last + 1])))
            continue;
        part.values = (Range){node->values.from + first, node->values.from + last + 1};
        part.brackets = b + first;
        if (part.values.from < tree->wanted.to && part.values.to > tree->wanted.from) {
            if (first == last) solve_singleton(tree, &part);
            else if (!solve_cluster(tree, &part)) return false;
        }
        part.gap_before = part.gap_after, first = last + 1;
    }
    return true;
}

/* Tests every residual, and Z^T Z x = x for one x of random signs and sizes. */
static bool are_eigenvectors(const Real *d, const Real *e, const Real *values, Real size, Matrix Z)
{
    OPEN_SCRATCH(scratch);
    Real *x = take(&scratch, Real, Z.cols), bound = 4 * ULP * (Real)Z.rows;
    Matrix mixture = new_vector(&scratch, Z.rows);
    Seed seed = 1;
    fill(0, mixture);
    for (Index j = 0; j < Z.cols; j++) {
        draw_uniform(&seed, x + j, 1);
        x[j] = x[j] < (Real)0.5 ? x[j] - 1 : x[j];
        axpy(x[j], column(Z, j), mixture);
    }
    for (Index j = 0; j < Z.cols; j++) {
        if (!(fabs(dot(column(Z, j), mixture) - x[j]) <= bound)) return false;
        if (!(tridiagonal_residual(d, e, values[j], size, column(Z, j)) <= bound)) return false;
    }
    return true;
}

/* Z has the wanted columns alone. */
static void repair_if_needed(const Representation *R, bool is_complete, const Real *values,
                             Matrix Z)
{
    OPEN_SCRATCH(scratch);
    Real *d = take(&scratch, Real, R->n);
    for (Index i = 0; i < R->n; i++) d[i] = R->d[i] + (i > 0 ? R->lld[i - 1] : 0);
    Real size = tridiagonal_norm('M', R->n, d, R->ld);
    if (is_complete && are_eigenvectors(d, R->ld, values, size, Z)) return;

    Matrix vectors = new_matrix(&scratch, Z.rows, Z.cols);
    inverse_iteration_in_block(d, R->ld, values, size, vectors, take(&scratch, bool, Z.cols));
    for (Index j = 0; j < Z.cols; j++) copy_vector(operand(column(vectors, j)), column(Z, j));
}

/* Z is the block's rows of the columns in `own`, from the first of which `wanted` counts. */
static bool solve_block(const Roots *roots, Range rows, Range own, Range wanted, Real least_gap,
                        Matrix Z)
{
    OPEN_SCRATCH(scratch);
    Index n = Z.rows, count = Z.cols;
    Real *values = roots->spectrum.values + own.from, *errors = roots->spectrum.errors + own.from;
    Node root = {.R = new_representation(&scratch, n, roots->d + rows.from, roots->l + rows.from,
                                         roots->least_pivot),
                 .values = {0, count},
                 .brackets = take(&scratch, Bracket, count),
                 .gap_before = INFINITY,
                 .gap_after = INFINITY};
    Real size = tridiagonal_norm('M', n, root.R.d, root.R.lld);
    if (!isfinite(size + largest_magnitude(values, count) + largest_magnitude(errors, count))) {
        for (Index j = 0; j < count; j++) values[j] = NAN;
        for (Index j = wanted.from; j < wanted.to; j++) scale(NAN, column(Z, j));
        return false;
    }
    for (Index j = 0; j < count; j++)
        root.brackets[j] = bracket_round(values[j], errors[j],
                                         integer_at(roots->spectrum.places, own.from + j) - 1);

    /* A vector's error is about a rounding error over its relative gap, which must stay under n of them. */
    Tree tree = {Z, wanted, larger(least_gap, 1 / (Real)(n + 2)), 2 * size};
    bool is_complete = solve_node(&tree, &root);
    for (Index j = 0; j < count; j++) {
        values[j] = middle_of(root.brackets[j]), errors[j] = radius_of(root.brackets[j]);
        if (j > 0)
            roots->gaps[own.from + j - 1] = gap_between(root.brackets[j - 1], root.brackets[j]);
    }
    repair_if_needed(&root.R, is_complete, values + wanted.from,
                     column_range(Z, wanted.from, wanted.to));
    return true;
}

bool mrrr_vectors(const Roots *roots, Range wanted, Real least_gap, Matrix Z)
{
    const BlockSpectrum *spectrum = &roots->spectrum;
    bool is_finite = true;
    for (Range own = {0, 0}; own.to < spectrum->count;) {
        own = values_of_block(spectrum, own.to);
        Range rows = block_rows(spectrum->blocks, integer_at(spectrum->owners, own.from) - 1);
        Range part = {max(wanted.from, own.from) - own.from, min(wanted.to, own.to) - own.from};
        Matrix vectors = row_range(column_range(Z, own.from, own.to), rows.from, rows.to);
        if (part.from < part.to && vectors.rows == 1) at(vectors, 0, 0) = 1;
        else if (part.from < part.to)
            is_finite &= solve_block(roots, rows, own, part, least_gap, vectors);
        for (Index j = own.from; j < own.to; j++) spectrum->values[j] += roots->l[rows.to - 1];
    }
    return is_finite;
}
