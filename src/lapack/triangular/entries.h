#pragma once

#include "lapack/triangular/arguments.h"
#include "lapack/triangular/solve.h"

static inline Shaped triangular_argument(Call *call, char uplo, char diag, Index n, const Scalar *a,
                                         Index lda)
{
    return with_unit_diagonal_if(is(diag, 'U'),
                                 shaped_half(uplo, matrix_argument(call, a, n, n, lda), n));
}

/** Solves op(A) X = B for a triangular A.
 *  @names  ?trtrs
 *  @unfailing
 *  @flops  n * n * nrhs
 *  @in     a  triangle(uplo, n, lda, diag)  The matrix.
 *  @inout  b  general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0, or the position of the first zero on the diagonal; B is then unchanged. */
static inline Index trtrs(Call *call, char uplo, char trans, char diag, Index n, Index nrhs,
                          const Scalar *a, Index lda, Scalar *b, Index ldb)
{
    require_triangular_system(call, uplo, trans, diag, n, nrhs);
    Shaped A = triangular_argument(call, uplo, diag, n, a, lda);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    if (stops(call)) return 0;

    return checked_triangular_solve(shaped_op(trans, A), B);
}

/** Estimates the reciprocal condition number of a triangular matrix, in the norm 1 (or O) or I.
 *  @names  ?trcon
 *  @work   work real.iwork complex.rwork
 *  @in     a  triangle(uplo, n, lda, diag)  The matrix.
 *  @out    rcond  The estimate.
 *  @info   0. */
static inline Index trcon(Call *call, char norm, char uplo, char diag, Index n, const Scalar *a,
                          Index lda, Real *rcond)
{
    require_option(call, norm, "1OI");
    require_triangle(call, uplo, diag, n);
    Shaped A = triangular_argument(call, uplo, diag, n, a, lda);
    if (stops(call)) return 0;

    *rcond = triangular_condition(norm, A);
    return 0;
}

/** Bounds the errors in solutions of op(A) X = B, for a triangular A.
 *  @names  ?trrfs
 *  @work   work real.iwork complex.rwork
 *  @in     a  triangle(uplo, n, lda, diag)  The matrix.
 *  @in     b  general(n, nrhs, ldb)  The right-hand sides.
 *  @in     x  general(n, nrhs, ldx)  The solutions.
 *  @out    ferr  vector(nrhs)  A bound on each solution's error, relative to its largest element.
 *  @out    berr  vector(nrhs)  Each solution's componentwise backward error.
 *  @info   0. */
static inline Index trrfs(Call *call, char uplo, char trans, char diag, Index n, Index nrhs,
                          const Scalar *a, Index lda, const Scalar *b, Index ldb, const Scalar *x,
                          Index ldx, Real *ferr, Real *berr)
{
    require_triangular_system(call, uplo, trans, diag, n, nrhs);
    Shaped A = triangular_argument(call, uplo, diag, n, a, lda);
    Operand B = matrix_argument(call, b, n, nrhs, ldb);
    Operand X = matrix_argument(call, x, n, nrhs, ldx);
    if (stops(call)) return 0;

    System system = triangular_system(A);
    bound_errors(&system, trans, B, X, ferr, berr);
    return 0;
}

/** Solves op(A) x = scale b for a triangular A, with a scale that prevents overflow.
 *  @fortran  ?latrs
 *  @in     a  triangle(uplo, n, lda, diag)  The matrix.
 *  @inout  x  vector(n)  b; on return, x.
 *  @out    scale  From 0 to 1. It is 0 if A is singular, and x is then a null vector.
 *  @out    cnorm  vector(n) if (is(normin, 'N'))  The 1-norms of A's columns, less the diagonal.
 *  @info   0. */
static inline Index latrs(Call *call, char uplo, char trans, char diag, char normin, Index n,
                          const Scalar *a, Index lda, Scalar *x, Real *scale, Real *cnorm)
{
    require_safe_solve(call, uplo, trans, diag, normin, n);
    Shaped A = triangular_argument(call, uplo, diag, n, a, lda);
    if (stops(call)) return 0;

    if (is(normin, 'N')) off_diagonal_norms(A, cnorm);
    safe_triangular_solve(shaped_op(trans, A), vector(x, n), scale);
    return 0;
}

/** latrs for many right-hand sides, each with a scale of its own.
 *  @fortran  ?latrs3
 *  @work   work:Real lwork
 *  @in     a  triangle(uplo, n, lda, diag)  The matrix.
 *  @inout  x  general(n, nrhs, ldx)  The right-hand sides; on return, the solutions.
 *  @out    scale  vector(nrhs)  From 0 to 1.
 *  @out    cnorm  vector(n) if (is(normin, 'N'))  The 1-norms of A's columns, less the diagonal.
 *  @info   0. */
static inline Index latrs3(Call *call, char uplo, char trans, char diag, char normin, Index n,
                           Index nrhs, const Scalar *a, Index lda, Scalar *x, Index ldx,
                           Real *scale, Real *cnorm)
{
    require_safe_solve(call, uplo, trans, diag, normin, n);
    require(call, nrhs, nrhs >= 0);
    Shaped A = triangular_argument(call, uplo, diag, n, a, lda);
    Matrix X = matrix_argument(call, x, n, nrhs, ldx);
    require_work(call, lwork, 1);
    if (stops(call)) return 0;

    if (is(normin, 'N')) off_diagonal_norms(A, cnorm);
    safe_triangular_solve(shaped_op(trans, A), X, scale);
    return 0;
}
