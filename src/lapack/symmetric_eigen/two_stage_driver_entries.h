/* These drivers compute no vectors, and for eigenvalues alone every driver already goes by way of a
 * band at the orders where that pays. */
#pragma once

#include "lapack/symmetric_eigen/arguments.h"
#include "lapack/symmetric_eigen/band_eigen.h"
#include "lapack/symmetric_eigen/band_reduction.h"
#include "lapack/symmetric_eigen/definite_pencil.h"
#include "lapack/symmetric_eigen/eigen.h"
#include "lapack/symmetric_eigen/two_stage_lengths.h"

/** Eigenvalues of a Hermitian matrix. jobz must be N.
 *  @names  ssyev_2stage dsyev_2stage cheev_2stage zheev_2stage with divides=false
 *  @work   work lwork complex.rwork
 *  @names  ssyevd_2stage dsyevd_2stage cheevd_2stage zheevd_2stage with divides=true
 *  @work   work lwork complex.rwork complex.lrwork iwork liwork
 *  @inout  a  triangle(uplo, n, lda)  The matrix, which is destroyed.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @info   0; or a positive value, with NaN for every result, if the matrix is not finite. */
static inline Index syev_2stage(Call *call, bool divides, char jobz, char uplo, Index n, Scalar *a,
                                Index lda, Real *w)
{
    require_option(call, jobz, "N");
    require_hermitian(call, uplo, n);
    Matrix A = matrix_argument(call, a, n, n, lda);
    Index least = (IS_COMPLEX ? n : 2 * n) + dense_two_stage_work(n);
    if (divides) require_divide_work(call, jobz, n, least + 1, 0);
    else require_work(call, lwork, least);
    if (stops(call)) return 0;

    return hermitian_eigen(false, uplo, A, w);
}

/** Eigenvalues of a Hermitian matrix, selected as in syevx. jobz must be N.
 *  @names  ssyevx_2stage dsyevx_2stage cheevx_2stage zheevx_2stage
 *  @work   work lwork complex.rwork iwork before ifail
 *  @inout  a  triangle(uplo, n, lda)  The matrix, which is destroyed.
 *  @in     vl  scalar() if (is(range, 'V'))  The lower bound.
 *  @in     vu  scalar() if (is(range, 'V'))  The upper bound.
 *  @in     abstol  scalar()  The absolute error allowed in an eigenvalue, or 0 for the default.
 *  @out    m  How many were found.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @out    z  general(n, n, ldz) if (is(jobz, 'V'))  Not referenced.
 *  @out    ifail  vector(n) if (is(jobz, 'V'))  Not referenced.
 *  @info   0; or a positive value, with NaN for every result, if the matrix is not finite. */
static inline Index syevx_2stage(Call *call, char jobz, char range, char uplo, Index n, Scalar *a,
                                 Index lda, Real vl, Real vu, Index il, Index iu, Real abstol,
                                 Index *m, Real *w, Scalar *z, Index ldz, Integers ifail)
{
    require_option(call, jobz, "N");
    require_option(call, range, "AVI");
    require_hermitian(call, uplo, n);
    Matrix A = matrix_argument(call, a, n, n, lda);
    Selection s = selection_argument(call, range, n, vl, vu, il, iu, abstol);
    Matrix Z = vectors_argument(call, jobz, n, s, z, ldz);
    Index stages = dense_two_stage_work(n);
    require_work(call, lwork, n <= 1 ? 1 : IS_COMPLEX ? n + stages : max(8 * n, 3 * n + stages));
    if (stops(call)) return 0;

    Index failed = hermitian_selected(s, uplo, A, m, w, Z);
    return report_failures(failed, *m, Z, ifail);
}

/** Eigenvalues of a Hermitian matrix, selected as in syevx. jobz must be N.
 *  @names  ssyevr_2stage dsyevr_2stage cheevr_2stage zheevr_2stage
 *  @work   work lwork complex.rwork complex.lrwork iwork liwork
 *  @inout  a  triangle(uplo, n, lda)  The matrix, which is destroyed.
 *  @in     vl  scalar() if (is(range, 'V'))  The lower bound.
 *  @in     vu  scalar() if (is(range, 'V'))  The upper bound.
 *  @in     abstol  scalar()  The absolute error allowed in an eigenvalue, or 0 for the default.
 *  @out    m  How many were found.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @out    z  general(n, n, ldz) if (is(jobz, 'V'))  Not referenced.
 *  @out    isuppz  vector(2 * n) if (is(jobz, 'V'))  Not referenced.
 *  @info   0; or a positive value, with NaN for every result, if the matrix is not finite. */
static inline Index syevr_2stage(Call *call, char jobz, char range, char uplo, Index n, Scalar *a,
                                 Index lda, Real vl, Real vu, Index il, Index iu, Real abstol,
                                 Index *m, Real *w, Scalar *z, Index ldz, UNUSED Integers isuppz)
{
    require_option(call, jobz, "N");
    require_option(call, range, "AVI");
    require_hermitian(call, uplo, n);
    Matrix A = matrix_argument(call, a, n, n, lda);
    Selection s = selection_argument(call, range, n, vl, vu, il, iu, abstol);
    Matrix Z = vectors_argument(call, jobz, n, s, z, ldz);
    Index stages = dense_two_stage_work(n);
    require_work(call, lwork, IS_COMPLEX ? n + stages : max(26 * n, 5 * n + stages));
    if (IS_COMPLEX) require_work(call, lrwork, max(1, 24 * n));
    require_work(call, liwork, max(1, 10 * n));
    if (stops(call)) return 0;

    return hermitian_selected(s, uplo, A, m, w, Z);
}

/** Eigenvalues of the problems of sygv. jobz must be N.
 *  @names  ssygv_2stage dsygv_2stage chegv_2stage zhegv_2stage
 *  @work   work lwork complex.rwork
 *  @inout  a  triangle(uplo, n, lda)  A, which is destroyed.
 *  @inout  b  triangle(uplo, n, ldb)  B; on return, its Cholesky factor.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @info   0; at most n if A is not finite; or n plus the order of a minor of B that is not positive. */
static inline Index sygv_2stage(Call *call, Index itype, char jobz, char uplo, Index n, Scalar *a,
                                Index lda, Scalar *b, Index ldb, Real *w)
{
    require(call, itype, itype >= 1 && itype <= 3);
    require_option(call, jobz, "N");
    require_hermitian(call, uplo, n);
    Matrix A = matrix_argument(call, a, n, n, lda), B = matrix_argument(call, b, n, n, ldb);
    require_work(call, lwork, (IS_COMPLEX ? n : 2 * n) + dense_two_stage_work(n));
    if (stops(call) || n == 0) return 0;

    Index indefinite = factor_and_reduce_pencil(itype, uplo, A, B, w);
    return indefinite ? indefinite : hermitian_eigen(false, uplo, A, w);
}

/** Eigenvalues of a Hermitian band matrix. jobz must be N.
 *  @names  ssbev_2stage dsbev_2stage chbev_2stage zhbev_2stage with divides=false
 *  @work   work lwork complex.rwork
 *  @names  ssbevd_2stage dsbevd_2stage chbevd_2stage zhbevd_2stage with divides=true
 *  @work   work lwork complex.rwork complex.lrwork iwork liwork
 *  @inout  ab  half_band(uplo, n, kd, ldab)  The matrix, which may be destroyed.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @out    z  general(n, n, ldz) if (is(jobz, 'V'))  Not referenced.
 *  @info   0; or a positive value, with NaN for every result, if the matrix is not finite. */
static inline Index sbev_2stage(Call *call, bool divides, char jobz, char uplo, Index n, Index kd,
                                Scalar *ab, Index ldab, Real *w, Scalar *z, Index ldz)
{
    require_option(call, jobz, "N");
    Band A = hermitian_band_argument(call, uplo, n, kd, ab, ldab);
    Matrix Z = vectors_argument(call, jobz, n, select_all(n), z, ldz);
    Index least = (IS_COMPLEX ? 0 : n) + band_two_stage_work(n, kd);
    if (divides) require_divide_work(call, jobz, n, least, 0);
    else require_work(call, lwork, n <= 1 ? 1 : least);
    if (stops(call)) return 0;

    return band_eigen(divides, lower_half(A), w, Z);
}

/** Eigenvalues of a Hermitian band matrix, selected as in syevx. jobz must be N.
 *  @names  ssbevx_2stage dsbevx_2stage chbevx_2stage zhbevx_2stage
 *  @work   work lwork complex.rwork iwork before ifail
 *  @inout  ab  half_band(uplo, n, kd, ldab)  The matrix, which may be destroyed.
 *  @out    q  general(n, n, ldq) if (is(jobz, 'V'))  Not referenced.
 *  @in     vl  scalar() if (is(range, 'V'))  The lower bound.
 *  @in     vu  scalar() if (is(range, 'V'))  The upper bound.
 *  @in     abstol  scalar()  The absolute error allowed in an eigenvalue, or 0 for the default.
 *  @out    m  How many were found.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @out    z  general(n, n, ldz) if (is(jobz, 'V'))  Not referenced.
 *  @out    ifail  vector(n) if (is(jobz, 'V'))  Not referenced.
 *  @info   0; or a positive value, with NaN for every result, if the matrix is not finite. */
static inline Index sbevx_2stage(Call *call, char jobz, char range, char uplo, Index n, Index kd,
                                 Scalar *ab, Index ldab, Scalar *q, Index ldq, Real vl, Real vu,
                                 Index il, Index iu, Real abstol, Index *m, Real *w, Scalar *z,
                                 Index ldz, Integers ifail)
{
    require_option(call, jobz, "N");
    require_option(call, range, "AVI");
    Band A = hermitian_band_argument(call, uplo, n, kd, ab, ldab);
    Matrix Q = basis_argument(call, false, n, q, ldq);
    Selection s = selection_argument(call, range, n, vl, vu, il, iu, abstol);
    Matrix Z = vectors_argument(call, jobz, n, s, z, ldz);
    require_work(call, lwork, n <= 1 ? 1 : (IS_COMPLEX ? 0 : 2 * n) + band_two_stage_work(n, kd));
    if (stops(call)) return 0;

    Index failed = band_selected(s, lower_half(A), Q, m, w, Z);
    return report_failures(failed, *m, Z, ifail);
}
