/* T - shift = P L U for a general tridiagonal T, with pivots chosen relative to their rows' sizes. */
#pragma once

#include "core/integers.h"
#include "core/scalar.h"

typedef struct {
    Index n;
    Real *diagonal, *above, *below; /* T's; then U's first two diagonals, and L's multipliers */
    Real *second;                   /* U's third */
    Integers swaps;                 /* 1 where a step exchanged its two rows */
} ShiftedLu;

/* Returns the first step, from 1, whose pivot is within the tolerance times its row's sum; or 0. */
Index factor_shifted_lu(const ShiftedLu *f, Real shift, Real tolerance)
    REAL_TYPED(factor_shifted_lu);

/* Replaces x by the solution. A pivot that would cause overflow is moved from 0 by the perturbation, or
 * by as much more as it takes. If that is 0, the solve stops and returns the row, from 1. */
Index solve_shifted_lu(const ShiftedLu *f, bool is_transposed, Real perturbation, Real *x)
    REAL_TYPED(solve_shifted_lu);
