#pragma once

#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/sorting.h"
#include "lapack/symmetric_eigen/arguments.h"
#include "lapack/symmetric_eigen/bisection.h"

/* Which value goes to each place of the output, for LAPACK's option `order`. */
static inline const Index *output_order(Scratch *scratch, char order, const BlockSpectrum *found)
{
    Index *source = take(scratch, Index, found->count);
    for (Index j = 0; j < found->count; j++) source[j] = j;
    if (is(order, 'E')) sorting_order(ASCENDING, found->values, found->count, source);
    return source;
}

/** Eigenvalues of a symmetric tridiagonal matrix by bisection: all if range is A, those in (vl, vu]
 *  if it is V, or the il-th to the iu-th if it is I.
 *  @names  sstebz dstebz - -
 *  @work   work iwork
 *  @in     vl  scalar() if (is(range, 'V'))  The lower bound.
 *  @in     vu  scalar() if (is(range, 'V'))  The upper bound.
 *  @in     abstol  scalar()  The absolute error allowed in an eigenvalue, or 0 for the default.
 *  @in     d  vector(n)  The diagonal.
 *  @in     e  vector(n - 1)  The off-diagonal.
 *  @out    m  How many were found.
 *  @out    nsplit  How many unreduced blocks the matrix has.
 *  @out    w  vector(n)  The eigenvalues, ascending: in each block if order is B, overall if it is E.
 *  @out    iblock  vector(n)  The block of each.
 *  @out    isplit  vector(n)  The last row of each block.
 *  @info   0; or 4, with none found and NaN in w, if the matrix is not finite. */
static inline Index stebz(Call *call, char range, char order, Index n, Real vl, Real vu, Index il,
                          Index iu, Real abstol, const Real *d, const Real *e, Index *m,
                          Index *nsplit, Real *w, Integers iblock, Integers isplit)
{
    require_option(call, range, "AVI");
    require_option(call, order, "BE");
    require(call, n, n >= 0);
    require(call, vu, !(is(range, 'V') && vu <= vl));
    Selection s = selection_argument(call, range, n, vl, vu, il, iu, abstol);
    if (stops(call)) return 0;

    *m = *nsplit = 0;
    if (n == 0) return 0;
    if (!isfinite(tridiagonal_norm('M', n, d, e))) {
        for (Index i = 0; i < n; i++) w[i] = NAN;
        return 4;
    }
    OPEN_SCRATCH(scratch);
    BlockSpectrum found = new_block_spectrum(&scratch, n);
    found.blocks.ends = isplit;
    bisect(s, n, d, e, &found);
    *m = found.count, *nsplit = found.blocks.count;
    const Index *source = output_order(&scratch, order, &found);
    for (Index j = 0; j < *m; j++) {
        w[j] = found.values[source[j]];
        set_integer(iblock, j, integer_at(found.owners, source[j]));
    }
    return 0;
}

/** As stebz, for a matrix that is already split and safely scaled, with a bound on each error.
 *  @fortran  slarrd dlarrd - -
 *  @work   work iwork
 *  @in     gers  vector(0)  Not used: the Gershgorin intervals are found afresh.
 *  @in     d  vector(n)  The diagonal.
 *  @in     e  vector(0)  Not used.
 *  @in     e2  vector(n - 1)  The squares of the off-diagonal.
 *  @in     isplit  vector(nsplit)  The last row of each block.
 *  @out    m  How many were found.
 *  @out    w  vector(n)  The eigenvalues, ascending: in each block if order is B, overall if it is E.
 *  @out    werr  vector(n)  A bound on the error of each, within reltol times its magnitude.
 *  @out    wl  The lower bound of an interval that holds them.
 *  @out    wu  Its upper bound.
 *  @out    iblock  vector(n)  The block of each.
 *  @out    indexw  vector(n)  The place of each among its block's eigenvalues.
 *  @info   0; or -1, -2, -5, -6 or -7 for a bad range, order, vu, il or iu; or 4, with none found,
 *          if the matrix is not finite. */
static inline Index larrd(char range, char order, Index n, Real vl, Real vu, Index il, Index iu,
                          UNUSED const Real *gers, Real reltol, const Real *d, UNUSED const Real *e,
                          const Real *e2, Real pivmin, Index nsplit, Integers isplit, Index *m,
                          Real *w, Real *werr, Real *wl, Real *wu, Integers iblock, Integers indexw)
{
    *m = 0;
    if (n <= 0) return 0;
    if (!is_one_of(range, "AVI")) return -1;
    if (!is_one_of(order, "BE")) return -2;
    if (is(range, 'V') && vl >= vu) return -5;
    if (is(range, 'I') && (il < 1 || il > n)) return -6;
    if (is(range, 'I') && (iu < il || iu > n)) return -7;

    OPEN_SCRATCH(scratch);
    Real *squares = take(&scratch, Real, n);
    for (Index i = 0; i < n - 1; i++) squares[i] = e2[i];
    for (Index b = 0; b < nsplit; b++) squares[integer_at(isplit, b) - 1] = 0;
    if (!isfinite(tridiagonal_norm('M', n, d, squares))) return 4;

    Sturm T = sturm_of_elements(n, d, squares, pivmin);
    Selection s = selection_of(range, n, vl, vu, il, iu, FINEST_TOLERANCE);
    BlockSpectrum found = new_block_spectrum(&scratch, n);
    found.blocks = (Blocks){nsplit, isplit};
    Bracket within = select_in_blocks(s, &T, found.blocks, take(&scratch, Range, nsplit));
    bisect_blocks(s, &T, reltol, &found);
    *m = found.count, *wl = within.low, *wu = within.high;
    const Index *source = output_order(&scratch, order, &found);
    for (Index j = 0; j < *m; j++) {
        w[j] = found.values[source[j]], werr[j] = found.errors[source[j]];
        set_integer(iblock, j, integer_at(found.owners, source[j]));
        set_integer(indexw, j, integer_at(found.places, source[j]));
    }
    return 0;
}

/** The iw-th eigenvalue of a safely scaled symmetric tridiagonal matrix, which lies between gl and gu.
 *  @fortran  slarrk dlarrk - -
 *  @in     d  vector(n)  The diagonal.
 *  @in     e2  vector(n - 1)  The squares of the off-diagonal.
 *  @out    w  The eigenvalue.
 *  @out    werr  A bound on its error, within reltol times its magnitude.
 *  @info   0; or -1, with NaN for results, if the input is not finite. */
static inline Index larrk(Index n, Index iw, Real gl, Real gu, const Real *d, const Real *e2,
                          Real pivmin, Real reltol, Real *w, Real *werr)
{
    if (n <= 0) return 0;
    Sturm T = sturm_of_elements(n, d, e2, pivmin);
    Bracket b = {
        .low = isfinite(tridiagonal_norm('M', n, d, e2)) ? gl : NAN, .high = gu, .place = iw - 1};
    refine_brackets(&T, reltol, 1, &b);
    *w = middle_of(b), *werr = radius_of(b);
    return isfinite(*w) ? 0 : -1;
}

/* Improves estimates of the eigenvalues from place `first` on. `gaps` lie after each, or are NULL. */
static inline void refine_estimates(const Sturm *T, Index first, Index count, Real of_gap,
                                    Real relative, Real *w, Real *errors, Real *gaps)
{
    OPEN_SCRATCH(scratch);
    Bracket *b = take(&scratch, Bracket, count);
    bool is_lost = !isfinite(tridiagonal_norm('M', T->n, T->d, T->squares));
    for (Index i = 0; i < count; i++) {
        b[i] = bracket_round(is_lost ? NAN : w[i], errors[i], first + i);
        if (!gaps || count == 1) continue;
        Real before = i > 0 ? gaps[i - 1] : gaps[i],
             after = first + i + 1 < T->n ? gaps[i] : before;
        b[i].tolerance = of_gap * smaller(before, after);
    }
    refine_brackets(T, relative, count, b);
    for (Index i = 0; i < count; i++) w[i] = middle_of(b[i]), errors[i] = radius_of(b[i]);
    for (Index i = 0; gaps && i < count - 1; i++) gaps[i] = gap_between(b[i], b[i + 1]);
}

/** Refines eigenvalues ifirst to ilast of a symmetric tridiagonal matrix, to the relative width rtol.
 *  Eigenvalue i is element i - offset of each array.
 *  @fortran  slarrj dlarrj - -
 *  @work   work iwork before pivmin
 *  @in     d  vector(n)  The diagonal.
 *  @in     e2  vector(n - 1)  The squares of the off-diagonal.
 *  @inout  w  vector(ilast - offset)  The estimates; NaN on return if the matrix is not finite.
 *  @inout  werr  vector(ilast - offset)  Their errors; on return, bounds on them.
 *  @info   0. */
static inline Index larrj(Index n, const Real *d, const Real *e2, Index ifirst, Index ilast,
                          Real rtol, Index offset, Real *w, Real *werr, Real pivmin,
                          UNUSED Real spdiam)
{
    if (n <= 0 || ilast < ifirst) return 0;
    Sturm T = sturm_of_elements(n, d, e2, pivmin);
    Index j = ifirst - 1 - offset;
    refine_estimates(&T, ifirst - 1, ilast - ifirst + 1, 0, rtol, w + j, werr + j, NULL);
    return 0;
}

/** As larrj, for L D L^T, until each interval is within rtol1 times its gap or rtol2 times its
 *  magnitude. The counts are those of laneg with r = twist.
 *  @fortran  slarrb dlarrb - -
 *  @work   work iwork before pivmin
 *  @in     d  vector(n)  D.
 *  @in     lld  vector(n - 1)  The products l(i) l(i) d(i).
 *  @inout  w  vector(ilast - offset)  The estimates; NaN on return if the matrix is not finite.
 *  @inout  wgap  vector(min(ilast, n - 1) - offset)  The gap after each.
 *  @inout  werr  vector(ilast - offset)  Their errors; on return, bounds on them.
 *  @info   0. */
static inline Index larrb(Index n, const Real *d, const Real *lld, Index ifirst, Index ilast,
                          Real rtol1, Real rtol2, Index offset, Real *w, Real *wgap, Real *werr,
                          UNUSED Real pivmin, UNUSED Real spdiam, Index twist)
{
    if (n <= 0 || ilast < ifirst) return 0;
    Sturm T = sturm_of_factors(n, d, lld, twist - 1);
    Index j = ifirst - 1 - offset;
    refine_estimates(&T, ifirst - 1, ilast - ifirst + 1, rtol1, rtol2, w + j, werr + j, wgap + j);
    return 0;
}

/** Splits a symmetric tridiagonal matrix where the off-diagonal is within |spltol| tnrm, if spltol is
 *  negative, or else within spltol times the geometric mean of its neighbours on the diagonal.
 *  @fortran  slarra dlarra - -
 *  @in     d  vector(n)  The diagonal.
 *  @inout  e  vector(n)  The off-diagonal; on return, 0 at the last row of each block.
 *  @inout  e2  vector(n)  Its squares, likewise.
 *  @out    nsplit  The number of blocks.
 *  @out    isplit  vector(n)  The last row of each.
 *  @info   0. */
static inline Index larra(Index n, const Real *d, Real *e, Real *e2, Real spltol, Real tnrm,
                          Index *nsplit, Integers isplit)
{
    Blocks blocks = {.ends = isplit};
    split_into_blocks(n, d, e, e2, spltol < 0 ? spltol * tnrm : spltol, &blocks);
    *nsplit = max(blocks.count, 1);
    return 0;
}

/** Whether a symmetric tridiagonal matrix fixes its eigenvalues to high relative accuracy.
 *  @fortran  slarrr dlarrr - -
 *  @in     d  vector(n)  The diagonal.
 *  @inout  e  vector(n)  The off-diagonal. The spare last element becomes 0.
 *  @info   0 if it does, being scaled diagonally dominant; otherwise 1. */
static inline Index larrr(Index n, const Real *d, Real *e)
{
    if (n > 0) e[n - 1] = 0;
    return !has_relative_accuracy(n, d, e);
}
