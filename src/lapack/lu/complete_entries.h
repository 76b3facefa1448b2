#pragma once

#include "core/arguments.h"
#include "lapack/lu/complete.h"

/** LU factorization with complete pivoting: A = P L U Q.
 *  @fortran  ?getc2
 *  @inout  a  general(n, n, lda)  The matrix; on return, U and, below the diagonal, L.
 *  @out    ipiv  vector(n)  Row i was exchanged with row ipiv(i).
 *  @out    jpiv  vector(n)  Column j was exchanged with column jpiv(j).
 *  @info   0, or the position of the last pivot that was enlarged to keep a solve finite. */
static inline Index getc2(Index n, Scalar *a, Index lda, Integers ipiv, Integers jpiv)
{
    return complete_lu(column_major(a, n, n, lda), ipiv, jpiv);
}

/** Solves A x = scale b, given the factors from getc2.
 *  @fortran  ?gesc2
 *  @in     a  general(n, n, lda)  The factors.
 *  @inout  rhs  vector(n)  b; on return, x.
 *  @in     ipiv  vector(n)  The rows' pivots.
 *  @in     jpiv  vector(n)  The columns' pivots.
 *  @out    scale  At most 1, chosen against overflow. */
static inline void gesc2(Index n, const Scalar *a, Index lda, Scalar *rhs, Integers ipiv,
                         Integers jpiv, Real *scale)
{
    *scale = complete_lu_solve(column_major(a, n, n, lda), ipiv, jpiv, vector(rhs, n));
}
