#pragma once

#include "lapack/batch/batch.h"

#include <string.h>

/* Whether to go on. These routines have no info of their own, so each member's names a bad argument. */
static inline bool accepts(Call *call, Index batch_size, Integers info)
{
    require(call, batch_size, batch_size >= 0);
    if (!stops(call)) return true;
    Index position = position_of(call->symbol, call->bad_argument, strlen(call->bad_argument));
    for (Index i = 0; i < batch_size; i++) set_integer(info, i, -position);
    return false;
}

#define matrices_argument(call, a, rows, cols, ld, stride)                                         \
    batch_argument(call, matrix_argument(call, a, rows, cols, ld), stride, batch_size)

/** LU factorizations with partial pivoting, as by getrf, of a batch of matrices.
 *  @names  ?getrf_batch_strided
 *  @unfailing
 *  @flops  elimination_flops(m, n, fmin(m, n)) * batch_size
 *  @inout  a  general(m, n, lda) batch(batch_size, stride_a)  The matrices; on return, their factors.
 *  @out    ipiv  vector(min(m, n)) batch(batch_size, stride_ipiv)  Their pivots.
 *  @out    info  vector(batch_size)  For each, 0 or the position of the first zero on the diagonal of U. */
static inline void getrf_batch(Call *call, Index m, Index n, Scalar *a, Index lda, Index stride_a,
                               Integers ipiv, Index stride_ipiv, Index batch_size, Integers info)
{
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    Batch A = matrices_argument(call, a, m, n, lda, stride_a);
    require(call, stride_ipiv, batch_size <= 1 || stride_ipiv >= min(m, n));
    if (!accepts(call, batch_size, info)) return;

    lu_batch(&(Problems){batch_size, info, A, .factors = true, .pivots = ipiv,
                         .vector_stride = stride_ipiv});
}

/** Solves op(A) X = B for each member of a batch, given the LU factors of A.
 *  @names  ?getrs_batch_strided
 *  @unfailing
 *  @flops  2 * n * n * nrhs * batch_size
 *  @in     trans  op(A) is A (N), its transpose (T) or its adjoint (C).
 *  @in     a  general(n, n, lda) batch(batch_size, stride_a)  The factors, from getrf.
 *  @in     ipiv  vector(n) batch(batch_size, stride_ipiv)  The pivots, from getrf.
 *  @inout  b  general(n, nrhs, ldb) batch(batch_size, stride_b)  The right-hand sides; on return, the solutions.
 *  @out    info  vector(batch_size)  0 for each. */
static inline void getrs_batch(Call *call, char trans, Index n, Index nrhs, const Scalar *a,
                               Index lda, Index stride_a, Integers ipiv, Index stride_ipiv,
                               Scalar *b, Index ldb, Index stride_b, Index batch_size,
                               Integers info)
{
    require_option(call, trans, "NTC");
    require(call, n, n >= 0);
    require(call, nrhs, nrhs >= 0);
    Batch A = matrices_argument(call, a, n, n, lda, stride_a);
    require(call, stride_ipiv, batch_size <= 1 || stride_ipiv >= 0);
    Batch B = matrices_argument(call, b, n, nrhs, ldb, stride_b);
    if (!accepts(call, batch_size, info)) return;

    lu_batch(
        &(Problems){batch_size, info, A, B, trans, .pivots = ipiv, .vector_stride = stride_ipiv});
}

/** Solves A X = B for each member of a batch, by LU factorization with partial pivoting.
 *  @names  ?gesv_batch_strided
 *  @unfailing
 *  @flops  2 * n * n * (n / 3 + nrhs) * batch_size
 *  @inout  a  general(n, n, lda) batch(batch_size, stride_a)  The matrices; on return, their factors.
 *  @out    ipiv  vector(n) batch(batch_size, stride_ipiv)  Their pivots.
 *  @inout  b  general(n, nrhs, ldb) batch(batch_size, stride_b)  The right-hand sides; on return, the solutions.
 *  @out    info  vector(batch_size)  For each, 0, or the position of the first zero on the diagonal of U; its B is then unchanged. */
static inline void gesv_batch(Call *call, Index n, Index nrhs, Scalar *a, Index lda, Index stride_a,
                              Integers ipiv, Index stride_ipiv, Scalar *b, Index ldb,
                              Index stride_b, Index batch_size, Integers info)
{
    require(call, n, n >= 0);
    require(call, nrhs, nrhs >= 0);
    Batch A = matrices_argument(call, a, n, n, lda, stride_a);
    require(call, stride_ipiv, batch_size <= 1 || stride_ipiv >= n);
    Batch B = matrices_argument(call, b, n, nrhs, ldb, stride_b);
    if (!accepts(call, batch_size, info)) return;

    lu_batch(&(Problems){batch_size, info, A, B, 'N', .factors = true, .pivots = ipiv,
                         .vector_stride = stride_ipiv});
}

/** Cholesky factorizations, as by potrf, of a batch of Hermitian positive definite matrices.
 *  @names  ?potrf_batch_strided
 *  @unfailing
 *  @flops  n * n * n / 3 * batch_size
 *  @inout  a  triangle(uplo, n, lda) batch(batch_size, stride_a)  The matrices; on return, their factors.
 *  @out    info  vector(batch_size)  For each, 0 or the order of the first leading minor that is not positive. */
static inline void potrf_batch(Call *call, char uplo, Index n, Scalar *a, Index lda, Index stride_a,
                               Index batch_size, Integers info)
{
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
    Batch A = matrices_argument(call, a, n, n, lda, stride_a);
    if (!accepts(call, batch_size, info)) return;

    cholesky_batch(&(Problems){batch_size, info, A, .option = uplo});
}

/** Solves A X = B for each member of a batch of Hermitian positive definite matrices.
 *  @names  ?posv_batch_strided
 *  @unfailing
 *  @flops  n * n * (n / 3 + 2 * nrhs) * batch_size
 *  @inout  a  triangle(uplo, n, lda) batch(batch_size, stride_a)  The matrices; on return, their Cholesky factors.
 *  @inout  b  general(n, nrhs, ldb) batch(batch_size, stride_b)  The right-hand sides; on return, the solutions.
 *  @out    info  vector(batch_size)  For each, 0, or the order of the first leading minor that is not positive; its B is then unchanged. */
static inline void posv_batch(Call *call, char uplo, Index n, Index nrhs, Scalar *a, Index lda,
                              Index stride_a, Scalar *b, Index ldb, Index stride_b,
                              Index batch_size, Integers info)
{
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
    require(call, nrhs, nrhs >= 0);
    Batch A = matrices_argument(call, a, n, n, lda, stride_a);
    Batch B = matrices_argument(call, b, n, nrhs, ldb, stride_b);
    if (!accepts(call, batch_size, info)) return;

    cholesky_batch(&(Problems){batch_size, info, A, B, .option = uplo});
}

/** Eigenvalues and, if jobz is V, eigenvectors of a batch of Hermitian matrices.
 *  @names  ssyev_batch_strided dsyev_batch_strided cheev_batch_strided zheev_batch_strided
 *  @inout  a  triangle(uplo, n, lda) batch(batch_size, stride_a)  The matrices, which are destroyed.
 *  @out    a  general(n, n, lda) batch(batch_size, stride_a) if (is(jobz, 'V'))  Their orthonormal eigenvectors, as columns.
 *  @out    w  vector(n) batch(batch_size, stride_w)  Their eigenvalues, ascending.
 *  @out    info  vector(batch_size)  For each, 0; or a positive value, with NaN for every result, if it is not finite. */
static inline void syev_batch(Call *call, char jobz, char uplo, Index n, Scalar *a, Index lda,
                              Index stride_a, Real *w, Index stride_w, Index batch_size,
                              Integers info)
{
    require_option(call, jobz, "NV");
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
    Batch A = matrices_argument(call, a, n, n, lda, stride_a);
    require(call, stride_w, batch_size <= 1 || stride_w >= n);
    if (!accepts(call, batch_size, info)) return;

    eigen_batch(&(Problems){batch_size, info, A, .option = uplo, .factors = is(jobz, 'V'),
                            .eigenvalues = w, .vector_stride = stride_w});
}
