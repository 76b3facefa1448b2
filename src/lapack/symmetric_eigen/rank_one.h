/* The pieces of divide and conquer, in the forms in which LAPACK exposes them. */
#pragma once

#include "core/integers.h"
#include "core/matrix.h"

/* Of diag(d) + rho z z^T, where d ascends strictly, rho > 0 and no z is 0: eigenvalue i with its
 * distances d - value, and every eigenpair. Each returns whether it succeeded. */
bool rank_one_eigenvalue(Index n, const Real *d, Real rho, const Real *z, Index i, Real *value,
                         Real *distances) REAL_TYPED(rank_one_eigenvalue);
bool rank_one_eigensystem(const Real *d, Real rho, const Real *z, Real *values, RealMatrix S)
    REAL_TYPED(rank_one_eigensystem);

/* The root in (low, high), which holds 0 and no pole, of f(x) = constant + sum z[j] / (d[j] - x). */
bool three_pole_root(const Real *d, const Real *z, Real f_at_zero, Real low, Real high, Real *root)
    REAL_TYPED(three_pole_root);

/* A record of merges. Nodes are numbered level by level, from the 2^levels leaves. Each has some
 * rotations, a permutation and a square matrix, which lie where its `starts` say, counting from 1. */
typedef struct {
    Index levels;
    Integers turn_starts, turn_columns, order_starts, orders, matrix_starts;
    const Real *turns, *matrices;
} History;

static inline bool has_merge(const History *h, Index level, Index place)
{
    return level >= 1 && level <= h->levels && place >= 0 && place >> (h->levels - level) == 0;
}

static inline Index history_node(const History *h, Index level, Index place)
{
    return ((Index)2 << h->levels) - ((Index)2 << (h->levels - level)) + place;
}

/* The last row of the eigenvectors of a node's first half, and the first row of its second's. */
void rows_at_cut(const History *h, Index level, Index place, Index n, Real *z)
    REAL_TYPED(rows_at_cut);
