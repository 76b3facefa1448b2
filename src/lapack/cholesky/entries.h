#pragma once

#include "core/arguments.h"
#include "lapack/cholesky/cholesky.h"
#include "offload/offload.h"

/** Cholesky factorization of a Hermitian positive definite matrix: A = L L^H, or A = U^H U.
 *  @names    ?potrf ?potrf2
 *  @fortran  ?potf2
 *  @unfailing
 *  @flops  n * n * n / 3
 *  @inout  a  triangle(uplo, n, lda)  The matrix; on return, its factor.
 *  @info   0, or the order of the first leading minor that is not positive. */
ALWAYS_INLINE Index potrf(Call *call, char uplo, Index n, Scalar *a, Index lda)
{
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
    Matrix A = matrix_argument(call, a, n, n, lda);
    if (stops(call)) return 0;

    A = transposed_if(is(uplo, 'U'), A);
    return offloads(call, n, n, n) ? offload(POTRF_JOB, A) : cholesky(A);
}

/** Solves A X = B, given the Cholesky factor of A.
 *  @names  ?potrs
 *  @unfailing
 *  @flops  2 * n * n * nrhs
 *  @in     a  triangle(uplo, n, lda)  The factor, from potrf.
 *  @inout  b  general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0. */
static inline Index potrs(Call *call, char uplo, Index n, Index nrhs, const Scalar *a, Index lda,
                          Scalar *b, Index ldb)
{
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
    require(call, nrhs, nrhs >= 0);
    Operand A = matrix_argument(call, a, n, n, lda);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    if (stops(call)) return 0;

    cholesky_solve(is(uplo, 'U') ? adjoint(A) : A, B);
    return 0;
}

/** Solves A X = B for a Hermitian positive definite A.
 *  @names  ?posv
 *  @unfailing
 *  @flops  n * n * (n / 3 + 2 * nrhs)
 *  @inout  a  triangle(uplo, n, lda)  The matrix; on return, its Cholesky factor.
 *  @inout  b  general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0, or the order of the first leading minor that is not positive; B is then unchanged. */
ALWAYS_INLINE Index posv(Call *call, char uplo, Index n, Index nrhs, Scalar *a, Index lda,
                         Scalar *b, Index ldb)
{
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
    require(call, nrhs, nrhs >= 0);
    Matrix A = matrix_argument(call, a, n, n, lda);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    if (stops(call)) return 0;

    if (offloads(call, n, n, max(n, nrhs))) return offload_posv(uplo, A, B);
    Index failed = cholesky(transposed_if(is(uplo, 'U'), A));
    if (!failed) cholesky_solve(is(uplo, 'U') ? adjoint(A) : operand(A), B);
    return failed;
}
