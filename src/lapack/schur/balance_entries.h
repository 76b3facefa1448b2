#pragma once

#include "lapack/schur/arguments.h"
#include "lapack/schur/balance.h"

/** Balances a matrix: permutes it to isolate eigenvalues (P), scales it so that each row and its
 *  column have like norms (S), does both (B) or does neither (N). A NaN that would be scaled is an
 *  illegal argument.
 *  @names  ?gebal
 *  @unfailing
 *  @inout  a  general(n, n, lda) if (is_one_of(job, "PSB"))  The matrix; on return, balanced.
 *  @in     a  general(n, n, lda) if (is(job, 'N')) unchecked  Only its leading dimension matters.
 *  @out    ilo  The first row that is not isolated.
 *  @out    ihi  The last.
 *  @out    scale  vector(n)  From ilo to ihi, the scales; elsewhere, the rows exchanged.
 *  @info   0. */
static inline Index gebal(Call *call, char job, Index n, Scalar *a, Index lda, Index *ilo,
                          Index *ihi, Real *scale)
{
    require_option(call, job, "NPSB");
    require(call, n, n >= 0);
    Matrix A = matrix_argument(call, a, n, n, lda);
    if (!stops(call) && is_one_of(job, "SB")) require(call, a, !isnan(largest_modulus(WHOLE, A)));
    if (stops(call)) return 0;

    Range active = balance(job, A, scale);
    *ilo = active.from + 1, *ihi = active.to;
    return 0;
}

/** Turns left (L) or right (R) eigenvectors of a balanced matrix into those of the original.
 *  @names  ?gebak
 *  @unfailing
 *  @in     scale  vector(n)  From gebal.
 *  @inout  v  general(n, m, ldv)  The vectors.
 *  @info   0. */
static inline Index gebak(Call *call, char job, char side, Index n, Index ilo, Index ihi,
                          const Real *scale, Index m, Scalar *v, Index ldv)
{
    require_option(call, job, "NPSB");
    require_option(call, side, "LR");
    require(call, n, n >= 0);
    Range active = active_argument(call, n, ilo, ihi);
    require(call, m, m >= 0);
    Matrix V = matrix_argument(call, v, n, m, ldv);
    if (stops(call) || m == 0) return 0;

    undo_balance(job, is(side, 'L'), active, scale, V);
    return 0;
}
