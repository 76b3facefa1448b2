/* Which eigenvalues a caller wants. */
#pragma once

#include "core/arguments.h"

typedef struct {
    bool by_value;
    Real low, high; /* by value: those in (low, high] */
    Index from, to; /* otherwise: these places in ascending order, from 0 and excluding `to` */
    Real tolerance; /* the absolute error allowed; if not positive, a rounding error of the norm */
} Selection;

/* Asks for as much accuracy as bisection can give. */
#define FINEST_TOLERANCE SAFE_MIN

static inline Selection select_all(Index n) { return (Selection){.to = n}; }

static inline bool selects_all(Selection s, Index n) { return !s.by_value && s.to - s.from == n; }

/* The same eigenvalues, at least as accurately, of the matrix times a factor. */
static inline Selection scaled_selection(Selection s, Real factor)
{
    s.low *= factor, s.high *= factor;
    if (s.tolerance > 0) s.tolerance = larger(s.tolerance * smaller(factor, 1), SAFE_MIN);
    return s;
}

/* For LAPACK's arguments. By value, `to` is the most there can be. */
static inline Selection selection_of(char range, Index n, Real vl, Real vu, Index il, Index iu,
                                     Real abstol)
{
    if (is(range, 'I')) return (Selection){.from = il - 1, .to = iu, .tolerance = abstol};
    if (!is(range, 'V')) return (Selection){.to = n, .tolerance = abstol};
    return (Selection){.by_value = true, .low = vl, .high = vu, .to = n, .tolerance = abstol};
}

/* The same, and checks them, apart from the letter. */
static inline Selection selection_argument(Call *call, char range, Index n, Real vl, Real vu,
                                           Index il, Index iu, Real abstol)
{
    if (is(range, 'I')) {
        require(call, il, il >= 1 && il <= max(n, 1));
        require(call, iu, iu >= min(n, il) && iu <= n);
    }
    if (is(range, 'V')) require(call, vu, n == 0 || !(vu <= vl));
    return selection_of(range, n, vl, vu, il, iu, abstol);
}

/* Room for the selected vectors, with no rows if they are not wanted. */
static inline Matrix vectors_argument(Call *call, char jobz, Index n, Selection s, Scalar *z,
                                      Index ldz)
{
    bool wanted = is(jobz, 'V');
    return matrix_argument(call, z, wanted ? n : 0, wanted ? s.to - s.from : 0, ldz);
}
