/* Right-hand sides chosen to make the solution of a small system large, from which its least
 * singular value can be bounded: Kagstrom and Poromaa, ACM TOMS 22, 1996. */
#pragma once

#include "core/integers.h"
#include "core/matrix.h"

/* From complete_lu(). */
typedef struct {
    Operand LU;
    Integers row_pivots, column_pivots;
} CompleteFactors;

/* What is added: 1 or -1 in each element, or a vector of length 1 that the inverse stretches much. */
typedef enum { BY_SIGNS, BY_NULL_VECTOR } Probe;

/* x := Z^-1 (x + amplitude b), for such a b. */
void solve_for_growth(Probe probe, const CompleteFactors *Z, Real amplitude, Matrix x)
    TYPED(solve_for_growth);
