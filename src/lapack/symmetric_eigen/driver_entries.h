#pragma once

#include "core/settings.h"
#include "lapack/symmetric_eigen/definite_pencil.h"
#include "lapack/symmetric_eigen/eigen.h"
#include "lapack/symmetric_eigen/selected.h"

static inline void require_divide_work(Call *call, char jobz, Index n)
{
    bool vectors = is(jobz, 'V');
    Index for_values = IS_COMPLEX ? n + 1 : 2 * n + 1;
    Index for_vectors = IS_COMPLEX ? 2 * n + n * n : 1 + 6 * n + 2 * n * n;
    require_work(call, lwork, n <= 1 ? 1 : vectors ? for_vectors : for_values);
    if (IS_COMPLEX) require_work(call, lrwork, n <= 1 ? 1 : vectors ? 1 + 5 * n + 2 * n * n : n);
    require_work(call, liwork, n > 1 && vectors ? 3 + 5 * n : 1);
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
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
    Matrix A = matrix_argument(call, a, n, n, lda);
    require_divide_work(call, jobz, n);
    if (stops(call)) return 0;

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
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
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
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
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

/** Reduces a definite pencil to a Hermitian matrix. With B = L L^H or U^H U, where U = L^H, that is
 *  L^-1 A L^-H if itype is 1, and L^H A L if it is 2 or 3.
 *  @names  ssygst dsygst chegst zhegst
 *  @fortran  ssygs2 dsygs2 chegs2 zhegs2
 *  @flops  n * n * n
 *  @inout  a  triangle(uplo, n, lda)  A; on return, the reduced matrix.
 *  @in     b  triangle(uplo, n, ldb)  B's factor, from potrf.
 *  @info   0. */
static inline Index sygst(Call *call, Index itype, char uplo, Index n, Scalar *a, Index lda,
                          const Scalar *b, Index ldb)
{
    require(call, itype, itype >= 1 && itype <= 3);
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
    Matrix A = matrix_argument(call, a, n, n, lda);
    Operand B = matrix_argument(call, b, n, n, ldb);
    if (stops(call)) return 0;

    reduce_pencil(itype, uplo, A, B);
    return 0;
}

static inline Index pencil_eigen(Call *call, bool has_square_work, Index itype, char jobz,
                                 char uplo, Index n, Scalar *a, Index lda, Scalar *b, Index ldb,
                                 Real *w)
{
    require(call, itype, itype >= 1 && itype <= 3);
    require_option(call, jobz, "NV");
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
    Matrix A = matrix_argument(call, a, n, n, lda), B = matrix_argument(call, b, n, n, ldb);
    if (has_square_work) require_divide_work(call, jobz, n);
    else require_work(call, lwork, max(1, (IS_COMPLEX ? 2 : 3) * n - 1));
    if (stops(call) || n == 0) return 0;

    Index failed = factor_and_reduce_pencil(itype, uplo, A, B, w);
    if (failed) return failed;
    /* A caller who counts on O(n) work is not asked for more than a bounded amount. */
    bool vectors = is(jobz, 'V'), divides = has_square_work || n <= tuned(4096, 30);
    failed = (divides ? hermitian_divide : hermitian_eigen)(vectors, uplo, A, w);
    if (vectors) recover_pencil_vectors(itype, uplo, operand(B), A);
    return failed;
}

/** Solves A x = w B x, A B x = w x or B A x = w x, as itype is 1, 2 or 3, for Hermitian A and positive
 *  definite B.
 *  @names  ssygv dsygv chegv zhegv
 *  @work   work lwork complex.rwork
 *  @inout  a  triangle(uplo, n, lda)  A, which is destroyed.
 *  @out    a  general(n, n, lda) if (is(jobz, 'V'))  The eigenvectors Z, with Z^H B Z = I; for type 3, with B^-1.
 *  @inout  b  triangle(uplo, n, ldb)  B; on return, its Cholesky factor.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @info   0; at most n if A is not finite; or n plus the order of a minor of B that is not positive. */
static inline Index sygv(Call *call, Index itype, char jobz, char uplo, Index n, Scalar *a,
                         Index lda, Scalar *b, Index ldb, Real *w)
{
    return pencil_eigen(call, false, itype, jobz, uplo, n, a, lda, b, ldb, w);
}

/** Solves the problems of sygv, by divide and conquer at any order.
 *  @names  ssygvd dsygvd chegvd zhegvd
 *  @work   work lwork complex.rwork complex.lrwork iwork liwork
 *  @inout  a  triangle(uplo, n, lda)  A, which is destroyed.
 *  @out    a  general(n, n, lda) if (is(jobz, 'V'))  The eigenvectors Z, with Z^H B Z = I; for type 3, with B^-1.
 *  @inout  b  triangle(uplo, n, ldb)  B; on return, its Cholesky factor.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @info   0; at most n if A is not finite; or n plus the order of a minor of B that is not positive. */
static inline Index sygvd(Call *call, Index itype, char jobz, char uplo, Index n, Scalar *a,
                          Index lda, Scalar *b, Index ldb, Real *w)
{
    return pencil_eigen(call, true, itype, jobz, uplo, n, a, lda, b, ldb, w);
}

/** Solves the problems of sygv for eigenvalues that are selected as in syevx.
 *  @names  ssygvx dsygvx chegvx zhegvx
 *  @work   work lwork complex.rwork iwork before ifail
 *  @inout  a  triangle(uplo, n, lda)  A, which is destroyed.
 *  @inout  b  triangle(uplo, n, ldb)  B; on return, its Cholesky factor.
 *  @in     vl  scalar() if (is(range, 'V'))  The lower bound.
 *  @in     vu  scalar() if (is(range, 'V'))  The upper bound.
 *  @in     abstol  scalar()  The absolute error allowed in an eigenvalue, or 0 for the default.
 *  @out    m  How many were found.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @out    z  general(n, is(range, 'I') ? iu - il + 1 : n, ldz) if (is(jobz, 'V'))  Their vectors, normalized as by sygv.
 *  @out    ifail  vector(n) if (is(jobz, 'V'))  m zeros, or the vectors that were not found.
 *  @info   0; at most n if A is not finite; or n plus the order of a minor of B that is not positive. */
static inline Index sygvx(Call *call, Index itype, char jobz, char range, char uplo, Index n,
                          Scalar *a, Index lda, Scalar *b, Index ldb, Real vl, Real vu, Index il,
                          Index iu, Real abstol, Index *m, Real *w, Scalar *z, Index ldz,
                          Integers ifail)
{
    require(call, itype, itype >= 1 && itype <= 3);
    require_option(call, jobz, "NV");
    require_option(call, range, "AVI");
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
    Matrix A = matrix_argument(call, a, n, n, lda), B = matrix_argument(call, b, n, n, ldb);
    Selection s = selection_argument(call, range, n, vl, vu, il, iu, abstol);
    Matrix Z = vectors_argument(call, jobz, n, s, z, ldz);
    require_work(call, lwork, max(1, (IS_COMPLEX ? 2 : 8) * n));
    if (stops(call)) return 0;

    *m = 0;
    Index failed = factor_and_reduce_pencil(itype, uplo, A, B, w);
    if (failed) return failed;
    failed = hermitian_selected(s, uplo, A, m, w, Z);
    if (Z.rows > 0) recover_pencil_vectors(itype, uplo, operand(B), column_range(Z, 0, *m));
    return report_failures(failed, *m, Z, ifail);
}

/** Gaps between eigenvalues (job E), or the singular values of an m by n matrix for its left or
 *  right vectors (L, R). A vector's error is about the unit roundoff times the norm over its gap.
 *  @names  sdisna ddisna - -
 *  @in     d  vector(is(job, 'E') ? m : min(m, n))  The values, ascending or descending.
 *  @out    sep  vector(is(job, 'E') ? m : min(m, n))  The gaps, raised to a rounding error of the norm.
 *  @info   0. */
static inline Index disna(Call *call, char job, Index m, Index n, const Real *d, Real *sep)
{
    bool is_singular = !is(job, 'E'), ascends = true, descends = true;
    Index k = is_singular ? min(m, n) : m;
    require_option(call, job, "ELR");
    require(call, m, m >= 0);
    require(call, n, k >= 0);
    if (stops(call) || k == 0) return 0;
    for (Index i = 1; i < k; i++) ascends &= d[i - 1] <= d[i], descends &= d[i - 1] >= d[i];
    require(call, d, (ascends || descends) && (!is_singular || (d[0] >= 0 && d[k - 1] >= 0)));
    if (stops(call)) return 0;

    Real norm = larger(fabs(d[0]), fabs(d[k - 1]));
    Real least = norm == 0 ? ROUNDOFF : larger(ROUNDOFF * norm, SAFE_MIN);
    bool has_null_space = is_singular && (is(job, 'L') ? m : n) > k;
    for (Index i = 0; i < k; i++) {
        Real gap = has_null_space ? d[i] : REAL_MAX;
        if (i > 0) gap = smaller(gap, fabs(d[i] - d[i - 1]));
        if (i < k - 1) gap = smaller(gap, fabs(d[i] - d[i + 1]));
        sep[i] = larger(gap, least);
    }
    return 0;
}
