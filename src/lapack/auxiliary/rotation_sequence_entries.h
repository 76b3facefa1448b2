#pragma once

#include "core/arguments.h"
#include "lapack/auxiliary/rotation_sequence.h"

/** Applies a sequence of real plane rotations: A := P A (side L), or A := A P^T (side R). Rotation k
 *  acts on planes k and k + 1 (pivot V), the first and k + 1 (T), or k and the last (B). They are
 *  applied in ascending order of k (direct F), or descending (B).
 *  @fortran  ?lasr
 *  @unfailing
 *  @in     c  vector((is(side, 'L') ? m : n) - 1)  The cosines.
 *  @in     s  vector((is(side, 'L') ? m : n) - 1)  The sines.
 *  @inout  a  general(m, n, lda)  The matrix. */
static inline void lasr(Call *call, char side, char pivot, char direct, Index m, Index n,
                        const Real *c, const Real *s, Scalar *a, Index lda)
{
    require_option(call, side, "LR");
    require_option(call, pivot, "VTB");
    require_option(call, direct, "FB");
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    Matrix A = matrix_argument(call, a, m, n, lda);
    if (stops(call)) return;

    Pivot shared = is(pivot, 'V') ? NEIGHBORS : is(pivot, 'T') ? WITH_FIRST : WITH_LAST;
    rotate_in_sequence(transposed_if(is(side, 'L'), A), shared, is(direct, 'B'), c, s);
}
