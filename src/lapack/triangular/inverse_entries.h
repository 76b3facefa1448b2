#pragma once

#include "lapack/triangular/arguments.h"
#include "lapack/triangular/inverse.h"

/** Inverts a triangular matrix.
 *  @names    ?trtri
 *  @fortran  ?trti2
 *  @unfailing
 *  @flops  n * n * n / 3
 *  @inout  a  triangle(uplo, n, lda, diag)  The matrix; on return, its inverse.
 *  @info   0, or the position of the first zero on the diagonal; A is then unchanged. */
static inline Index trtri(Call *call, char uplo, char diag, Index n, Scalar *a, Index lda)
{
    require_triangle(call, uplo, diag, n);
    Matrix A = matrix_argument(call, a, n, n, lda);
    if (stops(call)) return 0;

    return invert_triangle(uplo, diag, A);
}

/** Forms U U^H, or L^H L.
 *  @names    ?lauum
 *  @fortran  ?lauu2
 *  @unfailing
 *  @flops  n * n * n / 3
 *  @inout  a  triangle(uplo, n, lda)  U or L; on return, that triangle of the product.
 *  @info   0. */
static inline Index lauum(Call *call, char uplo, Index n, Scalar *a, Index lda)
{
    require_triangle(call, uplo, 'N', n);
    Matrix A = matrix_argument(call, a, n, n, lda);
    if (stops(call)) return 0;

    multiply_by_own_adjoint(transposed_if(is(uplo, 'L'), A));
    return 0;
}

/** Inverts a Hermitian positive definite matrix, given its Cholesky factor.
 *  @names  ?potri
 *  @unfailing
 *  @flops  2 * n * n * n / 3
 *  @inout  a  triangle(uplo, n, lda)  The factor; on return, that triangle of the inverse.
 *  @info   0, or the position of the first zero on the diagonal; A is then unchanged. */
static inline Index potri(Call *call, char uplo, Index n, Scalar *a, Index lda)
{
    require_triangle(call, uplo, 'N', n);
    Matrix A = matrix_argument(call, a, n, n, lda);
    if (stops(call)) return 0;

    return invert_from_cholesky(uplo, A);
}
