#pragma once

#include "blas/blas.h"
#include "core/arguments.h"
#include "lapack/svd/jacobi.h"
#include "lapack/svd/svd.h"

/** The singular value decomposition of a matrix with m >= n, by one-sided Jacobi rotations. joba says
 *  that it is general (G), or lower (L) or upper (U) triangular. jobu asks for U (U), for U orthogonal
 *  to within stat(1) rounding errors (C), or for U S (N); jobv for V (V), for it to multiply mv given
 *  rows (A), or for neither (N).
 *  @names  ?gesvj
 *  @work   real.work->stat complex.cwork lwork complex.rwork->stat complex.lrwork
 *  @inout  a    general(m, n, lda)  The matrix; on return, U or U S.
 *  @out    sva  vector(n)  The singular values over stat(1), in descending order.
 *  @out    v    general(n, n, ldv) if (is(jobv, 'V') || is(jobv, 'J'))  V.
 *  @inout  v    general(mv, n, ldv) if (is(jobv, 'A'))  A matrix; on return, it times V.
 *  @in     stat vector(1) if (is(jobu, 'C')) unchecked  The tolerance.
 *  @out    stat vector(6)  The scale; how many values are not 0, and how many do not underflow; the
 *               number of sweeps; and in the last, the largest cosine between columns and sine of a rotation.
 *  @info   0; or 29 if the sweeps did not converge; or -6 if the matrix is not finite. */
static inline Index gesvj(Call *call, char joba, char jobu, char jobv, Index m, Index n, Scalar *a,
                          Index lda, Real *sva, Index mv, Scalar *v, Index ldv, Real *stat)
{
    require_option(call, joba, "GLU");
    require_option(call, jobu, IS_COMPLEX ? "UCNF" : "UCN");
    require_option(call, jobv, IS_COMPLEX ? "VANJ" : "VAN");
    require(call, m, m >= 0);
    require(call, n, n >= 0 && n <= m);
    require(call, lda, lda >= (call->row_major ? n : m));
    require(call, mv, mv >= 0);
    Index rows = is(jobv, 'A') ? mv : is(jobv, 'N') ? 0 : n;
    require(call, ldv, is(jobv, 'N') || ldv >= (call->row_major ? n : rows));
    const char *tolerance_name =
        call->symbol->abi == FORTRAN ? (IS_COMPLEX ? "cwork" : "work") : "jobu";
    require_named(call, tolerance_name, !is(jobu, 'C') || call->is_query || stat[0] > 1);
    require_work(call, lwork, max(m + n, IS_COMPLEX ? 0 : 6));
    if (IS_COMPLEX) require_work(call, lrwork, max(n, 6));
    if (stops(call) || n == 0) return 0;

    Matrix A = matrix_in_layout(call, a, m, n, lda), V = matrix_in_layout(call, v, rows, n, ldv);
    if (is(joba, 'L')) fill_part(UPPER, 0, column_range(A, 1, n));
    if (is(joba, 'U')) fill_part(LOWER, 0, row_range(A, 1, m));
    if (flag_unless_finite(A, sva)) return require(call, a, false), 0;
    if (is_one_of(jobv, "VJ")) set_identity(V);
    Real errors = is(jobu, 'C') ? stat[0] : larger(sqrt((Real)m), 2);
    JacobiReport report = jacobi_svd(A, sva, V, errors * ROUNDOFF);

    Index normal = 0;
    for (Index j = 0; j < n; j++) normal += sva[j] * report.scale > SAFE_MIN;
    for (Index j = 0; j < n && is(jobu, 'N'); j++) scale_by_real(sva[j], column(A, j));
    stat[0] = report.scale, stat[1] = (Real)report.rank, stat[2] = (Real)normal;
    stat[3] = (Real)report.sweeps, stat[4] = report.cosine, stat[5] = report.sine;
    return report.converged ? 0 : 29;
}

static inline void require_jacobi_shape(Call *call, char jobv, Index m, Index n)
{
    require_option(call, jobv, "VAN");
    require(call, m, m >= 0);
    require(call, n, n >= 0 && n <= m);
}

static inline Index sweep_scaled_columns(Call *call, char jobv, Index m, Index n, Index boundary,
                                         Scalar *a, Index lda, Scalar *d, Real *sva, Index mv,
                                         Scalar *v, Index ldv, Real eps, Real tol, Index nsweep)
{
    Index rows = is(jobv, 'A') ? mv : is(jobv, 'V') ? n : 0;
    require(call, lda, lda >= m);
    require(call, mv, is(jobv, 'N') || mv >= 0);
    require(call, ldv, is(jobv, 'N') || ldv >= rows);
    require(call, tol, tol > eps);
    require(call, nsweep, nsweep >= 0);
    require_work(call, lwork, m);
    if (stops(call) || n == 0) return 0;

    Matrix A = column_major(a, m, n, lda), V = column_major(v, rows, n, ldv);
    for (Index j = 0; j < n; j++) {
        scale(d[j], column(A, j));
        if (rows) scale(d[j], column(V, j));
        d[j] = 1;
    }
    if (!flag_unless_finite(A, sva)) jacobi_sweeps(A, boundary, nsweep, sva, V, tol);
    return 0;
}

/** Up to nsweep of gesvj's sweeps on A diag(d), rotating the pairs of columns whose cosine exceeds tol.
 *  jobv says whether n rows of V (V), mv rows (A) or none (N) are rotated too.
 *  @fortran  ?gsvj0
 *  @work   work lwork
 *  @inout  a    general(m, n, lda)  The matrix, less its columns' scales; on return, the rotated one.
 *  @inout  d    vector(n)  The scales of the columns of A and V; on return, ones.
 *  @inout  sva  vector(n)  The lengths of the columns, or on return NaN if the matrix is not finite.
 *  @inout  v    general(is(jobv, 'A') ? mv : n, n, ldv) if (!is(jobv, 'N'))  A matrix, which is transformed as A is.
 *  @info   0. */
static inline Index gsvj0(Call *call, char jobv, Index m, Index n, Scalar *a, Index lda, Scalar *d,
                          Real *sva, Index mv, Scalar *v, Index ldv, Real eps, Real sfmin, Real tol,
                          Index nsweep)
{
    (void)sfmin;
    require_jacobi_shape(call, jobv, m, n);
    return sweep_scaled_columns(call, jobv, m, n, ALL_PAIRS, a, lda, d, sva, mv, v, ldv, eps, tol,
                                nsweep);
}

/** As gsvj0, but it rotates only the first n1 columns against the others.
 *  @fortran  ?gsvj1
 *  @work   work lwork
 *  @inout  a    general(m, n, lda)  As for gsvj0.
 *  @inout  d    vector(n)  As for gsvj0.
 *  @inout  sva  vector(n)  As for gsvj0.
 *  @inout  v    general(is(jobv, 'A') ? mv : n, n, ldv) if (!is(jobv, 'N'))  As for gsvj0.
 *  @info   0. */
static inline Index gsvj1(Call *call, char jobv, Index m, Index n, Index n1, Scalar *a, Index lda,
                          Scalar *d, Real *sva, Index mv, Scalar *v, Index ldv, Real eps,
                          Real sfmin, Real tol, Index nsweep)
{
    (void)sfmin;
    require_jacobi_shape(call, jobv, m, n);
    require(call, n1, n1 >= 0);
    return sweep_scaled_columns(call, jobv, m, n, min(n1, n), a, lda, d, sva, mv, v, ldv, eps, tol,
                                nsweep);
}
