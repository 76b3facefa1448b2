#pragma once

#include "blas/level3/batch.h"
#include "blas/level3/level3.h"
#include "core/batch.h"
#include "offload/offload.h"

/* The rows by cols operand op(A), of an array that is stored the other way round unless trans is N. */
#define op_argument(call, trans, a, rows, cols, ld)                                                \
    op(trans, matrix_argument(call, a, is(trans, 'N') ? (rows) : (cols),                           \
                              is(trans, 'N') ? (cols) : (rows), ld))

static inline void require_product(Call *call, char transa, char transb, Index m, Index n, Index k)
{
    require_option(call, transa, "NTC");
    require_option(call, transb, "NTC");
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    require(call, k, k >= 0);
}

/** Matrix product: C := alpha op(A) op(B) + beta C.
 *  @names  ?gemm
 *  @flops  2 * m * n * k
 *  @in     transa  op(A) is A (N), its transpose (T) or its adjoint (C). Likewise transb.
 *  @in     a  general(is(transa, 'N') ? m : k, is(transa, 'N') ? k : m, lda)  Not read if alpha is 0.
 *  @in     b  general(is(transb, 'N') ? k : n, is(transb, 'N') ? n : k, ldb)  Not read if alpha is 0.
 *  @inout  c  general(m, n, ldc)  Not read if beta is 0. */
static inline void gemm_entry(Call *call, char transa, char transb, Index m, Index n, Index k,
                              Scalar alpha, const Scalar *a, Index lda, const Scalar *b, Index ldb,
                              Scalar beta, Scalar *c, Index ldc)
{
    require_product(call, transa, transb, m, n, k);
    Operand A = op_argument(call, transa, a, m, k, lda);
    Operand B = op_argument(call, transb, b, k, n, ldb);
    Matrix C = matrix_argument(call, c, m, n, ldc);
    if (stops(call)) return;

    if (offloads(call, m, n, k)) offload(GEMM_JOB, C, A, B, .alpha = alpha, .beta = beta);
    else gemm(alpha, A, B, beta, C);
}

/** A batch of matrix products: C := alpha op(A) op(B) + beta C for each member.
 *  @names  ?gemm_batch_strided
 *  @flops  2 * m * n * k * batch_size
 *  @in     transa  op(A) is A (N), its transpose (T) or its adjoint (C). Likewise transb.
 *  @in     a  general(is(transa, 'N') ? m : k, is(transa, 'N') ? k : m, lda)
 *             batch(batch_size, stridea)  Not read if alpha is 0.
 *  @in     b  general(is(transb, 'N') ? k : n, is(transb, 'N') ? n : k, ldb)
 *             batch(batch_size, strideb)  Not read if alpha is 0.
 *  @inout  c  general(m, n, ldc) batch(batch_size, stridec)  Not read if beta is 0. */
static inline void gemm_batch(Call *call, char transa, char transb, Index m, Index n, Index k,
                              Scalar alpha, const Scalar *a, Index lda, Index stridea,
                              const Scalar *b, Index ldb, Index strideb, Scalar beta, Scalar *c,
                              Index ldc, Index stridec, Index batch_size)
{
    require_product(call, transa, transb, m, n, k);
    Operand A = op_argument(call, transa, a, m, k, lda);
    batch_argument(call, A, stridea, batch_size);
    Operand B = op_argument(call, transb, b, k, n, ldb);
    batch_argument(call, B, strideb, batch_size);
    Matrix C = matrix_argument(call, c, m, n, ldc);
    batch_argument(call, C, stridec, batch_size);
    require(call, batch_size, batch_size >= 0);
    if (stops(call)) return;

    form_products(&(ProductBatch){{A, B, C, alpha, beta, WHOLE, 0}, stridea, strideb, stridec},
                  batch_size);
}

/** One triangle of a matrix product: C := alpha op(A) op(B) + beta C.
 *  @names  ?gemmtr
 *  @flops  n * n * k
 *  @in     uplo  The triangle of C: upper (U) or lower (L).
 *  @in     transa  op(A) is A (N), its transpose (T) or its adjoint (C). Likewise transb.
 *  @in     a  general(is(transa, 'N') ? n : k, is(transa, 'N') ? k : n, lda)  Not read if alpha is 0.
 *  @in     b  general(is(transb, 'N') ? k : n, is(transb, 'N') ? n : k, ldb)  Not read if alpha is 0.
 *  @inout  c  triangle(uplo, n, ldc)  Not read if beta is 0. */
static inline void gemmtr_entry(Call *call, char uplo, char transa, char transb, Index n, Index k,
                                Scalar alpha, const Scalar *a, Index lda, const Scalar *b,
                                Index ldb, Scalar beta, Scalar *c, Index ldc)
{
    require_option(call, uplo, "UL");
    require_option(call, transa, "NTC");
    require_option(call, transb, "NTC");
    require(call, n, n >= 0);
    require(call, k, k >= 0);
    Operand A = op_argument(call, transa, a, n, k, lda);
    Operand B = op_argument(call, transb, b, k, n, ldb);
    Matrix C = matrix_argument(call, c, n, n, ldc);
    if (stops(call)) return;

    gemm_part(part_argument(uplo), alpha, A, B, beta, C);
}

/** Product with a symmetric or Hermitian matrix: C := alpha A B + beta C, or alpha B A + beta C.
 *  @names  ?symm with symmetry=SYMMETRIC
 *  @names  - - chemm zhemm with symmetry=HERMITIAN
 *  @flops  2 * m * n * (is(side, 'L') ? m : n)
 *  @in     side  A stands on the left (L) or the right (R).
 *  @in     a  triangle(uplo, is(side, 'L') ? m : n, lda)  One triangle of A.
 *  @in     b  general(m, n, ldb)  Not read if alpha is 0.
 *  @inout  c  general(m, n, ldc)  Not read if beta is 0. */
static inline void symm_entry(Call *call, Symmetry symmetry, char side, char uplo, Index m, Index n,
                              Scalar alpha, const Scalar *a, Index lda, const Scalar *b, Index ldb,
                              Scalar beta, Scalar *c, Index ldc)
{
    require_option(call, side, "LR");
    require_option(call, uplo, "UL");
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    bool right = is(side, 'R');
    Operand A = matrix_argument(call, a, right ? n : m, right ? n : m, lda);
    Operand B = matrix_argument(call, b, m, n, ldb);
    Matrix C = matrix_argument(call, c, m, n, ldc);
    if (stops(call)) return;

    /* (B A)^T = A^T B^T, and the transpose of a Hermitian matrix is its conjugate. */
    if (is(uplo, 'U')) A = mirrored(symmetry, A);
    symm(symmetry, alpha, conjugated_if(right && symmetry == HERMITIAN, A), transposed_if(right, B),
         beta, transposed_if(right, C));
}

static inline void require_update(Call *call, Symmetry symmetry, char uplo, char trans, Index n,
                                  Index k)
{
    require_option(call, uplo, "UL");
    require(call, trans,
            is_one_of(trans, "NTC") &&
                !(IS_COMPLEX && is(trans, symmetry == HERMITIAN ? 'T' : 'C')));
    require(call, n, n >= 0);
    require(call, k, k >= 0);
}

static inline void rank_k_update(Call *call, Symmetry symmetry, char uplo, char trans, Index n,
                                 Index k, Scalar alpha, const Scalar *a, Index lda, Scalar beta,
                                 Scalar *c, Index ldc)
{
    require_update(call, symmetry, uplo, trans, n, k);
    Operand A = op_argument(call, trans, a, n, k, lda);
    Matrix C = matrix_argument(call, c, n, n, ldc);
    if (stops(call)) return;

    /* The upper triangle of C is the lower one of C^T, and (A A^H)^T = conj(A) conj(A)^H. */
    bool flips = is(uplo, 'U');
    A = conjugated_if(flips && symmetry == HERMITIAN, A), C = transposed_if(flips, C);
    if (offloads(call, n, n, k))
        offload(SYRK_JOB, C, A, .alpha = alpha, .beta = beta, .symmetry = symmetry);
    else syrk(symmetry, alpha, A, beta, C);
}

/** Symmetric rank-k update: C := alpha op(A) op(A)^T + beta C.
 *  @names  ?syrk
 *  @flops  n * n * k
 *  @in     trans  op(A) is A (N) or its transpose (T).
 *  @in     a  general(is(trans, 'N') ? n : k, is(trans, 'N') ? k : n, lda)  Not read if alpha is 0.
 *  @inout  c  triangle(uplo, n, ldc)  Not read if beta is 0. */
static inline void syrk_entry(Call *call, char uplo, char trans, Index n, Index k, Scalar alpha,
                              const Scalar *a, Index lda, Scalar beta, Scalar *c, Index ldc)
{
    rank_k_update(call, SYMMETRIC, uplo, trans, n, k, alpha, a, lda, beta, c, ldc);
}

/** Hermitian rank-k update: C := alpha op(A) op(A)^H + beta C.
 *  @names  - - cherk zherk
 *  @flops  n * n * k
 *  @in     trans  op(A) is A (N) or its adjoint (C).
 *  @in     a  general(is(trans, 'N') ? n : k, is(trans, 'N') ? k : n, lda)  Not read if alpha is 0.
 *  @inout  c  triangle(uplo, n, ldc)  Not read if beta is 0. */
static inline void herk_entry(Call *call, char uplo, char trans, Index n, Index k, Real alpha,
                              const Scalar *a, Index lda, Real beta, Scalar *c, Index ldc)
{
    rank_k_update(call, HERMITIAN, uplo, trans, n, k, alpha, a, lda, beta, c, ldc);
}

/** Symmetric rank-2k update: C := alpha op(A) op(B)^T + alpha op(B) op(A)^T + beta C.
 *  @names  ?syr2k with symmetry=SYMMETRIC
 *  @flops  2 * n * n * k
 *  @in     trans  op(X) is X (N) or its transpose (T).
 *  @in     a  general(is(trans, 'N') ? n : k, is(trans, 'N') ? k : n, lda)  Not read if alpha is 0.
 *  @in     b  general(is(trans, 'N') ? n : k, is(trans, 'N') ? k : n, ldb)  Not read if alpha is 0.
 *  @inout  c  triangle(uplo, n, ldc)  Not read if beta is 0. */
static inline void syr2k_entry(Call *call, Symmetry symmetry, char uplo, char trans, Index n,
                               Index k, Scalar alpha, const Scalar *a, Index lda, const Scalar *b,
                               Index ldb, Scalar beta, Scalar *c, Index ldc)
{
    require_update(call, symmetry, uplo, trans, n, k);
    Operand A = op_argument(call, trans, a, n, k, lda);
    Operand B = op_argument(call, trans, b, n, k, ldb);
    Matrix C = matrix_argument(call, c, n, n, ldc);
    if (stops(call)) return;

    bool flips = is(uplo, 'U'), conjugates = flips && symmetry == HERMITIAN;
    syr2k(symmetry, conjugate_if(conjugates, alpha), conjugated_if(conjugates, A),
          conjugated_if(conjugates, B), beta, transposed_if(flips, C));
}

/** Hermitian rank-2k update: C := alpha op(A) op(B)^H + conj(alpha) op(B) op(A)^H + beta C.
 *  @names  - - cher2k zher2k
 *  @flops  2 * n * n * k
 *  @in     trans  op(X) is X (N) or its adjoint (C).
 *  @in     a  general(is(trans, 'N') ? n : k, is(trans, 'N') ? k : n, lda)  Not read if alpha is 0.
 *  @in     b  general(is(trans, 'N') ? n : k, is(trans, 'N') ? k : n, ldb)  Not read if alpha is 0.
 *  @inout  c  triangle(uplo, n, ldc)  Not read if beta is 0. */
static inline void her2k_entry(Call *call, char uplo, char trans, Index n, Index k, Scalar alpha,
                               const Scalar *a, Index lda, const Scalar *b, Index ldb, Real beta,
                               Scalar *c, Index ldc)
{
    syr2k_entry(call, HERMITIAN, uplo, trans, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
}

/** Triangular solve (trsm) or product (trmm): B := alpha M B or alpha B M, where M is the inverse
 *  of op(A), or op(A) itself.
 *  @names  ?trsm with solves=true
 *  @names  ?trmm with solves=false
 *  @flops  m * n * (is(side, 'L') ? m : n)
 *  @in     side  M stands on the left (L) or the right (R).
 *  @in     transa  op(A) is A (N), its transpose (T) or its adjoint (C).
 *  @in     diag  U if the diagonal is all ones and not to be read, N otherwise.
 *  @in     a  triangle(uplo, is(side, 'L') ? m : n, lda, diag)  The triangle.
 *  @inout  b  general(m, n, ldb)  Not read if alpha is 0. */
static inline void triangular_entry(Call *call, bool solves, char side, char uplo, char transa,
                                    char diag, Index m, Index n, Scalar alpha, const Scalar *a,
                                    Index lda, Scalar *b, Index ldb)
{
    require_option(call, side, "LR");
    require_option(call, uplo, "UL");
    require_option(call, transa, "NTC");
    require_option(call, diag, "UN");
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    bool left = is(side, 'L');
    Operand A = matrix_argument(call, a, left ? m : n, left ? m : n, lda);
    Matrix B = matrix_argument(call, b, m, n, ldb);
    if (stops(call)) return;

    Triangle T = triangle_op(transa, triangle_argument(uplo, diag, A));
    T = left ? triangle_op('T', T) : T, B = transposed_if(left, B);
    if (solves && offloads(call, m, n, A.rows)) offload(TRSM_JOB, B, .t = T, .alpha = alpha);
    else (solves ? trsm_right : trmm_right)(alpha, T, B);
}
