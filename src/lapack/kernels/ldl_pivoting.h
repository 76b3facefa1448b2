/* The pivot rules of Bunch and Kaufman (Math. Comp. 31, 1977) and, for rook pivoting, of Ashcraft,
 * Grimes and Lewis (SIAM J. Matrix Anal. Appl. 20, 1998). */
#pragma once

#include "lapack/kernels/ldl_blocks.h"

#define ALPHA ((Real)0.6403882032022076) /* (1 + sqrt(17)) / 8 gives the least bound on growth */

typedef struct {
    Real diagonal, largest; /* sizes: of the diagonal element, and of the largest other one */
    Index row;              /* where that is; among equals, the caller's first */
} Candidate;

/* Looks at column r of the Schur complement of the first k columns. */
typedef Candidate Examine(const void *matrix, Index k, Index r);

/* Says that the column last examined is to replace column k as the pivot's first. */
typedef void Promote(const void *matrix, Index k);

/* An element that two columns share may be computed twice, and round differently, so each search is
 * made to respect what the one before it found. */
ALWAYS_INLINE Step choose_pivot(const void *matrix, Examine *examine, Promote *promote,
                                bool is_rook, Index k)
{
    Candidate held = examine(matrix, k, k);
    if (!(held.diagonal < ALPHA * held.largest)) return (Step){1, {k, 0}};

    for (Index held_row = k;;) { /* held.largest grows each time round */
        Index r = held.row;
        Candidate other = examine(matrix, k, r);
        Real largest = larger(other.largest, held.largest);
        if (!is_rook && held.diagonal > 0 &&
            held.diagonal >= ALPHA * held.largest * (held.largest / largest))
            return (Step){1, {k, 0}};
        if (!(other.diagonal < ALPHA * largest)) {
            if (promote) promote(matrix, k);
            return (Step){1, {r, 0}};
        }
        if (!is_rook || other.row == held_row || other.row == k || largest == held.largest)
            return (Step){2, {held_row, r}};
        if (promote) promote(matrix, k);
        held = other, held_row = r;
    }
}

/* For the step at k in a part of the matrix that starts at `first`. */
ALWAYS_INLINE void record_step(const Ldl *F, Index first, Index k, Step step)
{
    Index last = step.partner[step.order - 1];
    set_pivot(F, first + k, first + (F->scheme == BUNCH_KAUFMAN ? last : step.partner[0]),
              step.order == 2);
    if (step.order == 2) set_pivot(F, first + k + 1, first + last, true);
}

/* Whether `info` must tell of a block of order 1. */
ALWAYS_INLINE bool is_breakdown(const Ldl *F, Scalar d)
{
    return unlikely(d == 0 || (is_nan(d) && F->scheme == BUNCH_KAUFMAN));
}

/* A zero pivot has a zero column, which stays as it is. */
ALWAYS_INLINE Divisor column_divisor(Symmetry symmetry, Scalar d)
{
    return single_of(symmetry, unlikely(d == 0) ? 1 : d);
}
