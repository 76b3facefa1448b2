/* What the dense, band and packed forms of an operation do alike: the checks that come before and
 * after the matrix's own, and the call. */
#pragma once

#include "blas/level2/level2.h"

static inline Strided strided_argument(const Scalar *data, Index n, Index increment)
{
    Operand x = vector_argument(data, n, increment);
    return strided(x);
}

static inline void require_half(Call *call, char uplo, Index n)
{
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
}

static inline void require_triangle_use(Call *call, char uplo, char trans, char diag, Index n)
{
    require_option(call, uplo, "UL");
    require_option(call, trans, "NTC");
    require_option(call, diag, "UN");
    require(call, n, n >= 0);
}

static inline void require_increments(Call *call, Index incx, Index incy)
{
    require(call, incx, incx != 0);
    require(call, incy, incy != 0);
}

#define half_argument(call, uplo, a, n, ld)                                                        \
    shaped_dense(part_argument(uplo), matrix_argument(call, a, n, n, ld))

ALWAYS_INLINE void general_product(Call *call, char trans, Scalar alpha, Shaped A, const Scalar *x,
                                   Index incx, Scalar beta, Scalar *y, Index incy)
{
    require_increments(call, incx, incy);
    if (stops(call) || A.matrix.rows == 0 || A.matrix.cols == 0) return;
    A = shaped_op(trans, A);
    shaped_gemv(alpha, &A, strided_argument(x, A.matrix.cols, incx), false, beta,
                strided_argument(y, A.matrix.rows, incy));
}

ALWAYS_INLINE void symmetric_product(Call *call, Symmetry symmetry, Scalar alpha, Shaped A,
                                     const Scalar *x, Index incx, Scalar beta, Scalar *y,
                                     Index incy)
{
    require_increments(call, incx, incy);
    if (stops(call)) return;
    Index n = A.matrix.rows;
    shaped_symv(symmetry, alpha, &A, strided_argument(x, n, incx), false, beta,
                strided_argument(y, n, incy));
}

ALWAYS_INLINE void triangular_operation(Call *call, bool solves, char trans, char diag, Shaped T,
                                        Scalar *x, Index incx)
{
    require(call, incx, incx != 0);
    if (stops(call)) return;
    T = with_unit_diagonal_if(is(diag, 'U'), shaped_op(trans, T));
    apply_shaped_triangle(&T, solves, strided_argument(x, T.matrix.rows, incx));
}

static inline void dense_symv(Call *call, Symmetry symmetry, char uplo, Index n, Scalar alpha,
                              const Scalar *a, Index lda, const Scalar *x, Index incx, Scalar beta,
                              Scalar *y, Index incy)
{
    require_half(call, uplo, n);
    symmetric_product(call, symmetry, alpha, half_argument(call, uplo, a, n, lda), x, incx, beta, y,
                      incy);
}

static inline void packed_symv(Call *call, Symmetry symmetry, char uplo, Index n, Scalar alpha,
                               const Scalar *ap, const Scalar *x, Index incx, Scalar beta,
                               Scalar *y, Index incy)
{
    require_half(call, uplo, n);
    Shaped A = packed_argument(call, uplo, ap, n);
    symmetric_product(call, symmetry, alpha, A, x, incx, beta, y, incy);
}

static inline void dense_syr(Call *call, Symmetry symmetry, char uplo, Index n, Scalar alpha,
                             const Scalar *x, Index incx, Scalar *a, Index lda)
{
    require_half(call, uplo, n);
    require(call, incx, incx != 0);
    Shaped A = half_argument(call, uplo, a, n, lda);
    if (!stops(call)) shaped_syr(symmetry, alpha, vector_argument(x, n, incx), &A);
}

static inline void packed_syr(Call *call, Symmetry symmetry, char uplo, Index n, Scalar alpha,
                              const Scalar *x, Index incx, Scalar *ap)
{
    require_half(call, uplo, n);
    require(call, incx, incx != 0);
    Shaped A = packed_argument(call, uplo, ap, n);
    if (!stops(call)) shaped_syr(symmetry, alpha, vector_argument(x, n, incx), &A);
}
