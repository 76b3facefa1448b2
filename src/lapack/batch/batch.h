/* Batches of factorizations, linear systems and eigenproblems. Tiny orders go through kernels that
 * hold one matrix in each lane. Those leave any unusual matrix (singular, indefinite, badly scaled,
 * not finite) untouched, for the ordinary routine to deal with. */
#pragma once

#include "core/batch.h"

typedef struct Problems {
    Index count;
    Integers info;
    Batch A, B;   /* B has no columns if there is nothing to solve */
    char option;  /* trans for LU; otherwise uplo */
    bool factors; /* A is to be factored, or replaced by its eigenvectors */
    Integers pivots;
    Real *eigenvalues;
    Index vector_stride;                                      /* of the pivots or the eigenvalues */
    Index (*alone)(const struct Problems *problems, Index i); /* the ordinary routine */
} Problems;

void lu_batch(Problems *problems) TYPED(lu_batch);
void cholesky_batch(Problems *problems) TYPED(cholesky_batch);
void eigen_batch(Problems *problems) TYPED(eigen_batch);

static inline Integers pivots_of_member(const Problems *problems, Index i)
{
    return integers_from(problems->pivots, i * problems->vector_stride);
}

/* For the members whose bits are set, counting from `first`. */
static inline void solve_alone(const Problems *problems, Index first, unsigned members)
{
    for (; members; members &= members - 1) {
        Index i = first + __builtin_ctz(members);
        set_integer(problems->info, i, problems->alone(problems, i));
    }
}
