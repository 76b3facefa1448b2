#pragma once

#include "lapack/symmetric_eigen/arguments.h"
#include "lapack/symmetric_eigen/eigen.h"
#include "offload/offload.h"

/** Eigenvalues and, if jobz is V, eigenvectors of a Hermitian matrix, by the QL/QR iteration.
 *  @names  ssyev dsyev cheev zheev
 *  @work   work lwork complex.rwork
 *  @inout  a  triangle(uplo, n, lda)  The matrix, which is destroyed.
 *  @out    a  general(n, n, lda) if (is(jobz, 'V'))  The orthonormal eigenvectors, as columns.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @info   0, or how many off-diagonal elements did not converge. A matrix that is not finite gives a
 *          positive value, and NaN for every result. */
static inline Index syev(Call *call, char jobz, char uplo, Index n, Scalar *a, Index lda, Real *w)
{
    require_option(call, jobz, "NV");
    require_hermitian(call, uplo, n);
    Matrix A = matrix_argument(call, a, n, n, lda);
    require_work(call, lwork, max(1, (IS_COMPLEX ? 2 : 3) * n - 1));
    if (stops(call)) return 0;

    return hermitian_eigen(is(jobz, 'V'), uplo, A, w);
}

/** Eigenvalues and, if jobz is V, eigenvectors of a Hermitian matrix, by divide and conquer.
 *  @names  ssyevd dsyevd cheevd zheevd
 *  @work   work lwork complex.rwork complex.lrwork iwork liwork
 *  @inout  a  triangle(uplo, n, lda)  The matrix, which is destroyed.
 *  @out    a  general(n, n, lda) if (is(jobz, 'V'))  The orthonormal eigenvectors, as columns.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @info   0; or a positive value, with NaN for every result, if the matrix is not finite. */
static inline Index syevd(Call *call, char jobz, char uplo, Index n, Scalar *a, Index lda, Real *w)
{
    require_option(call, jobz, "NV");
    require_hermitian(call, uplo, n);
    Matrix A = matrix_argument(call, a, n, n, lda);
    require_dense_divide_work(call, jobz, n);
    if (stops(call)) return 0;

    if (offloads(call, n, n, n))
        return offload(SYEVD_JOB, A, .w = w, .uplo = uplo, .wants_vectors = is(jobz, 'V'));
    return hermitian_divide(is(jobz, 'V'), uplo, A, w);
}

/** Eigenvalues and, if jobz is V, eigenvectors of a Hermitian matrix: all if range is A, those in
 *  (vl, vu] if it is V, or the il-th to the iu-th if it is I. A positive abstol below the rounding
 *  error of the norm asks for bisection to that accuracy.
 *  @names  ssyevx dsyevx cheevx zheevx
 *  @work   work lwork complex.rwork iwork before ifail
 *  @inout  a  triangle(uplo, n, lda)  The matrix, which is destroyed.
 *  @in     vl  scalar() if (is(range, 'V'))  The lower bound.
 *  @in     vu  scalar() if (is(range, 'V'))  The upper bound.
 *  @in     abstol  scalar()  The absolute error allowed in an eigenvalue, or 0 for the default.
 *  @out    m  How many were found.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @out    z  general(n, is(range, 'I') ? iu - il + 1 : n, ldz) if (is(jobz, 'V'))  Their orthonormal vectors.
 *  @out    ifail  vector(n) if (is(jobz, 'V'))  m zeros, or the vectors that were not found.
 *  @info   0; or a positive value, with NaN for every result, if the matrix is not finite. */
static inline Index syevx(Call *call, char jobz, char range, char uplo, Index n, Scalar *a,
                          Index lda, Real vl, Real vu, Index il, Index iu, Real abstol, Index *m,
                          Real *w, Scalar *z, Index ldz, Integers ifail)
{
    require_option(call, jobz, "NV");
    require_option(call, range, "AVI");
    require_hermitian(call, uplo, n);
    Matrix A = matrix_argument(call, a, n, n, lda);
    Selection s = selection_argument(call, range, n, vl, vu, il, iu, abstol);
    Matrix Z = vectors_argument(call, jobz, n, s, z, ldz);
    require_work(call, lwork, n <= 1 ? 1 : (IS_COMPLEX ? 2 : 8) * n);
    if (stops(call)) return 0;

    Index failed = hermitian_selected(s, uplo, A, m, w, Z);
    return report_failures(failed, *m, Z, ifail);
}

/** Selected eigenvalues and, if jobz is V, eigenvectors of a Hermitian matrix, as for syevx.
 *  @names  ssyevr dsyevr cheevr zheevr
 *  @work   work lwork complex.rwork complex.lrwork iwork liwork
 *  @inout  a  triangle(uplo, n, lda)  The matrix, which is destroyed.
 *  @in     vl  scalar() if (is(range, 'V'))  The lower bound.
 *  @in     vu  scalar() if (is(range, 'V'))  The upper bound.
 *  @in     abstol  scalar()  The absolute error allowed in an eigenvalue, or 0 for the default.
 *  @out    m  How many were found.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @out    z  general(n, is(range, 'I') ? iu - il + 1 : n, ldz) if (is(jobz, 'V'))  Their orthonormal vectors.
 *  @out    isuppz  vector(2 * n) if (is(jobz, 'V') && (is(range, 'A') || (is(range, 'I') && iu - il + 1 == n)))
 *             The first and last nonzero row of each vector, when all are asked for.
 *  @info   0; or a positive value, with NaN for every result, if the matrix is not finite. */
static inline Index syevr(Call *call, char jobz, char range, char uplo, Index n, Scalar *a,
                          Index lda, Real vl, Real vu, Index il, Index iu, Real abstol, Index *m,
                          Real *w, Scalar *z, Index ldz, Integers isuppz)
{
    require_option(call, jobz, "NV");
    require_option(call, range, "AVI");
    require_hermitian(call, uplo, n);
    Matrix A = matrix_argument(call, a, n, n, lda);
    Selection s = selection_argument(call, range, n, vl, vu, il, iu, abstol);
    Matrix Z = vectors_argument(call, jobz, n, s, z, ldz);
    require_work(call, lwork, max(1, (IS_COMPLEX ? 2 : 26) * n));
    if (IS_COMPLEX) require_work(call, lrwork, max(1, 24 * n));
    require_work(call, liwork, max(1, 10 * n));
    if (stops(call)) return 0;

    Index failed = hermitian_selected(s, uplo, A, m, w, Z);
    if (selects_all(s, n)) report_supports(*m, Z, isuppz);
    return failed;
}
