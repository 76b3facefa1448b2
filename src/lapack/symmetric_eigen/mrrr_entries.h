#pragma once

#include "blas/level3/level3.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/symmetric_eigen/arguments.h"
#include "lapack/symmetric_eigen/mrrr.h"
#include "lapack/symmetric_eigen/representation.h"

static inline RealMatrix real_parts_of(Scalar *z, Index rows, Index cols, Index ld)
{
    return real_view((Real *)z, rows, cols, REALS_PER_SCALAR, REALS_PER_SCALAR * ld);
}

/** The first half of MRRR. Splits a safely scaled symmetric tridiagonal matrix as larra does, writes each
 *  block less a shift as a definite L D L^T, and finds the eigenvalues of those factors that range
 *  selects, as in stebz, to the relative width rtol2.
 *  @fortran  slarre dlarre - -
 *  @work   work iwork
 *  @inout  vl  The lower bound if range is V; otherwise, on return, one for the selected eigenvalues.
 *  @inout  vu  The upper bound, likewise.
 *  @inout  d  vector(n)  The diagonal; on return, D.
 *  @inout  e  vector(n)  The off-diagonal; on return, L's, with each block's shift at its last row.
 *  @inout  e2  vector(n)  The squares of the off-diagonal; on return, 0 at the last row of each block.
 *  @out    nsplit  The number of blocks.
 *  @out    isplit  vector(n)  The last row of each.
 *  @out    m  How many eigenvalues were found.
 *  @out    w  vector(n)  Those, less their shifts, by block and ascending in each.
 *  @out    werr  vector(n)  A bound on the error of each.
 *  @out    wgap  vector(n)  The gap from each to the next in its block, or from the last to vu.
 *  @out    iblock  vector(n)  The block of each.
 *  @out    indexw  vector(n)  The place of each among its block's eigenvalues.
 *  @out    gers  vector(2 * n)  The ends of each row's Gershgorin interval, before the shifts.
 *  @out    pivmin  The least pivot that is safe in a Sturm count.
 *  @info   0; or, with none found, -1 for a bad selection or 1 if the matrix is not finite. */
static inline Index larre(char range, Index n, Real *vl, Real *vu, Index il, Index iu, Real *d,
                          Real *e, Real *e2, UNUSED Real rtol1, Real rtol2, Real spltol,
                          Index *nsplit, Integers isplit, Index *m, Real *w, Real *werr, Real *wgap,
                          Integers iblock, Integers indexw, Real *gers, Real *pivmin)
{
    *m = *nsplit = 0;
    if (n <= 0) return 0;
    Selection s = selection_of(range, n, *vl, *vu, il, iu, FINEST_TOLERANCE);
    if (!is_one_of(range, "AVI") || s.from < 0 || s.from >= s.to || s.to > n ||
        (s.by_value && s.low >= s.high))
        return -1;
    *pivmin = SAFE_MIN * larger(square(largest_magnitude(e, n - 1)), 1);
    if (!isfinite(*pivmin + largest_magnitude(d, n))) return 1;

    Real low = d[0], high = d[0];
    for (Index i = 0; i < n; i++) {
        Real radius = (i > 0 ? fabs(e[i - 1]) : 0) + (i + 1 < n ? fabs(e[i]) : 0);
        gers[2 * i] = d[i] - radius, gers[2 * i + 1] = d[i] + radius;
        low = smaller(low, gers[2 * i]), high = larger(high, gers[2 * i + 1]);
    }
    Roots roots = {d, e, *pivmin, {{0, isplit}, 0, w, werr, iblock, indexw}, wgap};
    split_into_blocks(n, d, e, e2, spltol < 0 ? spltol * (high - low) : spltol,
                      &roots.spectrum.blocks);
    Sturm T = sturm_of_elements(n, d, e2, *pivmin);
    Bracket within = mrrr_roots(s, &T, rtol2, &roots);
    *nsplit = roots.spectrum.blocks.count, *m = roots.spectrum.count;
    *vl = within.low, *vu = within.high;
    return 0;
}

/** The second half of MRRR: eigenvectors dol to dou, for the m eigenvalues that larre found. Values whose
 *  relative gap is under minrgp count as a cluster. All are refined fully, whatever rtol1 and rtol2 are.
 *  @fortran  ?larrv
 *  @work   work:Real iwork
 *  @inout  d  vector(n)  D, from larre.
 *  @inout  l  vector(n)  L and the shifts, from larre.
 *  @in     isplit  vector(n)  The last row of each block.
 *  @inout  w  vector(m)  The eigenvalues less their shifts; on return, the matrix's own.
 *  @inout  werr  vector(m)  Their errors.
 *  @inout  wgap  vector(m)  The gap after each.
 *  @in     iblock  vector(m)  The block of each.
 *  @in     indexw  vector(m)  The place of each among its block's eigenvalues.
 *  @in     gers  vector(2 * n)  The Gershgorin intervals, which are not needed.
 *  @out    z  general(n, m, ldz)  The orthonormal eigenvectors, and zeros in the other columns.
 *  @out    isuppz  vector(2 * m)  The first and last nonzero row of each eigenvector.
 *  @info   0; or 1, with NaN for a block's results, if its input is not finite. */
static inline Index larrv(Index n, UNUSED Real vl, UNUSED Real vu, Real *d, Real *l, Real pivmin,
                          Integers isplit, Index m, Index dol, Index dou, Real minrgp,
                          UNUSED Real rtol1, UNUSED Real rtol2, Real *w, Real *werr, Real *wgap,
                          Integers iblock, Integers indexw, UNUSED const Real *gers, Scalar *z,
                          Index ldz, Integers isuppz)
{
    if (n <= 0 || m <= 0) return 0;
    Matrix Z = column_major(z, n, m, ldz);
    Range wanted = {clamp(dol - 1, 0, m), clamp(dou, 0, m)};
    Roots roots = {d, l, pivmin, {{.ends = isplit}, m, w, werr, iblock, indexw}, wgap};
    fill(0, Z);
    bool succeeded = mrrr_vectors(&roots, wanted, minrgp, real_parts_of(z, n, m, ldz));
    report_supports(wanted.to - wanted.from, trailing(Z, 0, wanted.from),
                    integers_from(isuppz, 2 * wanted.from));
    return !succeeded;
}

/** Factors L D L^T - sigma I = L+ D+ L+^T, for a sigma just outside the cluster of eigenvalues clstrt to
 *  clend that keeps D+ small beside the spectrum's diameter spdiam. clgapl and clgapr are the gaps on the
 *  cluster's two sides.
 *  @fortran  slarrf dlarrf - -
 *  @work   work
 *  @in     d  vector(n)  D.
 *  @in     l  vector(n - 1)  L's subdiagonal.
 *  @in     ld  vector(n - 1)  The products l(i) d(i).
 *  @in     w  vector(clend)  Estimates of the eigenvalues, ascending.
 *  @in     wgap  vector(clend)  The gap after each, which is not needed.
 *  @in     werr  vector(clend)  Their errors.
 *  @out    sigma  The shift.
 *  @out    dplus  vector(n)  D+.
 *  @out    lplus  vector(n - 1)  L+'s subdiagonal.
 *  @info   0; or 1 if every shift that was tried gave enormous factors. */
static inline Index larrf(Index n, const Real *d, const Real *l, const Real *ld, Index clstrt,
                          Index clend, const Real *w, UNUSED const Real *wgap, const Real *werr,
                          Real spdiam, Real clgapl, Real clgapr, Real pivmin, Real *sigma,
                          Real *dplus, Real *lplus)
{
    if (n <= 0) return 0;
    OPEN_SCRATCH(scratch);
    Representation R = new_representation(&scratch, n, d, l, pivmin);
    R.ld = ld;
    Cluster cluster = {clend - clstrt + 1, w[clstrt - 1] - werr[clstrt - 1],
                       w[clend - 1] + werr[clend - 1], clgapl, clgapr};
    return !shift_to_cluster(&R, cluster, spdiam, sigma, dplus, lplus);
}

/** Solves (L D L^T - lambda I) z = mingma e(r) with z(r) = 1 in rows b1 to bn, by a twisted factorization.
 *  For a lambda near an eigenvalue, z is its eigenvector.
 *  @fortran  ?lar1v
 *  @work   work:Real
 *  @in     d  vector(n)  D.
 *  @in     l  vector(n - 1)  L's subdiagonal.
 *  @in     ld  vector(n - 1)  The products l(i) d(i).
 *  @in     lld  vector(n - 1)  The products l(i) l(i) d(i).
 *  @inout  z  vector(n)  Zeros; on return z, cut off where that adds less than gaptol to the residual.
 *  @out    negcnt  If wantnc is true, the number of eigenvalues below lambda; otherwise -1.
 *  @out    ztz  The square of z's norm.
 *  @out    mingma  The pivot at the twist: the reciprocal of the inverse's element (r, r).
 *  @inout  r  The twist; or 0, to have the one with the least pivot chosen.
 *  @out    isuppz  vector(2)  The first and last nonzero row of z.
 *  @out    nrminv  The reciprocal of z's norm.
 *  @out    resid  The norm of the residual, for z normalized.
 *  @out    rqcorr  What takes lambda to the Rayleigh quotient. */
static inline void lar1v(Index n, Index b1, Index bn, Real lambda, const Real *d, const Real *l,
                         const Real *ld, const Real *lld, Real pivmin, Real gaptol, Scalar *z,
                         bool wantnc, Index *negcnt, Real *ztz, Real *mingma, Index *r,
                         Integers isuppz, Real *nrminv, Real *resid, Real *rqcorr)
{
    if (bn < b1) return;
    Representation R = {n, d, l, ld, lld, larger(pivmin, SAFE_MIN)};
    Twisted t =
        twisted_vector(&R, (Range){b1 - 1, bn}, lambda, *r - 1, gaptol, real_parts_of(z, n, 1, n));
    *negcnt = wantnc ? t.negatives : -1;
    *r = t.twist + 1, *mingma = t.pivot, *ztz = t.norm_squared;
    set_integer(isuppz, 0, t.support.from + 1);
    set_integer(isuppz, 1, t.support.to);
    *nrminv = 1 / sqrt(t.norm_squared);
    *resid = fabs(t.pivot) * *nrminv;
    *rqcorr = t.pivot / t.norm_squared;
}
