/* Cuppen, "A divide and conquer method for the symmetric tridiagonal eigenproblem" (1981): T is two
 * tridiagonal halves plus a matrix of rank one. Level l of the tree has 2^l nearly equal nodes. */
#include "lapack/symmetric_eigen/divide_and_conquer.h"

#include "blas/blas.h"
#include "core/threads.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/symmetric_eigen/safe_scaling.h"
#include "lapack/symmetric_eigen/secular.h"
#include "lapack/symmetric_eigen/tridiagonal_qr.h"

typedef struct {
    Real *d, *e, *z;
    Matrix Z;
    int leaf_level, shared_level; /* each node of the shared level is one thread's */
    _Atomic Index failures;
} Tree;

static Index node_start(const Tree *tree, int level, Index node)
{
    return tree->Z.rows * node >> level;
}

static void solve_leaf(Tree *tree, Index node)
{
    Index from = node_start(tree, tree->leaf_level, node),
          to = node_start(tree, tree->leaf_level, node + 1);
    Matrix Q = block(tree->Z, from, from, to - from, to - from);
    fill(0, column_range(tree->Z, from, to));
    for (Index j = 0; j < Q.cols; j++) at(Q, j, j) = 1;
    tree->failures += tridiagonal_qr(Q.cols, tree->d + from, tree->e + from, Q);
}

static void join_halves(Tree *tree, int level, Index node)
{
    Index from = node_start(tree, level, node), n = node_start(tree, level, node + 1) - from;
    Index half = node_start(tree, level + 1, 2 * node + 1) - from;
    Matrix Q = block(tree->Z, from, from, n, n);
    Real coupling = tree->e[from + half - 1], *z = tree->z + from;
    for (Index j = 0; j < half; j++) z[j] = coupling < 0 ? -at(Q, half - 1, j) : at(Q, half - 1, j);
    for (Index j = half; j < n; j++) z[j] = at(Q, half, j);
    merge_eigensystems(half, tree->d + from, fabs(coupling), z, Q);
}

static void solve_node(Tree *tree, int level, Index node)
{
    if (level == tree->leaf_level) {
        solve_leaf(tree, node);
        return;
    }
    solve_node(tree, level + 1, 2 * node);
    solve_node(tree, level + 1, 2 * node + 1);
    join_halves(tree, level, node);
}

static void solve_subtree(void *context, Index node)
{
    Tree *tree = context;
    solve_node(tree, tree->shared_level, node);
}

Index divide_and_conquer(Real *d, Real *e, Matrix Z)
{
    OPEN_SCRATCH(scratch);
    Index n = Z.rows, threads = threads_for(12 * (double)n * (double)n);
    Real factor = safe_scaling(tridiagonal_norm('M', n, d, e));
    if (factor != 1) scale(factor, vector(d, n)), scale(factor, vector(e, n - 1));

    Tree tree = {.d = d, .e = e, .z = take(&scratch, Real, n), .Z = Z};
    while (n > tuned(16, 3) << tree.leaf_level) tree.leaf_level++;
    while (tree.shared_level < tree.leaf_level && threads > 1 << tree.shared_level)
        tree.shared_level++;
    for (Index leaf = 1; leaf < (Index)1 << tree.leaf_level; leaf++) {
        Index cut = node_start(&tree, tree.leaf_level, leaf);
        d[cut - 1] -= fabs(e[cut - 1]);
        d[cut] -= fabs(e[cut - 1]);
    }

    parallel_for(threads, (Index)1 << tree.shared_level, solve_subtree, &tree);
    for (int level = tree.shared_level - 1; level >= 0; level--)
        for (Index node = 0; node < (Index)1 << level; node++) join_halves(&tree, level, node);
    unscale(factor, d, n);
    return tree.failures;
}
