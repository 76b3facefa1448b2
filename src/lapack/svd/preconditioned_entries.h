#pragma once

#include "blas/blas.h"
#include "core/arguments.h"
#include "core/boundary.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/svd/preconditioned.h"
#include "lapack/svd/svd.h"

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
 *  @info   0; or 29 if the sweeps did not converge; or -9 if the matrix is not finite. */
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
    if (flag_unless_finite(A, sva)) return require(call, a, false), 0;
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

static inline Index least_gesvdq_work(char jobu, char jobv, Index m, Index n)
{
    Index of_svd = (IS_COMPLEX ? 3 : 5) * n;
    if (is(jobu, 'N') && is(jobv, 'N')) return max(of_svd, 2);
    return max(n + max(of_svd, is_one_of(jobu, "AF") ? m : 0), 2);
}

/** The singular value decomposition of a matrix with m >= n, by QR iteration after pivoted QR, which
 *  keeps the small values accurate. joba allows the rows of R to be dropped that are rounding errors
 *  of the matrix (A), or of the row before (M), or none (H, E); E also asks for a condition number. jobp
 *  says whether the rows are sorted first (P, N), and jobr whether R is transposed (T, N). jobu asks for m
 *  left vectors (A), n of them (S, U, R), those of R (F), or none (N); jobv for the right ones (A, V, R) or none (N).
 *  @names  ?gesvdq
 *  @work   iwork->pivots liwork real.work->tau complex.cwork->tau lwork rwork->stat lrwork
 *  @workonly
 *  @inout  a    general(m, n, lda)  The matrix; on return, the reflectors of its QR factorization.
 *  @out    s    vector(n)  The singular values, in descending order.
 *  @out    u    general(is(jobu, 'F') ? n : m, is(jobu, 'A') ? m : n, ldu) if (!is(jobu, 'N'))  U.
 *  @out    v    general(n, n, ldv) if (!is(jobv, 'N'))  V^H.
 *  @out    v    general(n, n, ldv) if (is(jobv, 'N') && is(joba, 'E'))  Not used.
 *  @out    numrank  How many values are not 0.
 *  @out    pivots  vector(is(jobp, 'P') ? n + m - 1 : n)  The columns' order; then the row with which each was exchanged.
 *  @out    tau  vector(n)  The reflectors' weights.
 *  @out    stat vector(2)  The condition of the matrix with unit columns, or -1; and how many values
 *               the iteration found to be 0, or -1 if none was needed.
 *  @info   0; or as for gesvd; or -8 if the matrix is not finite. */
static inline Index gesvdq(Call *call, char joba, char jobp, char jobr, char jobu, char jobv,
                           Index m, Index n, Scalar *a, Index lda, Real *s, Scalar *u, Index ldu,
                           Scalar *v, Index ldv, Index *numrank, Integers pivots, Scalar *tau,
                           Real *stat)
{
    bool estimates = is(joba, 'E'), sorts = is(jobp, 'P');
    require_option(call, joba, "AMHE");
    require_option(call, jobp, "PN");
    require_option(call, jobr, "TN");
    require_option(call, jobu, "ASURFN");
    require(call, jobv, is_one_of(jobv, is(jobu, 'R') ? "RN" : "AVRN"));
    require(call, m, m >= 0);
    require(call, n, n >= 0 && n <= m);
    Matrix A = matrix_argument(call, a, m, n, lda);
    Index rows = is(jobu, 'N')   ? 0
                 : is(jobu, 'F') ? n
                                 : m,
          of_v = is(jobv, 'N') && !estimates ? 0 : n;
    Matrix U = matrix_argument(call, u, rows, is(jobu, 'A') ? m : min(rows, n), ldu);
    Matrix VT = matrix_argument(call, v, of_v, of_v, ldv);
    require_work(call, liwork,
                 max(n + (sorts ? m - 1 : 0) + (estimates && !IS_COMPLEX ? n : 0), 1));
    require_work(call, lwork, least_gesvdq_work(jobu, jobv, m, n));
    require_work(call, lrwork, max(max(sorts ? m : 0, IS_COMPLEX ? 5 * n : 0), 2));
    if (call->is_query && !call->bad_argument) tau[1] = length_as_real(call->lwork.least);
    if (stops(call)) return 0;

    if (flag_unless_finite(A, s)) return require(call, a, false), 0;
    OPEN_SCRATCH(scratch);
    Real condition = -1;
    PreconditionedSvd problem = {.A = A,
                                 .U = U,
                                 .VT = row_range(VT, 0, is(jobv, 'N') ? 0 : n),
                                 .s = s,
                                 .condition = estimates && stat ? &condition : NULL,
                                 .truncation = is(joba, 'A')   ? CUT_AT_NOISE
                                               : is(joba, 'M') ? CUT_AT_DROP
                                                               : CUT_AT_ZERO,
                                 .sorts_rows = sorts,
                                 .transposes_r = is(jobr, 'T'),
                                 .leaves_u_factored = is(jobu, 'F'),
                                 .pivots = pivots.data ? pivots
                                                       : integers_of(take(&scratch, Index, n + m)),
                                 .tau = tau ? tau : take(&scratch, Scalar, n)};
    if (n == 0) set_identity(U);
    Index failures = n ? preconditioned_svd(&problem) : 0;
    *numrank = problem.rank;
    if (stat)
        stat[0] = condition, stat[1] = problem.rank + problem.zeros ? (Real)problem.zeros : -1;
    return failures;
}
