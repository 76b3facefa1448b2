#pragma once

#include "lapack/band/half_band.h"
#include "lapack/triangular/arguments.h"
#include "lapack/triangular/solve.h"

static inline void require_band_system(Call *call, char uplo, char trans, char diag, Index n,
                                       Index kd, Index nrhs)
{
    require_triangular_system(call, uplo, trans, diag, n, 0);
    require(call, kd, kd >= 0);
    require(call, nrhs, nrhs >= 0);
}

/** Solves op(A) X = B for a triangular band matrix A.
 *  @names  ?tbtrs
 *  @in     ab  half_band(uplo, n, kd, ldab, diag)  The matrix.
 *  @inout  b  general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0, or the position of the first zero on the diagonal; B is then unchanged. */
static inline Index tbtrs(Call *call, char uplo, char trans, char diag, Index n, Index kd,
                          Index nrhs, const Scalar *ab, Index ldab, Scalar *b, Index ldb)
{
    require_band_system(call, uplo, trans, diag, n, kd, nrhs);
    Shaped A = with_unit_diagonal_if(is(diag, 'U'), shaped_half_band(call, uplo, ab, n, kd, ldab));
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    if (stops(call)) return 0;

    return checked_triangular_solve(shaped_op(trans, A), B);
}

/** Estimates the reciprocal condition number of a triangular band, in the norm 1 (or O) or I.
 *  @names  ?tbcon
 *  @work   work real.iwork complex.rwork
 *  @in     ab  half_band(uplo, n, kd, ldab, diag)  The matrix.
 *  @out    rcond  The estimate.
 *  @info   0. */
static inline Index tbcon(Call *call, char norm, char uplo, char diag, Index n, Index kd,
                          const Scalar *ab, Index ldab, Real *rcond)
{
    require_option(call, norm, "1OI");
    require_triangle(call, uplo, diag, n);
    require(call, kd, kd >= 0);
    Shaped A = with_unit_diagonal_if(is(diag, 'U'), shaped_half_band(call, uplo, ab, n, kd, ldab));
    if (stops(call)) return 0;

    *rcond = triangular_condition(norm, A);
    return 0;
}

/** Bounds the errors in solutions of op(A) X = B, for a triangular band matrix A.
 *  @names  ?tbrfs
 *  @work   work real.iwork complex.rwork
 *  @in     ab  half_band(uplo, n, kd, ldab, diag)  The matrix.
 *  @in     b  general(n, nrhs, ldb)  The right-hand sides.
 *  @in     x  general(n, nrhs, ldx)  The solutions.
 *  @out    ferr  vector(nrhs)  A bound on each solution's error, relative to its largest element.
 *  @out    berr  vector(nrhs)  Each solution's componentwise backward error.
 *  @info   0. */
static inline Index tbrfs(Call *call, char uplo, char trans, char diag, Index n, Index kd,
                          Index nrhs, const Scalar *ab, Index ldab, const Scalar *b, Index ldb,
                          const Scalar *x, Index ldx, Real *ferr, Real *berr)
{
    require_band_system(call, uplo, trans, diag, n, kd, nrhs);
    Shaped A = with_unit_diagonal_if(is(diag, 'U'), shaped_half_band(call, uplo, ab, n, kd, ldab));
    Operand B = matrix_argument(call, b, n, nrhs, ldb);
    Operand X = matrix_argument(call, x, n, nrhs, ldx);
    if (stops(call)) return 0;

    System system = triangular_system(A);
    bound_errors(&system, trans, B, X, ferr, berr);
    return 0;
}

/** Solves op(A) x = scale b for a triangular band matrix A, with a scale that prevents overflow.
 *  @fortran  ?latbs
 *  @in     ab  half_band(uplo, n, kd, ldab, diag)  The matrix.
 *  @inout  x  vector(n)  b; on return, x.
 *  @out    scale  From 0 to 1. It is 0 if A is singular, and x is then a null vector.
 *  @out    cnorm  vector(n) if (is(normin, 'N'))  The 1-norms of A's columns, less the diagonal.
 *  @info   0. */
static inline Index latbs(Call *call, char uplo, char trans, char diag, char normin, Index n,
                          Index kd, const Scalar *ab, Index ldab, Scalar *x, Real *scale,
                          Real *cnorm)
{
    require_safe_solve(call, uplo, trans, diag, normin, n);
    require(call, kd, kd >= 0);
    Shaped A = with_unit_diagonal_if(is(diag, 'U'), shaped_half_band(call, uplo, ab, n, kd, ldab));
    if (stops(call)) return 0;

    if (is(normin, 'N')) off_diagonal_norms(A, cnorm);
    safe_triangular_solve(shaped_op(trans, A), vector(x, n), scale);
    return 0;
}
