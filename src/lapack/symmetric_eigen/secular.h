/* The step that joins two halves in divide and conquer, for eigenvalues and for singular values. */
#pragma once

#include "core/matrix.h"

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
