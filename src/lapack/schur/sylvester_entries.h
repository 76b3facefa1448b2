#pragma once

#include "blas/blas.h"
#include "core/arguments.h"
#include "lapack/schur/sylvester.h"

/** Solves op(A) X + isgn X op(B) = scale C, for A and B in Schur form.
 *  @names  ?trsyl
 *  @in     a  general(m, m, lda)  A.
 *  @in     b  general(n, n, ldb)  B.
 *  @inout  c  general(m, n, ldc)  C; on return, X.
 *  @out    scale  At most 1, chosen so that X does not overflow.
 *  @info   0, or 1 if the equation is nearly singular and was perturbed. */
static inline Index trsyl(Call *call, char trana, char tranb, Index isgn, Index m, Index n,
                          const Scalar *a, Index lda, const Scalar *b, Index ldb, Scalar *c,
                          Index ldc, Real *scale)
{
    require_option(call, trana, IS_COMPLEX ? "NC" : "NTC");
    require_option(call, tranb, IS_COMPLEX ? "NC" : "NTC");
    require(call, isgn, isgn == 1 || isgn == -1);
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    Operand A = matrix_argument(call, a, m, m, lda), B = matrix_argument(call, b, n, n, ldb);
    Matrix C = matrix_argument(call, c, m, n, ldc);
    if (stops(call)) return 0;

    Index perturbed;
    *scale = solve_sylvester(trana, A, (Real)isgn, tranb, B, C, &perturbed);
    return perturbed != 0;
}

/** The same as trsyl.
 *  @names  ?trsyl3
 *  @work   real.iwork real.liwork swork:Real ldswork
 *  @in     a  general(m, m, lda)  A.
 *  @in     b  general(n, n, ldb)  B.
 *  @inout  c  general(m, n, ldc)  C; on return, X.
 *  @out    scale  At most 1, chosen so that X does not overflow.
 *  @out    swork  vector(2)  After a query, the rows and the columns that it should have.
 *  @info   0, or 1 if the equation is nearly singular and was perturbed. */
static inline Index trsyl3(Call *call, char trana, char tranb, Index isgn, Index m, Index n,
                           const Scalar *a, Index lda, const Scalar *b, Index ldb, Scalar *c,
                           Index ldc, Real *scale, Real *swork, Index ldswork)
{
    call->is_query |= ldswork == WORKSPACE_QUERY;
    Index info = trsyl(call, trana, tranb, isgn, m, n, a, lda, b, ldb, c, ldc, scale);
    if (call->is_query && !call->bad_argument) swork[0] = 2, swork[1] = 1;
    return info;
}
