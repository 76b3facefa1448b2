#pragma once

#include "blas/blas.h"
#include "core/arguments.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/svd/jacobi.h"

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
 *  @info   0; or 29 if 30 sweeps were not enough; or -6 if the matrix is not finite. */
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
    if (!(largest_modulus(WHOLE, A) <= REAL_MAX)) {
        for (Index j = 0; j < n; j++) sva[j] = NAN;
        return require(call, a, false), 0;
    }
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
