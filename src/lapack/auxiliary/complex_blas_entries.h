/* The complex operations of levels 1 and 2 that BLAS lacks and LAPACK supplies. */
#pragma once

#include "blas/level1/level1.h"
#include "blas/level2/operations.h"

/** Applies a plane rotation with a complex sine: (x, y) := (c x + s y, c y - conj(s) x).
 *  @fortran  - - crot zrot
 *  @inout  x  vector(n, incx)  The first coordinates.
 *  @inout  y  vector(n, incy)  The second. */
static inline void complex_rot(Index n, Scalar *x, Index incx, Scalar *y, Index incy, Real c,
                               Scalar s)
{
    if (n > 0) rotate(vector_argument(x, n, incx), vector_argument(y, n, incy), c, s);
}

/** Product with a complex symmetric matrix: y := alpha A x + beta y.
 *  @fortran  - - csymv zsymv
 *  @unfailing
 *  @in     a  triangle(uplo, n, lda)  One triangle of A.
 *  @in     x  vector(n, incx)  Not read if alpha is 0.
 *  @inout  y  vector(n, incy)  Not read if beta is 0. */
static inline void complex_symv(Call *call, char uplo, Index n, Scalar alpha, const Scalar *a,
                                Index lda, const Scalar *x, Index incx, Scalar beta, Scalar *y,
                                Index incy)
{
    dense_symv(call, SYMMETRIC, uplo, n, alpha, a, lda, x, incx, beta, y, incy);
}

/** Product with a packed complex symmetric matrix: y := alpha A x + beta y.
 *  @fortran  - - cspmv zspmv
 *  @unfailing
 *  @in     ap  packed(uplo, n)  One triangle of A.
 *  @in     x  vector(n, incx)  Not read if alpha is 0.
 *  @inout  y  vector(n, incy)  Not read if beta is 0. */
static inline void complex_spmv(Call *call, char uplo, Index n, Scalar alpha, const Scalar *ap,
                                const Scalar *x, Index incx, Scalar beta, Scalar *y, Index incy)
{
    packed_symv(call, SYMMETRIC, uplo, n, alpha, ap, x, incx, beta, y, incy);
}

/** Complex symmetric rank-1 update: A += alpha x x^T.
 *  @names  - - csyr zsyr
 *  @unfailing
 *  @in     alpha  scalar()  The factor.
 *  @in     x  vector(n, incx)  Not read if alpha is 0.
 *  @inout  a  triangle(uplo, n, lda)  One triangle of A. */
static inline void complex_syr(Call *call, char uplo, Index n, Scalar alpha, const Scalar *x,
                               Index incx, Scalar *a, Index lda)
{
    dense_syr(call, SYMMETRIC, uplo, n, alpha, x, incx, a, lda);
}

/** Packed complex symmetric rank-1 update: A += alpha x x^T.
 *  @fortran  - - cspr zspr
 *  @unfailing
 *  @in     x  vector(n, incx)  Not read if alpha is 0.
 *  @inout  ap  packed(uplo, n)  One triangle of A. */
static inline void complex_spr(Call *call, char uplo, Index n, Scalar alpha, const Scalar *x,
                               Index incx, Scalar *ap)
{
    packed_syr(call, SYMMETRIC, uplo, n, alpha, x, incx, ap);
}
