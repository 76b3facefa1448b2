/* The dqds algorithm, and its steps. */
#pragma once

#include "core/arguments.h"
#include "lapack/auxiliary/sorting.h"
#include "lapack/svd/bidiagonal.h"
#include "lapack/svd/dqds.h"

#if !IS_COMPLEX
/** The singular values of a bidiagonal matrix, to high relative accuracy, by the dqds algorithm.
 *  @fortran  slasq1 dlasq1 - -
 *  @work   work
 *  @inout  d  vector(n)  The diagonal; on return, the singular values in descending order.
 *  @inout  e  vector(n - 1)  The off-diagonal, which is destroyed.
 *  @info   0, or a positive number if the matrix is not finite. */
static inline Index lasq1(Call *call, Index n, Real *d, Real *e)
{
    require(call, n, n >= 0);
    return stops(call) ? 0 : min(bidiagonal_values(n, d, e), 3);
}

/** The eigenvalues of the positive definite tridiagonal matrix of a qd array, to high relative accuracy.
 *  @fortran  slasq2 dlasq2 - -
 *  @inout  z  vector(4 * n)  q1, e1, q2, e2 and so on. On return, the eigenvalues in descending order;
 *             and from z(2 n + 1), if n > 2, the trace, their sum, the number of transforms, the
 *             divisions over n^2, and the percentage of shifts that failed.
 *  @info   0; or -(200 + j) if z(j) is negative; or 3 if the array is not finite. */
static inline Index lasq2(Call *call, Index n, Real *z)
{
    require(call, n, n >= 0);
    if (stops(call) || n == 0) return 0;
    Real trace = 0, sum = 0;
    for (Index j = 0; j < 2 * n - 1; j++) {
        if (z[j] < 0) return report_bad_argument(call->symbol, "z"), -(201 + j);
        trace += z[j];
    }

    for (Index k = n - 1; k >= 0; k--)
        z[4 * k + 2] = k < n - 1 ? z[2 * k + 1] : 0, z[4 * k] = z[2 * k];
    Dqds state = {.array = {z, 0, n - 1, 0}};
    bool converged = trace <= REAL_MAX && qd_eigenvalues(&state);
    for (Index k = 0; k < n; k++) sum += z[k] = converged ? z[4 * k] : NAN;
    sort_reals(DESCENDING, z, n);
    z[2 * n] = trace, z[2 * n + 1] = sum;
    if (n > 2) {
        z[2 * n + 2] = (Real)state.transforms, z[2 * n + 3] = (Real)state.divisions / (Real)(n * n);
        z[2 * n + 4] = 100 * (Real)state.failures / (Real)max(state.transforms, 1);
    }
    return converged ? 0 : 3;
}

static inline void give_pivots(QdPivots p, Real *dmin, Real *dmin1, Real *dmin2, Real *dn,
                               Real *dn1, Real *dn2)
{
    *dmin = p.least[0], *dmin1 = p.least[1], *dmin2 = p.least[2];
    *dn = p.last[0], *dn1 = p.last[1], *dn2 = p.last[2];
}

/** One step of dqds on rows i0 to n0: it deflates, chooses a shift, and transforms the array.
 *  @fortran  slasq3 dlasq3 - -
 *  @unfailing
 *  @inout  n0  The last row that has not converged.
 *  @inout  z   vector(4 * n0)  The two interleaved qd arrays. Eigenvalue k is left in z(4 k - 3).
 *  @inout  pp  The array to read, 0 or 1. 2 stands for 0, and skips the deflation.
 *  @out    dmin   The least pivot.
 *  @inout  sigma  The sum of the shifts.
 *  @inout  desig  Its rounding error.
 *  @inout  nfail  Counts the shifts that were too large.
 *  @inout  iter   Counts the transforms.
 *  @inout  ndiv   Counts the divisions.
 *  @inout  ttype  The kind of shift, which is -1.
 *  @inout  dmin1  The least pivot but for the last.
 *  @inout  dmin2  The least but for the last two.
 *  @inout  dn     The last pivot.
 *  @inout  dn1    The one before it.
 *  @inout  dn2    The one before that.
 *  @in     g      Not used.
 *  @inout  tau    The shift. */
static inline void lasq3(Index i0, Index *n0, Real *z, Index *pp, Real *dmin, Real *sigma,
                         Real *desig, Real qmax, Index *nfail, Index *iter, Index *ndiv, bool ieee,
                         Index *ttype, Real *dmin1, Real *dmin2, Real *dn, Real *dn1, Real *dn2,
                         const Real *g, Real *tau)
{
    (void)qmax, (void)ieee, (void)g;
    Dqds state = {
        .array = {z, i0 - 1, *n0 - 1, *pp % 2}, .shifted = *sigma, .shifted_error = *desig};
    if (*pp != 2) qd_deflate(&state);
    *n0 = state.array.last + 1, *pp %= 2;
    if (*n0 < i0) return;
    qd_advance(&state);
    give_pivots(state.pivots, dmin, dmin1, dmin2, dn, dn1, dn2);
    *sigma = state.shifted, *desig = state.shifted_error, *tau = state.shift, *ttype = -1;
    *nfail += state.failures, *iter += state.transforms, *ndiv += state.divisions;
}

/** A shift for dqds: a close lower bound on the smallest eigenvalue of rows i0 to n0.
 *  @fortran  slasq4 dlasq4 - -
 *  @unfailing
 *  @in   z      vector(4 * n0)  The two interleaved qd arrays, of which pp chooses one.
 *  @out  tau    The shift.
 *  @out  ttype  Its kind, which is -1.
 *  @in   g      Not used. */
static inline void lasq4(Index i0, Index n0, const Real *z, Index pp, Index n0in, Real dmin,
                         Real dmin1, Real dmin2, Real dn, Real dn1, Real dn2, Real *tau,
                         Index *ttype, const Real *g)
{
    (void)n0in, (void)dmin1, (void)dmin2, (void)dn, (void)dn1, (void)dn2, (void)g;
    *tau = dmin <= 0 ? -dmin : qd_shift((QdArray){(Real *)z, i0 - 1, n0 - 1, pp});
    *ttype = -1;
}

/** One dqds transform of rows i0 to n0, if they are at least three.
 *  @fortran  slasq5 dlasq5 - -
 *  @unfailing
 *  @inout  z      vector(4 * n0)  The two interleaved qd arrays: pp is read, and the other written.
 *  @inout  tau    The shift, which becomes 0 if it is negligible beside sigma.
 *  @out    dmin   The least pivot.
 *  @out    dmin1  The least but for the last.
 *  @out    dmin2  The least but for the last two.
 *  @out    dn     The last pivot.
 *  @out    dnm1   The one before it.
 *  @out    dnm2   The one before that. */
static inline void lasq5(Index i0, Index n0, Real *z, Index pp, Real *tau, Real sigma, Real *dmin,
                         Real *dmin1, Real *dmin2, Real *dn, Real *dnm1, Real *dnm2, bool ieee,
                         Real eps)
{
    (void)ieee;
    if (n0 - i0 < 2) return;
    Real negligible = eps * (sigma + *tau);
    if (*tau != 0 && *tau < negligible / 2) *tau = 0;
    give_pivots(qd_transform((QdArray){z, i0 - 1, n0 - 1, pp}, *tau, negligible), dmin, dmin1,
                dmin2, dn, dnm1, dnm2);
}

/** As lasq5 with no shift, and safe from overflow and underflow.
 *  @fortran  slasq6 dlasq6 - -
 *  @unfailing
 *  @inout  z      vector(4 * n0)  The two interleaved qd arrays: pp is read, and the other written.
 *  @out    dmin   The least pivot.
 *  @out    dmin1  The least but for the last.
 *  @out    dmin2  The least but for the last two.
 *  @out    dn     The last pivot.
 *  @out    dnm1   The one before it.
 *  @out    dnm2   The one before that. */
static inline void lasq6(Index i0, Index n0, Real *z, Index pp, Real *dmin, Real *dmin1,
                         Real *dmin2, Real *dn, Real *dnm1, Real *dnm2)
{
    if (n0 - i0 < 2) return;
    give_pivots(qd_safe_transform((QdArray){z, i0 - 1, n0 - 1, pp}, 0), dmin, dmin1, dmin2, dn,
                dnm1, dnm2);
}
#endif
