#pragma once

#include "core/arguments.h"
#include "lapack/lu/inverse.h"

/** Inverts a matrix, given its LU factors.
 *  @names  ?getri
 *  @work   work lwork
 *  @flops  4 * n * n * n / 3
 *  @inout  a  general(n, n, lda)  The factors, from getrf; on return, the inverse.
 *  @in     ipiv  vector(n)  The pivots, from getrf.
 *  @info   0, or the position of the first zero on U's diagonal; A is then unchanged. */
static inline Index getri(Call *call, Index n, Scalar *a, Index lda, Integers ipiv)
{
    require(call, n, n >= 0);
    Matrix A = matrix_argument(call, a, n, n, lda);
    require_work(call, lwork, max(n, 1));
    if (stops(call)) return 0;

    return invert_from_lu(A, ipiv);
}
