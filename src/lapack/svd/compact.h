/* Divide and conquer with the singular vectors kept as factors, in O(n log n) numbers: the leaves'
 * vectors, and for each merge its rotations, its permutation and its secular equation. Stored
 * positions count from 1. */
#pragma once

#include "core/integers.h"
#include "core/matrix.h"

/* One merge, of the rows above and below `row`. There are n + sqre columns. */
typedef struct {
    Index row, n, sqre;
    Index count, rotations; /* the order of the secular equation; how many rotations deflated it */
    Integers order;         /* the column that each new one comes from */
    Integers kept, dropped; /* each rotation's two columns */
    Real *sines, *cosines;
    Real c, s; /* the rotation that sets the null vector apart */
    Real *roots, *poles, *z;
    Real *above_pole, *above_next_pole; /* each root minus those poles */
    Real *lengths;                      /* of the right vectors before they are normalized */
} CompactMerge;

/* The arrays of a whole tree, with a column, or two, for each level. */
typedef struct {
    Index n, leaf, ld, integer_ld;
    Real *u, *vt, *difl, *difr, *z, *poles, *givnum, *c, *s;
    Integers k, givptr, givcol, perm;
} CompactTree;

/* The size of a leaf that ilaenv advises, and from which callers work out the lengths of arrays. */
enum { ADVISED_LEAF = 25 };

static inline Index tree_levels(Index n, Index leaf)
{
    Index levels = 1;
    while ((leaf + 1) << levels <= n) levels++;
    return levels;
}

/* The rows from `first` on. Nodes are numbered from 1, level by level. */
typedef struct {
    Index first, n, sqre, level, number;
} TreeNode;

static inline TreeNode child_of(TreeNode p, bool is_lower)
{
    Index row = p.n / 2;
    if (!is_lower) return (TreeNode){p.first, row, 1, p.level + 1, 2 * p.number};
    return (TreeNode){p.first + row + 1, p.n - row - 1, p.sqre, p.level + 1, 2 * p.number + 1};
}

static inline bool is_leaf(const CompactTree *t, TreeNode p)
{
    return t->n <= t->leaf || p.level == tree_levels(t->n, t->leaf);
}

/* Where a node's single numbers lie: each level is stored from right to left. */
static inline Index slot_of(TreeNode p) { return (3 << p.level) - 2 - p.number; }

static inline CompactMerge merge_at(const CompactTree *t, TreeNode p)
{
    Index one = p.first + p.level * t->ld, two = one + p.level * t->ld;
    Index columns = p.first + 2 * p.level * t->integer_ld;
    return (CompactMerge){.row = p.n / 2,
                          .n = p.n,
                          .sqre = p.sqre,
                          .order = integers_from(t->perm, p.first + p.level * t->integer_ld),
                          .kept = integers_from(t->givcol, columns),
                          .dropped = integers_from(t->givcol, columns + t->integer_ld),
                          .sines = t->givnum + two,
                          .cosines = t->givnum + two + t->ld,
                          .roots = t->poles + two,
                          .poles = t->poles + two + t->ld,
                          .z = t->z + one,
                          .above_pole = t->difl + one,
                          .above_next_pole = t->difr + two,
                          .lengths = t->difr + two + t->ld};
}

/* A merge whose rotations and order go to scratch. */
CompactMerge new_compact_merge(Scratch *scratch, Index row, Index n, Index sqre)
    REAL_TYPED(new_compact_merge);

/* Finds count, the rotations, order, poles and z, given the halves' values in d and the new row in
 * the basis of their right vectors, which is destroyed. The deflated values go to the end of d. */
void deflate_compactly(CompactMerge *m, Real *d, Real *new_row) REAL_TYPED(deflate_compactly);

/* Finds roots, their distances and lengths from count, poles and z, and fits z to them. */
void solve_compactly(CompactMerge *m) REAL_TYPED(solve_compactly);

/* Both of these, where `ends` has the first and last elements of each right vector in its columns. */
void merge_compactly(CompactMerge *m, Real *d, Real alpha, Real beta, RealMatrix ends)
    REAL_TYPED(merge_compactly);

/* Takes the new row out of `ends`, which then belongs to the block diagonal matrix. */
void extract_new_row(Index row, Real alpha, Real beta, RealMatrix ends, Real *new_row)
    REAL_TYPED(extract_new_row);

/* Root i of diag(d)^2 + rho z z^T, with d minus it and d plus it. */
Real singular_root(Index n, Index i, const Real *d, const Real *z, Real rho, Real *differences,
                   Real *sums) REAL_TYPED(singular_root);

/* d becomes the values, in the order of the vectors. Returns 0, or 1 if the matrix is not finite. */
Index divide_compactly(const CompactTree *tree, Index sqre, Real *d, Real *e)
    REAL_TYPED(divide_compactly);

typedef enum { LEFT_VECTORS, RIGHT_VECTORS } VectorSide;

/* B := X^T B for the rotations and the permutation; B := X B or X^T B for the secular vectors. */
void apply_deflation(const CompactMerge *m, VectorSide side, Matrix B) TYPED(apply_deflation);
void apply_secular_vectors(const CompactMerge *m, VectorSide side, bool is_transposed, Matrix B)
    TYPED(apply_secular_vectors);

/* B := U^T B or B := V B, for one merge and for a whole tree. */
void apply_merge(const CompactMerge *m, VectorSide side, Matrix B) TYPED(apply_merge);
void apply_tree(const CompactTree *tree, VectorSide side, Matrix B) TYPED(apply_tree);
