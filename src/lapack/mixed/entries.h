#pragma once

#include "blas/blas.h"
#include "core/arguments.h"
#include "lapack/cholesky/cholesky.h"
#include "lapack/lu/lu.h"
#include "lapack/mixed/mixed.h"

/** Solves A X = B to double precision by LU in single precision and refinement, or failing that by
 *  LU in double precision.
 *  @names  - dsgesv - zcgesv
 *  @work   work swork:SingleScalar complex.rwork before iter
 *  @if     HAS_MIXED_PRECISION
 *  @inout  a  general(n, n, lda)  The matrix; on return, its LU factors if `iter` is negative.
 *  @out    ipiv  vector(n)  The pivots of the last factorization.
 *  @in     b  general(n, nrhs, ldb)  The right-hand sides.
 *  @out    x  general(n, nrhs, ldx)  The solutions.
 *  @out    iter  The number of corrections, or why double precision was used: -2 for a number out of
 *          range, -3 for a failed factorization, -31 for no convergence.
 *  @info   0, or the position of the first zero pivot in double precision. */
static inline Index mixed_gesv(Call *call, Index n, Index nrhs, Scalar *a, Index lda, Integers ipiv,
                               const Scalar *b, Index ldb, Scalar *x, Index ldx, Index *iter)
{
    require(call, n, n >= 0);
    require(call, nrhs, nrhs >= 0);
    Matrix A = matrix_argument(call, a, n, n, lda);
    Operand B = matrix_argument(call, b, n, nrhs, ldb);
    Matrix X = matrix_argument(call, x, n, nrhs, ldx);
    if (stops(call)) return 0;

    *iter = solve_in_mixed_precision(operand(A), false, ipiv, B, X);
    if (*iter >= 0) return 0;
    Index zero = lu(A, ipiv);
    if (zero) return zero;
    copy(B, X);
    lu_solve('N', operand(A), ipiv, X);
    return 0;
}

/** Solves A X = B for a Hermitian positive definite A to double precision, by Cholesky in single
 *  precision and refinement, or failing that by Cholesky in double precision.
 *  @names  - dsposv - zcposv
 *  @work   work swork:SingleScalar complex.rwork before iter
 *  @if     HAS_MIXED_PRECISION
 *  @inout  a  triangle(uplo, n, lda)  The matrix; on return, its factor if `iter` is negative.
 *  @in     b  general(n, nrhs, ldb)  The right-hand sides.
 *  @out    x  general(n, nrhs, ldx)  The solutions.
 *  @out    iter  The number of corrections, or why double precision was used: -2 for a number out of
 *          range, -3 for a failed factorization, -31 for no convergence.
 *  @info   0, or the order of the first leading minor that is not positive. */
static inline Index mixed_posv(Call *call, char uplo, Index n, Index nrhs, Scalar *a, Index lda,
                               const Scalar *b, Index ldb, Scalar *x, Index ldx, Index *iter)
{
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
    require(call, nrhs, nrhs >= 0);
    Matrix A = matrix_argument(call, a, n, n, lda);
    Operand B = matrix_argument(call, b, n, nrhs, ldb);
    Matrix X = matrix_argument(call, x, n, nrhs, ldx);
    if (stops(call)) return 0;

    Operand L = is(uplo, 'U') ? adjoint(A) : operand(A);
    *iter = solve_in_mixed_precision(L, true, integers_of(NULL), B, X);
    if (*iter >= 0) return 0;
    Index failed = cholesky(transposed_if(is(uplo, 'U'), A));
    if (failed) return failed;
    copy(B, X);
    cholesky_solve(L, X);
    return 0;
}
