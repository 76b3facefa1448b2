/* Which eigenvalues a caller wants. */
#pragma once

#include "lapack/symmetric_eigen/safe_scaling.h"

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

/* Undoes that, and keeps rounding from taking a value out of the interval that selected it. */
static inline void unscale_selected(Selection s, Real factor, Real *w, Index m)
{
    unscale(factor, w, m);
    for (Index i = 0; s.by_value && i < m; i++)
        w[i] = w[i] <= s.low ? nextafter(s.low, s.high) : smaller(w[i], s.high);
}
