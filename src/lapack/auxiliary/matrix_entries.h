#pragma once

#include "blas/blas.h"
#include "core/band.h"
#include "core/shaped.h"
#include "lapack/auxiliary/conversion.h"
#include "lapack/auxiliary/extent.h"
#include "lapack/auxiliary/lenient.h"
#include "lapack/auxiliary/scaling.h"

/** Copies a matrix, or its upper (U) or lower (L) part.
 *  @names  ?lacpy
 *  @unfailing
 *  @in     a  trapezoid(uplo, m, n, lda)  The matrix.
 *  @out    b  trapezoid(uplo, m, n, ldb)  The copy. */
static inline void lacpy(Call *call, char uplo, Index m, Index n, const Scalar *a, Index lda,
                         Scalar *b, Index ldb)
{
    Operand A = lenient_matrix(call, a, m, n, lda);
    Matrix B = lenient_matrix(call, b, m, n, ldb);
    if (stops(call)) return;

    copy_part(part_argument(uplo), A, B);
}

/** Copies a real matrix, or its upper (U) or lower (L) part, into a complex one.
 *  @names  - - clacp2 zlacp2
 *  @unfailing
 *  @in     a  trapezoid(uplo, m, n, lda)  The matrix.
 *  @out    b  trapezoid(uplo, m, n, ldb)  The copy. */
static inline void lacp2(Call *call, char uplo, Index m, Index n, const Real *a, Index lda,
                         Scalar *b, Index ldb)
{
    RealMatrix A = lenient_matrix(call, (Real *)a, m, n, lda);
    Matrix B = lenient_matrix(call, b, m, n, ldb);
    if (stops(call)) return;

    Shaped shape = shaped_dense(part_argument(uplo), B);
    if (call->row_major) shape = shaped_transposed(shape), A = transposed(A), B = transposed(B);
    for (Index j = 0; j < B.cols; j++) {
        Range rows = rows_in_column(&shape, j);
        for (Index i = rows.from; i < rows.to; i++) at(B, i, j) = at(A, i, j);
    }
}

/** Sets a matrix, or its upper (U) or lower (L) part, to one value off the diagonal and another on it.
 *  @names  ?laset
 *  @unfailing
 *  @in     alpha  scalar()  The value off the diagonal.
 *  @in     beta   scalar()  The value on it.
 *  @out    a  trapezoid(uplo, m, n, lda)  The matrix. */
static inline void laset(Call *call, char uplo, Index m, Index n, Scalar alpha, Scalar beta,
                         Scalar *a, Index lda)
{
    Matrix A = lenient_matrix(call, a, m, n, lda);
    if (stops(call)) return;

    fill_part(part_argument(uplo), alpha, A);
    for (Index i = 0; i < min(m, n); i++) at(A, i, i) = beta;
}

/** Multiplies a matrix by cto / cfrom, with no overflow or underflow on the way. Its type is general
 *  (G), lower (L), upper (U), Hessenberg (H), the lower (B) or upper (Q) half of a symmetric band, or
 *  a band as gbtrf takes it (Z).
 *  @names  ?lascl
 *  @unfailing
 *  @inout  a  trapezoid(type, m, n, lda) if (is_one_of(type, "GLU"))  The matrix.
 *  @inout  a  general(m, n, lda) if (is(type, 'H')) unchecked
 *  @inout  a  trapezoid('U', m, n, lda) if (is(type, 'H'))
 *  @inout  a  hessenberg(min(m, n), lda) if (is(type, 'H'))
 *  @inout  a  half_band('L', n, kl, lda) if (is(type, 'B'))
 *  @inout  a  half_band('U', n, ku, lda) if (is(type, 'Q'))
 *  @inout  a  band(m, n, kl, ku, lda, kl) if (is(type, 'Z'))
 *  @info   0. */
static inline Index lascl(Call *call, char type, Index kl, Index ku, Real cfrom, Real cto, Index m,
                          Index n, Scalar *a, Index lda)
{
    bool is_half_band = is_one_of(type, "BQ"), is_band = is_half_band || is(type, 'Z');
    Index below = is_one_of(type, "UQ") ? 0 : is(type, 'H') ? 1 : is_band ? kl : m;
    Index above = is_one_of(type, "LB") ? 0 : is_band ? ku : n;
    Index spare = is(type, 'Z') ? kl : 0;
    require_option(call, type, "GLUHBQZ");
    require(call, cfrom, cfrom != 0 && !isnan(cfrom));
    require(call, cto, !isnan(cto));
    require(call, m, m >= 0);
    require(call, n, n >= 0 && (!is_half_band || n == m));
    require(call, kl, !is_band || (kl >= 0 && kl < max(m, 1)));
    require(call, ku, !is_band || (ku >= 0 && ku < max(n, 1) && (!is_half_band || ku == kl)));
    Matrix A = is_band ? band_argument(call, a, m, n, below, spare + above, lda).matrix
                       : matrix_argument(call, a, m, n, lda);
    if (stops(call)) return 0;

    rescale_band(cfrom, cto, A, below, above);
    return 0;
}

/** Divides a vector by a real number, whose reciprocal may be out of range.
 *  @fortran  srscl drscl csrscl zdrscl
 *  @inout  sx  vector(n, incx)  The vector. */
static inline void rscl(Index n, Real sa, Scalar *sx, Index incx)
{
    if (n > 0 && incx > 0) divide_by_real(sa, vector_argument(sx, n, incx));
}

/** Conjugates a vector.
 *  @names  - - clacgv zlacgv
 *  @inout  x  vector(n, incx)  The vector. */
static inline void lacgv(Index n, Scalar *x, Index incx)
{
    conjugate_in_place(vector_argument(x, n, incx));
}

/** Rounds a matrix to single precision.
 *  @names  - dlag2s - zlag2c
 *  @unfailing
 *  @in     a   general(m, n, lda)  The matrix.
 *  @out    sa  general(m, n, ldsa)  The copy.
 *  @info   0, or 1 if an element is too large; the copy is then incomplete. */
static inline Index lag2s(Call *call, Index m, Index n, const Scalar *a, Index lda,
                          SingleScalar *sa, Index ldsa)
{
    Operand A = lenient_matrix(call, a, m, n, lda);
    require(call, ldsa, !call->row_major || ldsa >= n);
    if (stops(call)) return 0;

    return !round_to_single(WHOLE, transposed_if(call->row_major, A), sa, ldsa);
}

/** Rounds a triangle to single precision.
 *  @fortran  - dlat2s - zlat2c
 *  @in     a   triangle(uplo, n, lda)  The triangle.
 *  @out    sa  triangle(uplo, n, ldsa)  The copy.
 *  @info   0, or 1 if an element is too large; the copy is then incomplete. */
static inline Index lat2s(char uplo, Index n, const Scalar *a, Index lda, SingleScalar *sa,
                          Index ldsa)
{
    return !round_to_single(triangle_part(uplo), column_major(a, n, n, lda), sa, ldsa);
}

/** Copies a matrix into double precision.
 *  @names  slag2d - clag2z -
 *  @unfailing
 *  @in     sa  general(m, n, ldsa)  The matrix.
 *  @out    a   general(m, n, lda)  The copy.
 *  @info   0. */
static inline Index lag2d(Call *call, Index m, Index n, const Scalar *sa, Index ldsa,
                          DoubleScalar *a, Index lda)
{
    Operand SA = transposed_if(call->row_major, lenient_matrix(call, sa, m, n, ldsa));
    require(call, lda, !call->row_major || lda >= n);
    if (stops(call)) return 0;

    for (Index j = 0; j < SA.cols; j++)
        for (Index i = 0; i < SA.rows; i++) a[i + j * lda] = at(SA, i, j);
    return 0;
}

/** C := A B, for a complex A and a real square B.
 *  @names  - - clacrm zlacrm
 *  @work   rwork
 *  @unfailing
 *  @in     a  general(m, n, lda)  The complex factor.
 *  @in     b  general(n, n, ldb)  The real factor.
 *  @out    c  general(m, n, ldc)  The product. */
static inline void lacrm(Call *call, Index m, Index n, const Scalar *a, Index lda, const Real *b,
                         Index ldb, Scalar *c, Index ldc)
{
    Operand A = lenient_matrix(call, a, m, n, lda);
    RealMatrix B = lenient_matrix(call, (Real *)b, n, n, ldb);
    Matrix C = lenient_matrix(call, c, m, n, ldc);
    if (stops(call)) return;

    multiply_by_real_matrix(A, B, C);
}

/** C := A B, for a real square A and a complex B.
 *  @names  - - clarcm zlarcm
 *  @work   rwork
 *  @unfailing
 *  @in     a  general(m, m, lda)  The real factor.
 *  @in     b  general(m, n, ldb)  The complex factor.
 *  @out    c  general(m, n, ldc)  The product. */
static inline void larcm(Call *call, Index m, Index n, const Real *a, Index lda, const Scalar *b,
                         Index ldb, Scalar *c, Index ldc)
{
    RealMatrix A = lenient_matrix(call, (Real *)a, m, m, lda);
    Operand B = lenient_matrix(call, b, m, n, ldb);
    Matrix C = lenient_matrix(call, c, m, n, ldc);
    if (stops(call)) return;

    multiply_by_real_matrix(transposed(B), transposed(A), transposed(C));
}

/** B := alpha op(A) X + beta B, for a tridiagonal A. An alpha other than 1 or -1 counts as 0, and a
 *  beta other than 0 or -1 as 1.
 *  @fortran  ?lagtm
 *  @in     dl  vector(n - 1)  The subdiagonal.
 *  @in     d   vector(n)  The diagonal.
 *  @in     du  vector(n - 1)  The superdiagonal.
 *  @in     x   general(n, nrhs, ldx)  The matrix X.
 *  @inout  b   general(n, nrhs, ldb)  The matrix B. */
static inline void lagtm(char trans, Index n, Index nrhs, Real alpha, const Scalar *dl,
                         const Scalar *d, const Scalar *du, const Scalar *x, Index ldx, Real beta,
                         Scalar *b, Index ldb)
{
    Operand X = column_major(x, max(n, 0), max(nrhs, 0), ldx);
    Matrix B = column_major(b, X.rows, X.cols, ldb);
    if (beta == 0 || beta == -1) scale_part(WHOLE, beta, B);
    if (fabs(alpha) != 1) return;

    if (!is(trans, 'N')) SWAP(dl, du);
    for (Index j = 0; j < nrhs; j++)
        for (Index i = 0; i < n; i++)
            for (Index k = max(i - 1, 0); k < min(i + 2, n); k++) {
                Scalar a = k < i ? dl[k] : k == i ? d[i] : du[i];
                at(B, i, j) += alpha * mul(conjugate_if(is(trans, 'C'), a), at(X, k, j));
            }
}

/** Finds the last column of a matrix that is not zero.
 *  @fortran  ila?lc
 *  @in     a  general(m, n, lda)  The matrix.
 *  @return Its position, or 0. */
static inline Index ilalc(Index m, Index n, const Scalar *a, Index lda)
{
    return last_nonzero_column(column_major(a, m, n, lda));
}

/** Finds the last row of a matrix that is not zero.
 *  @fortran  ila?lr
 *  @in     a  general(m, n, lda)  The matrix.
 *  @return Its position, or 0. */
static inline Index ilalr(Index m, Index n, const Scalar *a, Index lda)
{
    return last_nonzero_row(column_major(a, m, n, lda));
}
