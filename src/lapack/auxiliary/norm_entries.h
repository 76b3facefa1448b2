#pragma once

#include "core/band.h"
#include "lapack/auxiliary/lenient.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/squares.h"

/** A norm of a general matrix: M for the largest modulus, 1 or O for the largest column sum, I for
 *  the largest row sum, F or E for the Frobenius norm.
 *  @names  ?lange
 *  @work   work:Real
 *  @unfailing
 *  @in     a  general(m, n, lda)  The matrix.
 *  @return The norm, or NaN if the matrix holds one. */
static inline Real lange(Call *call, char norm, Index m, Index n, const Scalar *a, Index lda)
{
    Operand A = lenient_matrix(call, a, m, n, lda);
    if (stops(call)) return 0;

    return is(norm, 'M') ? largest_modulus(WHOLE, A) : general_norm(norm, A);
}

/** A norm, as for lange, of a symmetric or Hermitian matrix.
 *  @names  ?lansy with symmetry=SYMMETRIC
 *  @names  - - clanhe zlanhe with symmetry=HERMITIAN
 *  @work   work:Real
 *  @unfailing
 *  @in     a  triangle(uplo, n, lda)  The matrix.
 *  @return The norm. */
static inline Real lansy(Call *call, Symmetry symmetry, char norm, char uplo, Index n,
                         const Scalar *a, Index lda)
{
    Operand A = lenient_matrix(call, a, n, n, lda);
    if (stops(call)) return 0;

    return symmetric_norm(symmetry, norm, transposed_if(is(uplo, 'U'), A));
}

/** A norm, as for lange, of a triangular or trapezoidal matrix.
 *  @names  ?lantr
 *  @work   work:Real
 *  @unfailing
 *  @in     a  trapezoid(uplo, m, n, lda, diag)  The matrix.
 *  @return The norm. */
static inline Real lantr(Call *call, char norm, char uplo, char diag, Index m, Index n,
                         const Scalar *a, Index lda)
{
    Operand A = lenient_matrix(call, a, m, n, lda);
    if (stops(call)) return 0;

    return triangle_norm(norm, triangle_argument(uplo, diag, A));
}

/** A norm, as for lange, of an upper Hessenberg matrix.
 *  @fortran  ?lanhs
 *  @work     work:Real
 *  @in     a  hessenberg(n, lda)  The matrix.
 *  @return The norm. */
static inline Real lanhs(char norm, Index n, const Scalar *a, Index lda)
{
    return hessenberg_norm(norm, column_major(a, n, n, lda));
}

/** A norm, as for lange, of a band matrix.
 *  @names  ?langb
 *  @work   work:Real
 *  @unfailing
 *  @in     ab  band(n, n, kl, ku, ldab)  The matrix.
 *  @return The norm. */
static inline Real langb(Call *call, char norm, Index n, Index kl, Index ku, const Scalar *ab,
                         Index ldab)
{
    require(call, ldab, !call->row_major || ldab >= n);
    if (stops(call)) return 0;

    return band_norm(norm, band_in_layout(call, ab, n, n, kl, ku, ldab).matrix, kl, ku);
}

static inline Shaped half_band_by_columns(char uplo, Index n, Index k, const Scalar *ab, Index ldab)
{
    Index above = is(uplo, 'U') ? k : 0;
    return shaped_band(view(ab + above, n, n, 1, ldab - 1), k - above, above);
}

/** A norm, as for lange, of a symmetric or Hermitian band matrix.
 *  @fortran  ?lansb with symmetry=SYMMETRIC
 *  @fortran  - - clanhb zlanhb with symmetry=HERMITIAN
 *  @work     work:Real
 *  @in     ab  half_band(uplo, n, k, ldab)  The matrix.
 *  @return The norm. */
static inline Real lansb(Symmetry symmetry, char norm, char uplo, Index n, Index k,
                         const Scalar *ab, Index ldab)
{
    return shaped_norm(norm,
                       with_mirror_image(symmetry, half_band_by_columns(uplo, n, k, ab, ldab)));
}

/** A norm, as for lange, of a triangular band matrix.
 *  @fortran  ?lantb
 *  @work     work:Real
 *  @in     ab  half_band(uplo, n, k, ldab, diag)  The matrix.
 *  @return The norm. */
static inline Real lantb(char norm, char uplo, char diag, Index n, Index k, const Scalar *ab,
                         Index ldab)
{
    Shaped A = half_band_by_columns(uplo, n, k, ab, ldab);
    return shaped_norm(norm, with_unit_diagonal_if(is(diag, 'U'), A));
}

/** A norm, as for lange, of a packed symmetric or Hermitian matrix.
 *  @fortran  ?lansp with symmetry=SYMMETRIC
 *  @fortran  - - clanhp zlanhp with symmetry=HERMITIAN
 *  @work     work:Real
 *  @in     ap  packed(uplo, n)  The matrix.
 *  @return The norm. */
static inline Real lansp(Symmetry symmetry, char norm, char uplo, Index n, const Scalar *ap)
{
    Shaped A = shaped_packed(uplo, ap, n, false);
    return shaped_norm(norm, with_mirror_image(symmetry, A));
}

/** A norm, as for lange, of a packed triangular matrix.
 *  @fortran  ?lantp
 *  @work     work:Real
 *  @in     ap  packed(uplo, n, diag)  The matrix.
 *  @return The norm. */
static inline Real lantp(char norm, char uplo, char diag, Index n, const Scalar *ap)
{
    Shaped A = shaped_packed(uplo, ap, n, false);
    return shaped_norm(norm, with_unit_diagonal_if(is(diag, 'U'), A));
}

/** A norm, as for lange, of a tridiagonal matrix.
 *  @fortran  ?langt
 *  @in     dl  vector(n - 1)  The subdiagonal.
 *  @in     d   vector(n)  The diagonal.
 *  @in     du  vector(n - 1)  The superdiagonal.
 *  @return The norm. */
static inline Real langt(char norm, Index n, const Scalar *dl, const Scalar *d, const Scalar *du)
{
    return general_tridiagonal_norm(norm, n, dl, d, du);
}

/** A norm, as for lange, of a Hermitian tridiagonal matrix.
 *  @fortran  slanst dlanst clanht zlanht
 *  @in     d  vector(n)  The diagonal.
 *  @in     e  vector(n - 1)  The subdiagonal.
 *  @return The norm. */
static inline Real lanst(char norm, Index n, const Real *d, const Scalar *e)
{
    return hermitian_tridiagonal_norm(norm, n, d, e);
}

/** Adds the squares of a vector's elements to scale^2 sumsq, with no overflow or underflow.
 *  @names  ?lassq
 *  @in     x      vector(n, incx)  The vector.
 *  @inout  scale  scalar()  The scale of the sum.
 *  @inout  sumsq  scalar()  The sum, at that scale. */
static inline void lassq(Index n, const Scalar *x, Index incx, Real *scale, Real *sumsq)
{
    if (isnan(*scale) || isnan(*sumsq)) return;
    if (*scale == 0 || *sumsq == 0) *scale = 1, *sumsq = 0;
    if (n <= 0) return;

    Operand X = vector_argument(x, n, incx);
    Squares squares = {0};
    for (Index i = 0; i < n; i++) add_square(&squares, element(X, i));
    add_scaled_squares(&squares, (ScaledSquares){*scale, *sumsq});
    ScaledSquares total = combined(squares);
    *scale = total.scale, *sumsq = total.sum;
}

/** The sum of the moduli of a complex vector's elements.
 *  @fortran  - - scsum1 dzsum1
 *  @in     x  vector(n, incx)  The vector.
 *  @return The sum. */
static inline Real sum1(Index n, const Scalar *x, Index incx)
{
    return general_norm('1', vector_argument(x, n, incx));
}

/** Finds the element of a complex vector that has the largest modulus.
 *  @fortran  - - icmax1 izmax1
 *  @in     x  vector(n, incx)  The vector.
 *  @return Its first position, or 0 unless n and incx are positive. */
static inline Index imax1(Index n, const Scalar *x, Index incx)
{
    if (n < 1 || incx < 1) return 0;
    Index best = 0;
    Real largest = modulus(x[0]);
    for (Index i = 1; i < n; i++)
        if (modulus(x[i * incx]) > largest) best = i, largest = modulus(x[i * incx]);
    return best + 1;
}
