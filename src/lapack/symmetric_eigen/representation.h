/* A shifted tridiagonal matrix held as L D L^T, and the differential qd transforms that shift it again
 * with small relative errors (Dhillon and Parlett, "Orthogonal eigenvectors and relative gaps",
 * SIMAX 25, 2004). */
#pragma once

#include "core/matrix.h"
#include "core/threads.h"
#include "lapack/symmetric_eigen/brackets.h"

typedef struct {
    Index n;
    const Real *d, *l;
    const Real *ld, *lld; /* the products, which are the off-diagonal and a part of the diagonal */
    Real least_pivot;
} Representation;

Representation new_representation(Scratch *scratch, Index n, const Real *d, const Real *l,
                                  Real least_pivot) REAL_TYPED(new_representation);

static inline Sturm sturm_of_representation(const Representation *R)
{
    return sturm_of_factors(R->n, R->d, R->lld, R->n - 1);
}

/* Of the z with z[twist] = 1 that solves (L D L^T - shift) z = pivot e[twist]. */
typedef struct {
    Index twist, negatives; /* the second counts the eigenvalues below the shift */
    Real pivot, norm_squared;
    Range support;
} Twisted;

/* For the submatrix in `rows`. A negative twist asks for the one with the least pivot. It writes z as far
 * as cutting it off would add more than `negligible` to the residual, and a 0 after that. */
Twisted twisted_vector(const Representation *R, Range rows, Real shift, Index twist,
                       Real negligible, RealMatrix z) REAL_TYPED(twisted_vector);

/* Two or more close eigenvalues. */
typedef struct {
    Index count;
    Real low, high;
    Real gap_before, gap_after;
} Cluster;

/* Writes the factors of R - *shift, for a shift just outside the cluster, with as little growth beside
 * the spectrum's diameter as it can find. Returns false if no shift will do. */
bool shift_to_cluster(const Representation *R, Cluster cluster, Real diameter, Real *shift, Real *d,
                      Real *l) REAL_TYPED(shift_to_cluster);
