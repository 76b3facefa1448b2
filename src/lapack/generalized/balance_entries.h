#pragma once

#include "lapack/generalized/balance.h"
#include "lapack/schur/arguments.h"

/** Balances a pencil: permutes its rows and columns to isolate eigenvalues (P), scales them by powers
 *  of ten so that the elements are as near to 1 as can be (S), does both (B) or does neither (N).
 *  @names  ?ggbal
 *  @work   work:Real
 *  @inout  a  general(n, n, lda) if (is_one_of(job, "PSB"))  A; on return, balanced.
 *  @in     a  general(n, n, lda) if (is(job, 'N')) unchecked  Only its leading dimension matters.
 *  @inout  b  general(n, n, ldb) if (is_one_of(job, "PSB"))  B; on return, balanced.
 *  @in     b  general(n, n, ldb) if (is(job, 'N')) unchecked  Only its leading dimension matters.
 *  @out    ilo  The first row that is not isolated.
 *  @out    ihi  The last.
 *  @out    lscale  vector(n)  From ilo to ihi, the scales of the rows; elsewhere, the rows exchanged.
 *  @out    rscale  vector(n)  The same for the columns.
 *  @info   0. */
static inline Index ggbal(Call *call, char job, Index n, Scalar *a, Index lda, Scalar *b, Index ldb,
                          Index *ilo, Index *ihi, Real *lscale, Real *rscale)
{
    require_option(call, job, "NPSB");
    require(call, n, n >= 0);
    Matrix A = matrix_argument(call, a, n, n, lda), B = matrix_argument(call, b, n, n, ldb);
    if (stops(call)) return 0;

    Range active = balance_pencil(job, A, B, lscale, rscale);
    *ilo = active.from + 1, *ihi = active.to;
    return 0;
}

/** Turns left (L) or right (R) eigenvectors of a balanced pencil into those of the original.
 *  @names  ?ggbak
 *  @unfailing
 *  @in     lscale  vector(n)  From ggbal.
 *  @in     rscale  vector(n)  From ggbal.
 *  @inout  v  general(n, m, ldv)  The vectors.
 *  @info   0. */
static inline Index ggbak(Call *call, char job, char side, Index n, Index ilo, Index ihi,
                          const Real *lscale, const Real *rscale, Index m, Scalar *v, Index ldv)
{
    require_option(call, job, "NPSB");
    require_option(call, side, "LR");
    require(call, n, n >= 0);
    require(call, ilo, ilo >= 1 && (n > 0 || ihi != 0 || ilo == 1));
    require(call, ihi, n > 0 ? ihi >= ilo && ihi <= n : ilo != 1 || ihi == 0);
    require(call, m, m >= 0);
    Matrix V = matrix_argument(call, v, n, m, ldv);
    if (stops(call) || n == 0 || m == 0) return 0;

    undo_pencil_balance(job, (Range){ilo - 1, ihi}, is(side, 'L') ? lscale : rscale, V);
    return 0;
}
