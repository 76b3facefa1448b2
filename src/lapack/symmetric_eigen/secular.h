/* The step that joins two halves in divide and conquer, for eigenvalues and for singular values. */
#pragma once

#include "core/matrix.h"
#include "lapack/kernels/secular_equation.h"

/* In both merges d and z have n elements, in any order, and z is destroyed. The new values replace d
 * and are not sorted: column j of each matrix goes with d[j]. The matrices have n columns and a row
 * stride of 1. They are block diagonal, zeros included, with a first block of order `half`. Any
 * scale will do at which the new values do not overflow. */

/* Q (diag(d) + rho z z^T) Q^T becomes Q diag(d) Q^T. Here rho >= 0, and z's norm is about 1. */
void merge_eigensystems(Index half, Real *d, Real rho, Real *z, RealMatrix Q)
    REAL_TYPED(merge_eigensystems);

/* U M V^T becomes U diag(d) V^T, where M is diag(d), d >= 0, with z in place of row half - 1. That
 * element of d is ignored, and that column of U and V may be full. V may have more rows than n, and
 * either may have none. */
void merge_singular_systems(Index half, Real *d, Real *z, RealMatrix U, RealMatrix V)
    REAL_TYPED(merge_singular_systems);

/* The rows in which a column is not zero. */
typedef enum { DEFLATED, TOP, BOTTOM, BOTH = TOP | BOTTOM } Reach;

/* Stands for rotate(column(Q, from), column(Q, to), c, s). */
typedef struct {
    Index from, to;
    Real c, s;
} Turn;

typedef struct {
    Index count, turn_count;
    Index *columns; /* the `count` that remain, by ascending d; then the others, by descending d */
    Reach *reach;   /* of each column */
    Turn *turns;
} Deflation;

/* The first phase of merge_eigensystems() alone. It updates d and z, and leaves Q to the caller. */
Deflation deflate_eigensystem(Scratch *scratch, Index n, Index half, Real *d, Real rho, Real *z)
    REAL_TYPED(deflate_eigensystem);

/* The same for merge_singular_systems(). Column half - 1 always remains, and comes first. */
Deflation deflate_singular_system(Scratch *scratch, Index n, Index half, Real *d, Real *z)
    REAL_TYPED(deflate_singular_system);

/* The equation of d and rho z z^T, with d counted in a power of two that `unit` receives. */
Secular new_secular_equation(Scratch *scratch, Index n, bool squared, const Real *d, Real rho,
                             const Real *z, Real *unit) REAL_TYPED(new_secular_equation);
