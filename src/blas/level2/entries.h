#pragma once

#include "blas/level2/operations.h"

/** Product with a vector: y := alpha op(A) x + beta y. Does nothing if A is empty.
 *  @names  ?gemv
 *  @flops  2 * m * n
 *  @in     trans  op(A) is A (N), its transpose (T) or its adjoint (C).
 *  @in     a  general(m, n, lda)  Not read if alpha is 0.
 *  @in     x  vector(is(trans, 'N') ? n : m, incx)  Not read if alpha is 0.
 *  @inout  y  vector(is(trans, 'N') ? m : n, incy)  Not read if beta is 0. */
static inline void gemv_entry(Call *call, char trans, Index m, Index n, Scalar alpha,
                              const Scalar *a, Index lda, const Scalar *x, Index incx, Scalar beta,
                              Scalar *y, Index incy)
{
    require_option(call, trans, "NTC");
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    Operand A = matrix_argument(call, a, m, n, lda);
    general_product(call, trans, alpha, shaped_dense(WHOLE, A), x, incx, beta, y, incy);
}

/** Band product: y := alpha op(A) x + beta y. Does nothing if A is empty.
 *  @names  ?gbmv
 *  @in     trans  op(A) is A (N), its transpose (T) or its adjoint (C).
 *  @in     a  band(m, n, kl, ku, lda)  Not read if alpha is 0.
 *  @in     x  vector(is(trans, 'N') ? n : m, incx)  Not read if alpha is 0.
 *  @inout  y  vector(is(trans, 'N') ? m : n, incy)  Not read if beta is 0. */
static inline void gbmv(Call *call, char trans, Index m, Index n, Index kl, Index ku, Scalar alpha,
                        const Scalar *a, Index lda, const Scalar *x, Index incx, Scalar beta,
                        Scalar *y, Index incy)
{
    require_option(call, trans, "NTC");
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    require(call, kl, kl >= 0);
    require(call, ku, ku >= 0);
    BandOperand A = band_argument(call, a, m, n, kl, ku, lda);
    general_product(call, trans, alpha, band_as_shaped(A), x, incx, beta, y, incy);
}

/** Product with a symmetric or Hermitian matrix: y := alpha A x + beta y.
 *  @names  ssymv dsymv chemv zhemv
 *  @flops  2 * n * n
 *  @in     a  triangle(uplo, n, lda)  One triangle of A. Its diagonal is taken as real.
 *  @in     x  vector(n, incx)  Not read if alpha is 0.
 *  @inout  y  vector(n, incy)  Not read if beta is 0. */
static inline void hemv(Call *call, char uplo, Index n, Scalar alpha, const Scalar *a, Index lda,
                        const Scalar *x, Index incx, Scalar beta, Scalar *y, Index incy)
{
    dense_symv(call, HERMITIAN, uplo, n, alpha, a, lda, x, incx, beta, y, incy);
}

/** Product with a symmetric or Hermitian band matrix: y := alpha A x + beta y.
 *  @names  ssbmv dsbmv chbmv zhbmv
 *  @in     a  half_band(uplo, n, k, lda)  One triangle of A. Its diagonal is taken as real.
 *  @in     x  vector(n, incx)  Not read if alpha is 0.
 *  @inout  y  vector(n, incy)  Not read if beta is 0. */
static inline void hbmv(Call *call, char uplo, Index n, Index k, Scalar alpha, const Scalar *a,
                        Index lda, const Scalar *x, Index incx, Scalar beta, Scalar *y, Index incy)
{
    require_half(call, uplo, n);
    require(call, k, k >= 0);
    BandOperand A = half_band_argument(call, uplo, a, n, k, lda);
    symmetric_product(call, HERMITIAN, alpha, band_as_shaped(A), x, incx, beta, y, incy);
}

/** Product with a packed symmetric or Hermitian matrix: y := alpha A x + beta y.
 *  @names  sspmv dspmv chpmv zhpmv
 *  @flops  2 * n * n
 *  @in     ap  packed(uplo, n)  One triangle of A. Its diagonal is taken as real.
 *  @in     x  vector(n, incx)  Not read if alpha is 0.
 *  @inout  y  vector(n, incy)  Not read if beta is 0. */
static inline void hpmv(Call *call, char uplo, Index n, Scalar alpha, const Scalar *ap,
                        const Scalar *x, Index incx, Scalar beta, Scalar *y, Index incy)
{
    packed_symv(call, HERMITIAN, uplo, n, alpha, ap, x, incx, beta, y, incy);
}

/** Triangular solve (trsv) or product (trmv): x := op(A)^-1 x, or x := op(A) x.
 *  @names  ?trsv with solves=true
 *  @names  ?trmv with solves=false
 *  @flops  n * n
 *  @in     trans  op(A) is A (N), its transpose (T) or its adjoint (C).
 *  @in     diag  U if the diagonal is all ones and not to be read, N otherwise.
 *  @in     a  triangle(uplo, n, lda, diag)  The triangle.
 *  @inout  x  vector(n, incx)  The vector; on return, the result. */
static inline void dense_triangle(Call *call, bool solves, char uplo, char trans, char diag,
                                  Index n, const Scalar *a, Index lda, Scalar *x, Index incx)
{
    require_triangle_use(call, uplo, trans, diag, n);
    triangular_operation(call, solves, trans, diag, half_argument(call, uplo, a, n, lda), x, incx);
}

/** Triangular band solve (tbsv) or product (tbmv): x := op(A)^-1 x, or x := op(A) x.
 *  @names  ?tbsv with solves=true
 *  @names  ?tbmv with solves=false
 *  @in     trans  op(A) is A (N), its transpose (T) or its adjoint (C).
 *  @in     diag  U if the diagonal is all ones and not to be read, N otherwise.
 *  @in     a  half_band(uplo, n, k, lda, diag)  The triangle.
 *  @inout  x  vector(n, incx)  The vector; on return, the result. */
static inline void band_triangle(Call *call, bool solves, char uplo, char trans, char diag, Index n,
                                 Index k, const Scalar *a, Index lda, Scalar *x, Index incx)
{
    require_triangle_use(call, uplo, trans, diag, n);
    require(call, k, k >= 0);
    BandOperand A = half_band_argument(call, uplo, a, n, k, lda);
    triangular_operation(call, solves, trans, diag, band_as_shaped(A), x, incx);
}

/** Packed triangular solve (tpsv) or product (tpmv): x := op(A)^-1 x, or x := op(A) x.
 *  @names  ?tpsv with solves=true
 *  @names  ?tpmv with solves=false
 *  @flops  n * n
 *  @in     trans  op(A) is A (N), its transpose (T) or its adjoint (C).
 *  @in     diag  U if the diagonal is all ones and not to be read, N otherwise.
 *  @in     ap  packed(uplo, n, diag)  The triangle.
 *  @inout  x  vector(n, incx)  The vector; on return, the result. */
static inline void packed_triangle(Call *call, bool solves, char uplo, char trans, char diag,
                                   Index n, const Scalar *ap, Scalar *x, Index incx)
{
    require_triangle_use(call, uplo, trans, diag, n);
    Shaped A = packed_argument(call, uplo, ap, n);
    triangular_operation(call, solves, trans, diag, A, x, incx);
}

/** Rank-1 update: A += alpha x y^T, or alpha x y^H for gerc.
 *  @names  sger dger cgeru zgeru with conjugates=false
 *  @names  - - cgerc zgerc with conjugates=true
 *  @flops  2 * m * n
 *  @in     x  vector(m, incx)  Not read if alpha is 0.
 *  @in     y  vector(n, incy)  Not read if alpha is 0.
 *  @inout  a  general(m, n, lda)  The matrix. */
static inline void ger_entry(Call *call, bool conjugates, Index m, Index n, Scalar alpha,
                             const Scalar *x, Index incx, const Scalar *y, Index incy, Scalar *a,
                             Index lda)
{
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    require_increments(call, incx, incy);
    Matrix A = matrix_argument(call, a, m, n, lda);
    if (stops(call)) return;

    ger(alpha, vector_argument(x, m, incx), conjugated_if(conjugates, vector_argument(y, n, incy)),
        A);
}

/** Symmetric or Hermitian rank-1 update: A += alpha x x^H.
 *  @names  ssyr dsyr cher zher
 *  @flops  n * n
 *  @in     x  vector(n, incx)  Not read if alpha is 0.
 *  @inout  a  triangle(uplo, n, lda)  One triangle of A. Its diagonal is left real. */
static inline void her(Call *call, char uplo, Index n, Real alpha, const Scalar *x, Index incx,
                       Scalar *a, Index lda)
{
    dense_syr(call, HERMITIAN, uplo, n, alpha, x, incx, a, lda);
}

/** Packed symmetric or Hermitian rank-1 update: A += alpha x x^H.
 *  @names  sspr dspr chpr zhpr
 *  @flops  n * n
 *  @in     x  vector(n, incx)  Not read if alpha is 0.
 *  @inout  ap  packed(uplo, n)  One triangle of A. Its diagonal is left real. */
static inline void hpr(Call *call, char uplo, Index n, Real alpha, const Scalar *x, Index incx,
                       Scalar *ap)
{
    packed_syr(call, HERMITIAN, uplo, n, alpha, x, incx, ap);
}

/** Symmetric or Hermitian rank-2 update: A += alpha x y^H + conj(alpha) y x^H.
 *  @names  ssyr2 dsyr2 cher2 zher2
 *  @flops  2 * n * n
 *  @in     x  vector(n, incx)  Not read if alpha is 0.
 *  @in     y  vector(n, incy)  Not read if alpha is 0.
 *  @inout  a  triangle(uplo, n, lda)  One triangle of A. Its diagonal is left real. */
static inline void her2(Call *call, char uplo, Index n, Scalar alpha, const Scalar *x, Index incx,
                        const Scalar *y, Index incy, Scalar *a, Index lda)
{
    require_half(call, uplo, n);
    require_increments(call, incx, incy);
    Shaped A = half_argument(call, uplo, a, n, lda);
    if (stops(call)) return;

    shaped_syr2(HERMITIAN, alpha, vector_argument(x, n, incx), vector_argument(y, n, incy), &A);
}

/** Packed symmetric or Hermitian rank-2 update: A += alpha x y^H + conj(alpha) y x^H.
 *  @names  sspr2 dspr2 chpr2 zhpr2
 *  @flops  2 * n * n
 *  @in     x  vector(n, incx)  Not read if alpha is 0.
 *  @in     y  vector(n, incy)  Not read if alpha is 0.
 *  @inout  ap  packed(uplo, n)  One triangle of A. Its diagonal is left real. */
static inline void hpr2(Call *call, char uplo, Index n, Scalar alpha, const Scalar *x, Index incx,
                        const Scalar *y, Index incy, Scalar *ap)
{
    require_half(call, uplo, n);
    require_increments(call, incx, incy);
    Shaped A = packed_argument(call, uplo, ap, n);
    if (stops(call)) return;

    shaped_syr2(HERMITIAN, alpha, vector_argument(x, n, incx), vector_argument(y, n, incy), &A);
}
