#pragma once

#include "core/arguments.h"
#include "lapack/cholesky/pivoted.h"

/** Cholesky factorization with pivoting of a positive semidefinite matrix: P^T A P = L L^H or U^H U.
 *  @names    ?pstrf
 *  @fortran  ?pstf2
 *  @work   work:Real
 *  @inout  a  triangle(uplo, n, lda)  The matrix; on return, `rank` columns of L or rows of U.
 *  @out    piv  vector(n)  Column k of P is column piv(k) of the identity.
 *  @out    rank  The number of steps taken.
 *  @in     tol  scalar()  It stops at a pivot no larger. If negative, n eps max(diag(A)) is used.
 *  @info   0, or 1 if the rank is less than n or A is not semidefinite. */
static inline Index pstrf(Call *call, char uplo, Index n, Scalar *a, Index lda, Integers piv,
                          Index *rank, Real tol)
{
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
    Matrix A = matrix_argument(call, a, n, n, lda);
    require(call, tol, !isnan(tol));
    if (stops(call)) return 0;

    *rank = pivoted_cholesky(transposed_if(is(uplo, 'U'), A), piv, tol);
    return *rank < n;
}
