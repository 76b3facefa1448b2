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

/* Of the columns' shares in the sum of squares, as a fraction of the most that it can be. */
static inline Real column_entropy(Matrix A)
{
    Real total = general_norm('F', A), sum = 0;
    for (Index j = 0; j < A.cols; j++) {
        Real share = square(norm2(column(A, j)) / total);
        if (share > 0) sum -= share * log(share);
    }
    return A.cols > 1 ? sum / log((Real)A.cols) : 0;
}

static inline Index least_gejsv_work(bool left, bool right, bool accumulates, bool estimates,
                                     Index m, Index n)
{
    if (IS_COMPLEX) {
        if (left && right) return max(n + m, accumulates ? 4 * n + n * n : 5 * n + 2 * n * n);
        return left ? max(3 * n, n + m) : right ? 3 * n : 2 * n + (estimates ? n * n : 1);
    }
    if (left && right)
        return max(2 * m + n, accumulates ? n * n + max(4 * n, 2 * n + 6) : 6 * n + 2 * n * n);
    return max(max(7, 2 * m + n), 4 * n + (estimates && !left && !right ? n * n : 1));
}

/** The singular value decomposition of a matrix with m >= n, by Jacobi rotations after pivoted QR. It is
 *  accurate however the rows and columns are scaled, whatever joba (C, E, F, G, A or R), jobr (N or R),
 *  jobt (N or T) and jobp (N or P) allow; E and G also ask for a condition number. jobu asks for n left
 *  vectors (U), m of them (F) or none (N, W); jobv for the right ones (V, J) or none (N, W).
 *  @names  ?gejsv
 *  @work   real.work->stat complex.cwork lwork complex.rwork->stat complex.lrwork iwork->istat
 *  @inout  a    general(m, n, lda)  The matrix, which is destroyed.
 *  @out    sva  vector(n)  The singular values over stat(1) / stat(2), in descending order.
 *  @out    u    general(m, is(jobu, 'F') ? m : n, ldu) if (is(jobu, 'U') || is(jobu, 'F'))  U.
 *  @out    v    general(n, n, ldv) if (is(jobv, 'V') || is(jobv, 'J'))  V.
 *  @out    stat vector(7)  The scale's two parts; the condition of the matrix with unit columns, or -1,
 *               thrice; and if jobt is T, the entropies of the columns and of the rows.
 *  @out    istat vector(3)  The rank, twice; and 1 if a column's length is subnormal, or else 0.
 *  @info   0; or 29 if 30 sweeps were not enough; or -9 if the matrix is not finite. */
static inline Index gejsv(Call *call, char joba, char jobu, char jobv, char jobr, char jobt,
                          char jobp, Index m, Index n, Scalar *a, Index lda, Real *sva, Scalar *u,
                          Index ldu, Scalar *v, Index ldv, Real *stat, Integers istat)
{
    bool left = is_one_of(jobu, "UF"), right = is_one_of(jobv, "VJ"),
         estimates = is_one_of(joba, "EG");
    Index of_u = is(jobu, 'F') ? m : left ? n : 0, of_v = right ? n : 0;
    require_option(call, joba, "CEFGAR");
    require_option(call, jobu, "UFWN");
    require(call, jobv, is_one_of(jobv, "VJWN") && (left || !is(jobv, 'J')));
    require_option(call, jobr, "NR");
    require_option(call, jobt, "NT");
    require_option(call, jobp, "NP");
    require(call, m, m >= 0);
    require(call, n, n >= 0 && n <= m);
    require(call, lda, lda >= (call->row_major ? n : m));
    require(call, ldu, !left || ldu >= (call->row_major ? of_u : m));
    require(call, ldv, !right || ldv >= n);
    require_work(call, lwork,
                 max(least_gejsv_work(left, right, is(jobv, 'J'), estimates, m, n), 2));
    if (IS_COMPLEX)
        require_work(call, lrwork, max(7, is(jobt, 'T') || is_one_of(joba, "FG") ? 2 * m : 2 * n));
    if (stops(call)) return 0;

    Matrix A = matrix_in_layout(call, a, m, n, lda);
    if (!(largest_modulus(WHOLE, A) <= REAL_MAX)) {
        for (Index j = 0; j < n; j++) sva[j] = NAN;
        return require(call, a, false), 0;
    }
    for (Index i = 0; i < 7; i++) stat[i] = 0;
    for (Index i = 0; i < 3; i++) set_integer(istat, i, 0);
    if (n == 0) return 0;
    for (Index j = 0; j < n; j++)
        if (fpclassify(norm2(column(A, j))) == FP_SUBNORMAL) set_integer(istat, 2, 1);
    if (is(jobt, 'T')) stat[5] = column_entropy(A), stat[6] = column_entropy(transposed(A));
    if (IS_COMPLEX && call->symbol->abi == FORTRAN) set_integer(istat, 3, -1); /* not transposed */

    Real condition = -1;
    JacobiReport report = preconditioned_jacobi_svd(
        A, sva, matrix_in_layout(call, u, m, of_u, ldu), matrix_in_layout(call, v, n, of_v, ldv),
        estimates || (left && right) ? &condition : NULL);
    stat[0] = report.scale, stat[1] = 1, stat[2] = stat[3] = stat[4] = condition;
    set_integer(istat, 0, report.rank);
    set_integer(istat, 1, report.rank);
    return report.converged ? 0 : 29;
}
