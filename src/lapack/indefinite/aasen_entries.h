/* Aasen's factorizations, with a tridiagonal or a band in the middle. */
#pragma once

#include "core/boundary.h"
#include "core/settings.h"
#include "lapack/indefinite/aasen.h"
#include "lapack/indefinite/arguments.h"

/* The factors as those of L T L', whichever triangle holds them. */
#define as_lower(symmetry, uplo, A) (is(uplo, 'U') ? mirrored(symmetry, A) : operand(A))

/** Factors a symmetric or Hermitian matrix as P L T L' P^T or P U' T U P^T, with T tridiagonal.
 *  @names    ?sytrf_aa with symmetry=SYMMETRIC
 *  @names    - - chetrf_aa zhetrf_aa with symmetry=HERMITIAN
 *  @work   work lwork
 *  @inout  a     triangle(uplo, n, lda)  The matrix; on return, T and beyond it the multipliers.
 *  @out    ipiv  vector(n)  The interchanges.
 *  @info   0. */
static inline Index sytrf_aa(Call *call, Symmetry symmetry, char uplo, Index n, Scalar *a,
                             Index lda, Integers ipiv)
{
    require_orders(call, uplo, n, 0);
    Matrix A = matrix_argument(call, a, n, n, lda);
    require_work(call, lwork, max(2 * n, 1));
    if (!stops(call)) aasen(symmetry, transposed_if(is(uplo, 'U'), A), ipiv);
    return 0;
}

/** The next nb steps of sytrf_aa, on a matrix of order m. Only their interchanges reach the rest.
 *  @fortran  ?lasyf_aa with symmetry=SYMMETRIC
 *  @fortran  - - clahef_aa zlahef_aa with symmetry=HERMITIAN
 *  @work   work
 *  @in     j1    1 for the first panel. Otherwise 2, and the matrix is preceded by the last column (L)
 *          or row (U) of the panel before.
 *  @inout  a     general(is(uplo, 'U') ? m + j1 - 1 : m, is(uplo, 'U') ? m : m + j1 - 1, lda)  The
 *          matrix; on return, it begins with the panel's factors.
 *  @out    ipiv  vector(m)  The interchanges, from the second on.
 *  @inout  h     general(m, nb, ldh)  On return, the panel's columns of L T. */
static inline void lasyf_aa(Symmetry symmetry, char uplo, Index j1, Index m, Index nb, Scalar *a,
                            Index lda, Integers ipiv, Scalar *h, Index ldh)
{
    Matrix A = block(transposed_if(is(uplo, 'U'), column_major(a, m, m, lda)), 0, j1 - 1, m, m);
    aasen_panel(symmetry, j1 > 1, A, ipiv, column_major(h, m, min(m, nb), ldh));
}

/** Solves A X = B, given the factors from sytrf_aa.
 *  @names    ?sytrs_aa with symmetry=SYMMETRIC
 *  @names    - - chetrs_aa zhetrs_aa with symmetry=HERMITIAN
 *  @work   work lwork
 *  @in     a     triangle(uplo, n, lda)  The factors.
 *  @in     ipiv  vector(n)  Their interchanges.
 *  @inout  b     general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0, or the position of a zero pivot of T; B is then unchanged. */
static inline Index sytrs_aa(Call *call, Symmetry symmetry, char uplo, Index n, Index nrhs,
                             const Scalar *a, Index lda, Integers ipiv, Scalar *b, Index ldb)
{
    require_orders(call, uplo, n, nrhs);
    Operand A = matrix_argument(call, a, n, n, lda);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    require_work(call, lwork, max(3 * n - 2, 1));
    return stops(call) ? 0 : aasen_solve(symmetry, as_lower(symmetry, uplo, A), ipiv, B);
}

/** Solves A X = B for a symmetric or Hermitian A, through sytrf_aa.
 *  @names    ?sysv_aa with symmetry=SYMMETRIC
 *  @names    - - chesv_aa zhesv_aa with symmetry=HERMITIAN
 *  @work   work lwork
 *  @inout  a     triangle(uplo, n, lda)  The matrix; on return, its factors.
 *  @out    ipiv  vector(n)  Their interchanges.
 *  @inout  b     general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0, or the position of a zero pivot of T; B is then unchanged. */
static inline Index sysv_aa(Call *call, Symmetry symmetry, char uplo, Index n, Index nrhs,
                            Scalar *a, Index lda, Integers ipiv, Scalar *b, Index ldb)
{
    require_orders(call, uplo, n, nrhs);
    Matrix A = matrix_argument(call, a, n, n, lda), B = matrix_argument(call, b, n, nrhs, ldb);
    require_work(call, lwork, max(2 * n, 3 * n - 2));
    if (stops(call)) return 0;

    aasen(symmetry, transposed_if(is(uplo, 'U'), A), ipiv);
    return aasen_solve(symmetry, as_lower(symmetry, uplo, A), ipiv, B);
}

/* TB is a band array of leading dimension ltb / n. Its first element, which is outside the band,
 * holds the number of subdiagonals. */
static inline TwoStage two_stage_of(Index n, Scalar *tb, Index ltb, Integers ipiv, Integers ipiv2)
{
    bool fits = re(tb[0]) >= 0 && 3 * re(tb[0]) < (Real)(ltb / n);
    Index width = fits ? (Index)re(tb[0]) : 0;
    Matrix T = view(tb + 2 * width, n, n, 1, ltb / n - 1);
    return (TwoStage){band_of(T, width, 2 * width), ipiv, ipiv2};
}

/* Also answers a query for ltb, and solves for whatever columns B has. */
static inline Index factor_two_stage(Call *call, Symmetry symmetry, char uplo, Matrix A, Scalar *tb,
                                     Index ltb, Integers ipiv, Integers ipiv2, Matrix B)
{
    Index n = A.rows, width = clamp(n - 1, 1, tuned(48, 4));
    require_work(call, lwork, n);
    if (!call->bad_argument && ltb == WORKSPACE_QUERY)
        tb[0] = length_as_real((3 * width + 1) * max(n, 1));
    if (stops(call) || ltb == WORKSPACE_QUERY || n == 0) return 0;

    tb[0] = (Real)min(width, (ltb / n - 1) / 3);
    TwoStage F = two_stage_of(n, tb, ltb, ipiv, ipiv2);
    bool is_upper = is(uplo, 'U');
    Index singular = aasen_two_stage(symmetry, transposed_if(is_upper, A),
                                     is_upper && symmetry == HERMITIAN, &F);
    if (!singular && B.cols) aasen_two_stage_solve(symmetry, as_lower(symmetry, uplo, A), &F, B);
    return singular;
}

/** Factors a symmetric or Hermitian matrix as P L T L' P^T or P U' T U P^T, where T is a band matrix,
 *  and factors T as gbtrf does.
 *  @names    ?sytrf_aa_2stage with symmetry=SYMMETRIC
 *  @names    - - chetrf_aa_2stage zhetrf_aa_2stage with symmetry=HERMITIAN
 *  @work   work lwork
 *  @inout  a      triangle(uplo, n, lda)  The matrix; on return, the multipliers.
 *  @out    tb     vector(max(ltb, 1))  T's factors; or, if ltb is -1, the best ltb.
 *  @in     ltb    At least 4 n. More allows a wider band, which is faster.
 *  @out    ipiv   vector(n)  The interchanges of A.
 *  @out    ipiv2  vector(n)  Those of T.
 *  @info   0, or the position of a zero pivot of T. */
static inline Index sytrf_aa_2stage(Call *call, Symmetry symmetry, char uplo, Index n, Scalar *a,
                                    Index lda, Scalar *tb, Index ltb, Integers ipiv, Integers ipiv2)
{
    require_orders(call, uplo, n, 0);
    Matrix A = matrix_argument(call, a, n, n, lda);
    require(call, ltb, ltb >= 4 * n || ltb == WORKSPACE_QUERY);
    return factor_two_stage(call, symmetry, uplo, A, tb, ltb, ipiv, ipiv2, (Matrix){0});
}

/** Solves A X = B, given the factors from sytrf_aa_2stage.
 *  @names    ?sytrs_aa_2stage with symmetry=SYMMETRIC
 *  @names    - - chetrs_aa_2stage zhetrs_aa_2stage with symmetry=HERMITIAN
 *  @in     a      triangle(uplo, n, lda)  The multipliers.
 *  @in     tb     vector(ltb) unchecked  T's factors.
 *  @in     ipiv   vector(n)  The interchanges of A.
 *  @in     ipiv2  vector(n)  Those of T.
 *  @inout  b      general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0. */
static inline Index sytrs_aa_2stage(Call *call, Symmetry symmetry, char uplo, Index n, Index nrhs,
                                    const Scalar *a, Index lda, Scalar *tb, Index ltb,
                                    Integers ipiv, Integers ipiv2, Scalar *b, Index ldb)
{
    require_orders(call, uplo, n, nrhs);
    Operand A = matrix_argument(call, a, n, n, lda);
    require(call, ltb, ltb >= 4 * n);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    if (stops(call) || n == 0 || nrhs == 0) return 0;

    TwoStage F = two_stage_of(n, tb, ltb, ipiv, ipiv2);
    aasen_two_stage_solve(symmetry, as_lower(symmetry, uplo, A), &F, B);
    return 0;
}

/** Solves A X = B for a symmetric or Hermitian A, through sytrf_aa_2stage.
 *  @names    ?sysv_aa_2stage with symmetry=SYMMETRIC
 *  @names    - - chesv_aa_2stage zhesv_aa_2stage with symmetry=HERMITIAN
 *  @work   work lwork
 *  @inout  a      triangle(uplo, n, lda)  The matrix; on return, the multipliers.
 *  @out    tb     vector(max(ltb, 1))  T's factors; or, if ltb is -1, the best ltb.
 *  @out    ipiv   vector(n)  The interchanges of A.
 *  @out    ipiv2  vector(n)  Those of T.
 *  @inout  b      general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0, or the position of a zero pivot of T; B is then unchanged. */
static inline Index sysv_aa_2stage(Call *call, Symmetry symmetry, char uplo, Index n, Index nrhs,
                                   Scalar *a, Index lda, Scalar *tb, Index ltb, Integers ipiv,
                                   Integers ipiv2, Scalar *b, Index ldb)
{
    require_orders(call, uplo, n, nrhs);
    Matrix A = matrix_argument(call, a, n, n, lda);
    require(call, ltb, ltb >= 4 * n || ltb == WORKSPACE_QUERY);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    return factor_two_stage(call, symmetry, uplo, A, tb, ltb, ipiv, ipiv2, B);
}
