#pragma once

#include "blas/level3/level3.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/svd/bidiagonal.h"
#include "lapack/symmetric_eigen/arguments.h"
#include "lapack/symmetric_eigen/bisection.h"
#include "lapack/symmetric_eigen/tridiagonal_eigen.h"
#include "lapack/symmetric_eigen/tridiagonal_qr.h"

static inline void require_stedc_work(Call *call, char compz, Index n)
{
    Index scalars = 1, reals = 1, integers = 1, levels = 0;
    while ((Index)1 << levels < n) levels++;
    if (n > 1 && !is(compz, 'N')) reals = 2 * (n - 1);
    if (n > 25 && is(compz, 'I'))
        reals = 1 + 4 * n + REALS_PER_SCALAR * n * n, integers = 3 + 5 * n;
    if (n > 25 && is(compz, 'V')) {
        scalars = n * n, reals = 1 + 3 * n + 2 * n * levels + 4 * n * n;
        integers = 6 + 6 * n + 5 * n * levels;
    }
    require_work(call, lwork, IS_COMPLEX ? scalars : reals);
    if (IS_COMPLEX) require_work(call, lrwork, reals);
    require_work(call, liwork, integers);
}

/** Eigenvalues, and optionally eigenvectors, of a symmetric tridiagonal matrix by divide and conquer.
 *  @names  ?stedc
 *  @work   work lwork complex.rwork complex.lrwork iwork liwork
 *  @inout  d  vector(n)  The diagonal; on return, the eigenvalues in ascending order.
 *  @inout  e  vector(n - 1)  The off-diagonal, which is destroyed.
 *  @inout  z  general(n, n, ldz) if (is(compz, 'V'))  The unitary matrix that reduced some matrix to
 *             this one; on return, that matrix's eigenvectors.
 *  @out    z  general(n, n, ldz) if (is(compz, 'I'))  The eigenvectors.
 *  @info   0; or a positive value, with NaN for every result, if the matrix is not finite. */
static inline Index stedc(Call *call, char compz, Index n, Real *d, Real *e, Scalar *z, Index ldz)
{
    require_option(call, compz, "NVI");
    require(call, n, n >= 0);
    Index order = is(compz, 'N') ? 0 : n;
    Matrix Z = matrix_argument(call, z, order, order, ldz);
    require_stedc_work(call, compz, n);
    if (stops(call)) return 0;

    if (is(compz, 'N')) return tridiagonal_eigenvalues(n, d, e);
    return tridiagonal_divide(n, d, e, is(compz, 'V'), Z);
}

/** Eigenvalues and, if jobz is V, eigenvectors of a symmetric tridiagonal matrix, as by stedc.
 *  @names  sstevd dstevd - -
 *  @work   work lwork iwork liwork
 *  @inout  d  vector(n)  The diagonal; on return, the eigenvalues in ascending order.
 *  @inout  e  vector(n - 1)  The off-diagonal, which is destroyed.
 *  @out    z  general(n, n, ldz) if (is(jobz, 'V'))  The eigenvectors.
 *  @info   0; or a positive value, with NaN for every result, if the matrix is not finite. */
static inline Index stevd(Call *call, char jobz, Index n, Real *d, Real *e, Scalar *z, Index ldz)
{
    require_option(call, jobz, "NV");
    require(call, n, n >= 0);
    Matrix Z = vectors_argument(call, jobz, n, select_all(n), z, ldz);
    require_work(call, lwork, Z.rows > 1 ? 1 + 4 * n + n * n : 1);
    require_work(call, liwork, Z.rows > 1 ? 3 + 5 * n : 1);
    if (stops(call)) return 0;

    return Z.rows > 0 ? tridiagonal_divide(n, d, e, false, Z) : tridiagonal_eigenvalues(n, d, e);
}

/** Eigenvalues, selected as in stebz, and if jobz is V eigenvectors of a symmetric tridiagonal matrix.
 *  @names  sstevx dstevx - -
 *  @work   work iwork before ifail
 *  @inout  d  vector(n)  The diagonal.
 *  @inout  e  vector(n - 1)  The off-diagonal.
 *  @in     vl  scalar() if (is(range, 'V'))  The lower bound.
 *  @in     vu  scalar() if (is(range, 'V'))  The upper bound.
 *  @in     abstol  scalar()  The absolute error allowed in an eigenvalue, or 0 for the default.
 *  @out    m  How many were found.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @out    z  general(n, is(range, 'I') ? iu - il + 1 : n, ldz) if (is(jobz, 'V'))  Their orthonormal vectors.
 *  @out    ifail  vector(n) if (is(jobz, 'V'))  m zeros, or the vectors that were not found.
 *  @info   0; or a positive value, with NaN for every result, if the matrix is not finite. */
static inline Index stevx(Call *call, char jobz, char range, Index n, Real *d, Real *e, Real vl,
                          Real vu, Index il, Index iu, Real abstol, Index *m, Real *w, Scalar *z,
                          Index ldz, Integers ifail)
{
    require_option(call, jobz, "NV");
    require_option(call, range, "AVI");
    require(call, n, n >= 0);
    Selection s = selection_argument(call, range, n, vl, vu, il, iu, abstol);
    Matrix Z = vectors_argument(call, jobz, n, s, z, ldz);
    if (stops(call)) return 0;

    Index failed = tridiagonal_selected(s, n, d, e, m, w, Z);
    return report_failures(failed, *m, Z, ifail);
}

/** As stevx, but the eigenvalues of a scaled diagonally dominant matrix have high relative accuracy.
 *  @names  sstevr dstevr - -
 *  @work   work lwork iwork liwork
 *  @inout  d  vector(n)  The diagonal.
 *  @inout  e  vector(n - 1)  The off-diagonal.
 *  @in     vl  scalar() if (is(range, 'V'))  The lower bound.
 *  @in     vu  scalar() if (is(range, 'V'))  The upper bound.
 *  @in     abstol  scalar()  The absolute error allowed in an eigenvalue, or 0 for the default.
 *  @out    m  How many were found.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @out    z  general(n, is(range, 'I') ? iu - il + 1 : n, ldz) if (is(jobz, 'V'))  Their orthonormal vectors.
 *  @out    isuppz  vector(2 * n) if (is(jobz, 'V') && (is(range, 'A') || (is(range, 'I') && iu - il + 1 == n)))
 *             The first and last nonzero row of each vector, when all are asked for.
 *  @info   0; or a positive value, with NaN for every result, if the matrix is not finite. */
static inline Index stevr(Call *call, char jobz, char range, Index n, Real *d, Real *e, Real vl,
                          Real vu, Index il, Index iu, Real abstol, Index *m, Real *w, Scalar *z,
                          Index ldz, Integers isuppz)
{
    require_option(call, jobz, "NV");
    require_option(call, range, "AVI");
    require(call, n, n >= 0);
    Selection s = selection_argument(call, range, n, vl, vu, il, iu, abstol);
    Matrix Z = vectors_argument(call, jobz, n, s, z, ldz);
    require_work(call, lwork, max(1, 20 * n));
    require_work(call, liwork, max(1, 10 * n));
    if (stops(call)) return 0;

    if (has_relative_accuracy(n, d, e)) s.tolerance = FINEST_TOLERANCE;
    Index failed = tridiagonal_selected(s, n, d, e, m, w, Z);
    if (selects_all(s, n)) report_supports(*m, Z, isuppz);
    return failed;
}

/** Eigenvalues, selected as in stebz, and if jobz is V eigenvectors of a symmetric tridiagonal matrix.
 *  z has nzc columns. With nzc = -1, its first element is only set to the number that it needs.
 *  @names  ?stemr
 *  @work   work:Real lwork iwork liwork
 *  @inout  d  vector(n)  The diagonal.
 *  @inout  e  vector(n - 1)  The off-diagonal.
 *  @in     vl  scalar()  The lower bound.
 *  @in     vu  scalar()  The upper bound.
 *  @out    m  How many were found.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @out    z  general(n, max(nzc, 1), ldz) if (is(jobz, 'V') || nzc == -1)  Their orthonormal vectors.
 *  @out    isuppz  vector(2 * (is(range, 'I') ? iu - il + 1 : n)) if (is(jobz, 'V'))  The first and last nonzero row of each.
 *  @inout  tryrac  Whether to seek high relative accuracy; made false if the matrix does not allow it.
 *  @info   0; or a positive value, with NaN for every result, if the matrix is not finite. */
static inline Index stemr(Call *call, char jobz, char range, Index n, Real *d, Real *e, Real vl,
                          Real vu, Index il, Index iu, Index *m, Real *w, Scalar *z, Index ldz,
                          Index nzc, Integers isuppz, bool *tryrac)
{
    bool vectors = is(jobz, 'V');
    require_option(call, jobz, "NV");
    require_option(call, range, "AVI");
    require(call, n, n >= 0);
    require(call, il, !is(range, 'I') || n > 0);
    Selection s = selection_argument(call, range, n, vl, vu, il, iu, 0);
    Matrix Z = vectors_argument(call, jobz, n, select_all(clamp(nzc, 0, s.to - s.from)), z, ldz);
    require_work(call, lwork, (vectors ? 18 : 12) * n);
    require_work(call, liwork, (vectors ? 10 : 8) * n);
    if (call->bad_argument) return 0;

    Selection places = Z.rows == 0 ? select_all(0) : selection_by_place(s, n, d, e);
    if (nzc == -1) z[0] = (Real)(places.to - places.from);
    else require(call, nzc, call->is_query || nzc >= places.to - places.from);
    if (stops(call) || nzc == -1) return 0;

    *tryrac = *tryrac && has_relative_accuracy(n, d, e);
    if (*tryrac) s.tolerance = FINEST_TOLERANCE;
    Index failed = tridiagonal_selected(s, n, d, e, m, w, Z);
    report_supports(*m, Z, isuppz);
    return failed;
}

/** As stemr, without seeking high relative accuracy. abstol is not used.
 *  @names  ?stegr
 *  @work   work:Real lwork iwork liwork
 *  @inout  d  vector(n)  The diagonal.
 *  @inout  e  vector(n - 1)  The off-diagonal.
 *  @in     vl  scalar() if (is(range, 'V'))  The lower bound.
 *  @in     vu  scalar() if (is(range, 'V'))  The upper bound.
 *  @in     abstol  scalar()  The absolute error allowed in an eigenvalue, or 0 for the default.
 *  @out    m  How many were found.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @out    z  general(n, is(range, 'I') ? iu - il + 1 : n, ldz) if (is(jobz, 'V'))  Their orthonormal vectors.
 *  @out    isuppz  vector(2 * (is(range, 'I') ? iu - il + 1 : n)) if (is(jobz, 'V'))  The first and last nonzero row of each.
 *  @info   0; or a positive value, with NaN for every result, if the matrix is not finite. */
static inline Index stegr(Call *call, char jobz, char range, Index n, Real *d, Real *e, Real vl,
                          Real vu, Index il, Index iu, UNUSED Real abstol, Index *m, Real *w,
                          Scalar *z, Index ldz, Integers isuppz)
{
    return stemr(call, jobz, range, n, d, e, vl, vu, il, iu, m, w, z, ldz, n, isuppz,
                 &(bool){false});
}

/** Eigenvalues to high relative accuracy, and optionally eigenvectors, of a positive definite
 *  tridiagonal matrix, from the SVD of its Cholesky factor.
 *  @names  ?pteqr
 *  @work   work:Real
 *  @inout  d  vector(n)  The diagonal; on return, the eigenvalues in descending order.
 *  @inout  e  vector(n - 1)  The off-diagonal, which is destroyed.
 *  @inout  z  general(n, n, ldz) if (is(compz, 'V'))  The unitary matrix that reduced some matrix to
 *             this one; on return, that matrix's eigenvectors.
 *  @out    z  general(n, n, ldz) if (is(compz, 'I'))  The eigenvectors.
 *  @info   0; or the order of the first leading minor that is not positive; or more than n, with
 *          NaN for every result, if the matrix is not finite. */
static inline Index pteqr(Call *call, char compz, Index n, Real *d, Real *e, Scalar *z, Index ldz)
{
    require_option(call, compz, "NVI");
    require(call, n, n >= 0);
    Index order = is(compz, 'N') ? 0 : n;
    Matrix Z = matrix_argument(call, z, order, order, ldz);
    if (stops(call) || n == 0) return 0;

    bool is_lost = !isfinite(tridiagonal_norm('M', n, d, e));
    for (Index i = 0; i < n && !is_lost; i++) {
        if (!(d[i] > 0)) return i + 1;
        d[i] = sqrt(d[i]);
        if (i + 1 == n) break;
        e[i] /= d[i];
        d[i + 1] -= square(e[i]);
    }
    if (is(compz, 'I')) set_identity(Z);
    Matrix none = column_major(z, 0, n, 1);
    Index failed = order > 0 ? bidiagonal_qr(false, n, d, e, &(SingularVectors){Z, none, none})
                             : bidiagonal_values(n, d, e);
    for (Index i = 0; i < n; i++) d[i] *= d[i];
    return failed ? n + failed : 0;
}
