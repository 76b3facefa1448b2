/* Intervals round eigenvalues of a tridiagonal matrix, narrowed by Sturm counts. */
#pragma once

#include "lapack/kernels/sturm.h"

static inline Sturm sturm_of_elements(Index n, const Real *d, const Real *squares, Real least_pivot)
{
    return (Sturm){n, d, squares, larger(least_pivot, SAFE_MIN), false, 0};
}

static inline Sturm sturm_of_factors(Index n, const Real *d, const Real *lld, Index twist)
{
    return (Sturm){n, d, lld, SAFE_MIN, true, twist >= 0 && twist < n ? twist : n - 1};
}

static inline Index count_below(const Sturm *T, Real x)
{
    Index count;
    kernel(count_eigenvalues)(T, 1, &x, &count);
    return count;
}

typedef struct {
    Real low, high;
    Index place;    /* of its eigenvalue in ascending order, from 0 */
    Real tolerance; /* a width that is small enough */
} Bracket;

static inline Real middle_of(Bracket b) { return b.low + (b.high - b.low) / 2; }
static inline Real magnitude_of(Bracket b) { return larger(fabs(b.low), fabs(b.high)); }
static inline Real radius_of(Bracket b)
{
    return larger(b.high - middle_of(b), middle_of(b) - b.low);
}
static inline Real gap_between(Bracket a, Bracket b) { return larger(b.low - a.high, 0); }

static inline Bracket bracket_round(Real value, Real error, Index place)
{
    return (Bracket){value - error, value + error, place, 0};
}

/* Gershgorin's bounds for a matrix given by its elements, widened by what rounding does to a count. */
Bracket whole_spectrum(const Sturm *T) REAL_TYPED(whole_spectrum);

/* Widens each bracket until it holds its eigenvalue. */
void widen_brackets(const Sturm *T, Index count, Bracket *brackets) REAL_TYPED(widen_brackets);

/* Narrows each to its tolerance, or to `relative` times its magnitude, or as far as can be. If their
 * places ascend, so do their middles. */
void narrow_brackets(const Sturm *T, Real relative, Index count, Bracket *brackets)
    REAL_TYPED(narrow_brackets);

static inline Bracket bracket_eigenvalue(const Sturm *T, Bracket start, Index place, Real relative)
{
    start.place = place;
    narrow_brackets(T, relative, 1, &start);
    return start;
}

static inline void refine_brackets(const Sturm *T, Real relative, Index count, Bracket *brackets)
{
    widen_brackets(T, count, brackets);
    narrow_brackets(T, relative, count, brackets);
}
