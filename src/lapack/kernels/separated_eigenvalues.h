#pragma once

#include "core/dispatch.h"

/* Replaces d by the eigenvalues, in ascending order, of the symmetric tridiagonal matrix (d, e) of
 * order n >= 2. This is several times faster than the QR iteration, but only for a finite matrix
 * that does not nearly split and has no tight clusters. Otherwise it soon returns false, with d as
 * it was. */
bool separated_eigenvalues(Index n, Real *d, const Real *e) REAL_KERNEL(separated_eigenvalues);

/* The same, in double whatever the precision, to within the given relative error. */
bool separated_eigenvalues_within(double tolerance, Index n, double *d, const double *e)
    KERNEL_IN("d_", separated_eigenvalues_within);
