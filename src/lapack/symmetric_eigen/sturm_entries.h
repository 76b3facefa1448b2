#pragma once

#include "core/arguments.h"
#include "lapack/symmetric_eigen/brackets.h"
#include "lapack/symmetric_eigen/interval_list.h"

/** The number of eigenvalues of L D L^T below sigma, from the factorization that is twisted at row r.
 *  @fortran  slaneg dlaneg - -
 *  @in     d  vector(n)  D.
 *  @in     lld  vector(n - 1)  The products l(i) l(i) d(i).
 *  @return The count. */
static inline Index laneg(Index n, const Real *d, const Real *lld, Real sigma, UNUSED Real pivmin,
                          Index r)
{
    Sturm T = sturm_of_factors(n, d, lld, r - 1);
    return n > 0 ? count_below(&T, sigma) : 0;
}

/** Counts the eigenvalues in (vl, vu] of a symmetric tridiagonal matrix if jobt is T, or else of L D L^T.
 *  @fortran  slarrc dlarrc - -
 *  @in     d  vector(n)  The diagonal, or D.
 *  @in     e  vector(n - 1)  The off-diagonal, or L's.
 *  @out    eigcnt  The count.
 *  @out    lcnt  How many are at most vl.
 *  @out    rcnt  How many are at most vu.
 *  @info   0. */
static inline Index larrc(char jobt, Index n, Real vl, Real vu, const Real *d, const Real *e,
                          Real pivmin, Index *eigcnt, Index *lcnt, Index *rcnt)
{
    *eigcnt = *lcnt = *rcnt = 0;
    if (n <= 0) return 0;
    OPEN_SCRATCH(scratch);
    Real *squares = take(&scratch, Real, n), *negated = take(&scratch, Real, n);
    if (is(jobt, 'T')) {
        for (Index i = 0; i < n - 1; i++) squares[i] = square(e[i]);
        Sturm T = sturm_of_elements(n, d, squares, pivmin);
        *lcnt = count_below(&T, vl), *rcnt = count_below(&T, vu);
    } else { /* a count on factors is strict, so count from the other end */
        for (Index i = 0; i < n; i++) negated[i] = -d[i];
        for (Index i = 0; i < n - 1; i++) squares[i] = negated[i] * e[i] * e[i];
        Sturm T = sturm_of_factors(n, negated, squares, n - 1);
        *lcnt = n - count_below(&T, -vl), *rcnt = n - count_below(&T, -vu);
    }
    *eigcnt = *rcnt - *lcnt;
    return 0;
}

/** Bisection on minp intervals (a, b], by N(x), the number of eigenvalues up to x of a safely scaled
 *  symmetric tridiagonal matrix. ijob = 1 finds N at their ends. ijob = 2 divides them until each is
 *  within abstol, or reltol times its magnitude, and keeps the parts with eigenvalues. ijob = 3 narrows
 *  each to a point where N is nval, or to where N jumps over that. Each is halved nitmax times at most.
 *  @fortran  slaebz dlaebz - -
 *  @work   work iwork
 *  @in     d  vector(n)  The diagonal.
 *  @in     e  vector(0)  Not used.
 *  @in     e2  vector(n - 1)  The squares of the off-diagonal.
 *  @inout  nval  vector(minp) if (ijob == 3)  The counts sought, which are reordered with the intervals.
 *  @inout  ab  vector(2 * mmax)  The lower ends, and from element mmax + 1 the upper ends.
 *  @inout  c  vector(mmax)  With ijob = 3, the first point to try in each. It is work space otherwise.
 *  @out    mout  The number of intervals; with ijob = 1, of eigenvalues in them.
 *  @inout  nab  vector(2 * mmax)  N at each end, laid out as ab. With ijob = 2, only the eigenvalues
 *             between the given counts are sought.
 *  @info   0; or how many intervals, the last ones, are still wide; or mmax + 1 if there is no room for
 *          more; or -1 for a bad ijob. */
static inline Index laebz(Index ijob, Index nitmax, Index n, Index mmax, Index minp,
                          UNUSED Index nbmin, Real abstol, Real reltol, Real pivmin, const Real *d,
                          UNUSED const Real *e, const Real *e2, Integers nval, Real *ab, Real *c,
                          Index *mout, Integers nab)
{
    if (ijob < 1 || ijob > 3) return -1;
    Sturm T = sturm_of_elements(n, d, e2, pivmin);
    if (ijob == 1) {
        *mout = 0;
        for (Index j = 0; j < minp; j++) {
            set_integer(nab, j, count_below(&T, ab[j]));
            set_integer(nab, mmax + j, count_below(&T, ab[mmax + j]));
            *mout += integer_at(nab, mmax + j) - integer_at(nab, j);
        }
        return 0;
    }
    OPEN_SCRATCH(scratch);
    IntervalList list = {take(&scratch, CountedInterval, mmax), minp, mmax, larger(abstol, pivmin),
                         reltol};
    for (Index j = 0; j < minp; j++)
        list.items[j] =
            (CountedInterval){ab[j], ab[mmax + j], integer_at(nab, j), integer_at(nab, mmax + j),
                              ijob == 3 ? integer_at(nval, j) : 0};
    Index wide =
        ijob == 2 ? isolate_eigenvalues(&T, nitmax, &list) : invert_counts(&T, nitmax, c, &list);
    *mout = list.count;
    for (Index j = 0; j < list.count; j++) {
        ab[j] = list.items[j].low, ab[mmax + j] = list.items[j].high;
        set_integer(nab, j, list.items[j].low_count);
        set_integer(nab, mmax + j, list.items[j].high_count);
        if (ijob == 3) set_integer(nval, j, list.items[j].target);
    }
    return wide;
}
