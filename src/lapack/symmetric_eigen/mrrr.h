/* Multiple relatively robust representations (Dhillon, Parlett and Voemel, "The design and
 * implementation of the MRRR algorithm", TOMS 32, 2006), for a safely scaled tridiagonal matrix. */
#pragma once

#include "lapack/symmetric_eigen/bisection.h"

/* Each block less a shift, as L D L^T, with some of the eigenvalues of those factors. */
typedef struct {
    Real *d, *l; /* a block's shift follows its elements of l */
    Real least_pivot;
    BlockSpectrum spectrum;
    Real *gaps; /* after each value */
} Roots;

/* Replaces the finite matrix in d and l, which T describes too, by definite factors, and finds the selected
 * eigenvalues to the relative accuracy asked. Returns an interval that holds them before the shifts. */
Bracket mrrr_roots(Selection s, const Sturm *T, Real relative, Roots *roots) REAL_TYPED(mrrr_roots);

/* Writes the wanted columns of Z, which is zero. Values whose relative gap is under `least_gap` get a
 * representation of their own. All values are refined and lose their shifts. Returns false, with NaN
 * for a block's results, if its factors are not finite. */
bool mrrr_vectors(const Roots *roots, Range wanted, Real least_gap, RealMatrix Z)
    REAL_TYPED(mrrr_vectors);
