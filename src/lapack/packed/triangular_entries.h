#pragma once

#include "lapack/packed/unpacked.h"
#include "lapack/triangular/arguments.h"
#include "lapack/triangular/inverse.h"
#include "lapack/triangular/solve.h"

static inline Shaped packed_triangle(const Call *call, char uplo, char diag, Index n,
                                     const Scalar *ap)
{
    return with_unit_diagonal_if(is(diag, 'U'), packed_argument(call, uplo, ap, n));
}

/** Solves op(A) X = B for a triangular A in packed storage.
 *  @names  ?tptrs
 *  @in     ap  packed(uplo, n, diag)  The matrix.
 *  @inout  b  general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0, or the position of the first zero on the diagonal; B is then unchanged. */
static inline Index tptrs(Call *call, char uplo, char trans, char diag, Index n, Index nrhs,
                          const Scalar *ap, Scalar *b, Index ldb)
{
    require_triangular_system(call, uplo, trans, diag, n, nrhs);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    if (stops(call)) return 0;

    return checked_triangular_solve(shaped_op(trans, packed_triangle(call, uplo, diag, n, ap)), B);
}

/** Inverts a triangular matrix in packed storage.
 *  @names  ?tptri
 *  @inout  ap  packed(uplo, n, diag)  The matrix; on return, its inverse.
 *  @info   0, or the position of the first zero on the diagonal; A is then unchanged. */
static inline Index tptri(Call *call, char uplo, char diag, Index n, Scalar *ap)
{
    require_triangle(call, uplo, diag, n);
    if (stops(call)) return 0;

    OPEN_SCRATCH(scratch);
    Shaped A = packed_argument(call, uplo, ap, n);
    Matrix T = unpacked(&scratch, A);
    Index zero = invert_triangle(uplo, diag, T);
    pack_triangle(T, A);
    return zero;
}

/** Estimates the reciprocal condition number of a triangular matrix in packed storage, in the norm 1
 *  (or O) or I.
 *  @names  ?tpcon
 *  @work   work real.iwork complex.rwork
 *  @in     ap  packed(uplo, n, diag)  The matrix.
 *  @out    rcond  The estimate.
 *  @info   0. */
static inline Index tpcon(Call *call, char norm, char uplo, char diag, Index n, const Scalar *ap,
                          Real *rcond)
{
    require_option(call, norm, "1OI");
    require_triangle(call, uplo, diag, n);
    if (stops(call)) return 0;

    *rcond = triangular_condition(norm, packed_triangle(call, uplo, diag, n, ap));
    return 0;
}

/** Bounds the errors in solutions of op(A) X = B, for a triangular A in packed storage.
 *  @names  ?tprfs
 *  @work   work real.iwork complex.rwork
 *  @in     ap  packed(uplo, n, diag)  The matrix.
 *  @in     b  general(n, nrhs, ldb)  The right-hand sides.
 *  @in     x  general(n, nrhs, ldx)  The solutions.
 *  @out    ferr  vector(nrhs)  A bound on each solution's error, relative to its largest element.
 *  @out    berr  vector(nrhs)  Each solution's componentwise backward error.
 *  @info   0. */
static inline Index tprfs(Call *call, char uplo, char trans, char diag, Index n, Index nrhs,
                          const Scalar *ap, const Scalar *b, Index ldb, const Scalar *x, Index ldx,
                          Real *ferr, Real *berr)
{
    require_triangular_system(call, uplo, trans, diag, n, nrhs);
    Operand B = matrix_argument(call, b, n, nrhs, ldb);
    Operand X = matrix_argument(call, x, n, nrhs, ldx);
    if (stops(call)) return 0;

    System system = triangular_system(packed_triangle(call, uplo, diag, n, ap));
    bound_errors(&system, trans, B, X, ferr, berr);
    return 0;
}

/** Solves op(A) x = scale b for a triangular A in packed storage, with a scale that prevents
 *  overflow.
 *  @fortran  ?latps
 *  @in     ap  packed(uplo, n, diag)  The matrix.
 *  @inout  x  vector(n)  b; on return, x.
 *  @out    scale  From 0 to 1. It is 0 if A is singular, and x is then a null vector.
 *  @out    cnorm  vector(n) if (is(normin, 'N'))  The 1-norms of A's columns, less the diagonal.
 *  @info   0. */
static inline Index latps(Call *call, char uplo, char trans, char diag, char normin, Index n,
                          const Scalar *ap, Scalar *x, Real *scale, Real *cnorm)
{
    require_safe_solve(call, uplo, trans, diag, normin, n);
    if (stops(call)) return 0;

    Shaped A = packed_triangle(call, uplo, diag, n, ap);
    if (is(normin, 'N')) off_diagonal_norms(A, cnorm);
    safe_triangular_solve(shaped_op(trans, A), vector(x, n), scale);
    return 0;
}

/** Copies a triangle from packed to full storage.
 *  @names  ?tpttr
 *  @unfailing
 *  @in     ap  packed(uplo, n)  The triangle.
 *  @out    a  triangle(uplo, n, lda)  Its copy.
 *  @info   0. */
static inline Index tpttr(Call *call, char uplo, Index n, const Scalar *ap, Scalar *a, Index lda)
{
    require_triangle(call, uplo, 'N', n);
    Matrix A = matrix_argument(call, a, n, n, lda);
    if (!stops(call)) unpack_triangle(packed_argument(call, uplo, ap, n), A);
    return 0;
}

/** Copies a triangle from full to packed storage.
 *  @names  ?trttp
 *  @unfailing
 *  @in     a  triangle(uplo, n, lda)  The triangle.
 *  @out    ap  packed(uplo, n)  Its copy.
 *  @info   0. */
static inline Index trttp(Call *call, char uplo, Index n, const Scalar *a, Index lda, Scalar *ap)
{
    require_triangle(call, uplo, 'N', n);
    Operand A = matrix_argument(call, a, n, n, lda);
    if (!stops(call)) pack_triangle(A, packed_argument(call, uplo, ap, n));
    return 0;
}
