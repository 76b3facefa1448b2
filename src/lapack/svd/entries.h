#pragma once

#include "core/arguments.h"
#include "lapack/svd/svd.h"

/* How many singular vectors of the given order a job letter puts in their own array. */
static inline Index vectors_stored(char job, Index order, Index k)
{
    return is(job, 'A') ? order : is(job, 'S') ? k : 0;
}

/* Checks the arrays, and points an O job at A. */
static inline SvdProblem svd_arguments(Call *call, char jobu, char jobvt, Index m, Index n,
                                       Scalar *a, Index lda, Scalar *u, Index ldu, Scalar *vt,
                                       Index ldvt)
{
    Index k = min(m, n);
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    Matrix A = matrix_argument(call, a, m, n, lda);
    Matrix U =
        matrix_argument(call, u, is_one_of(jobu, "AS") ? m : 0, vectors_stored(jobu, m, k), ldu);
    Matrix VT = matrix_argument(call, vt, vectors_stored(jobvt, n, k),
                                is_one_of(jobvt, "AS") ? n : 0, ldvt);
    return (SvdProblem){.A = A,
                        .U = is(jobu, 'O') ? column_range(A, 0, k) : U,
                        .VT = is(jobvt, 'O') ? row_range(A, 0, k) : VT};
}

static inline Index least_gesvd_work(bool skips_long_vectors, Index longer, Index k)
{
    if (k <= 0) return 1;
    if (skips_long_vectors && longer >= 8 * k / 5) return IS_COMPLEX ? 3 * k : 5 * k;
    return IS_COMPLEX ? 2 * k + longer : max(3 * k + longer, 5 * k);
}

/** The singular value decomposition A = U S V^H, by QR iteration. Each job asks for all the vectors
 *  (A), the first min(m, n) of them (S), those in place of the matrix (O), or none (N).
 *  @names  ?gesvd
 *  @work   real.work->superb+1 complex.work lwork complex.rwork->superb
 *  @inout  a   general(m, n, lda)  The matrix, which is destroyed, or replaced by U or V^H.
 *  @out    s   vector(min(m, n))  The singular values, in descending order.
 *  @out    u   general(m, is(jobu, 'A') ? m : min(m, n), ldu) if (is(jobu, 'A') || is(jobu, 'S'))  U.
 *  @out    vt  general(is(jobvt, 'A') ? n : min(m, n), n, ldvt) if (is(jobvt, 'A') || is(jobvt, 'S'))  V^H.
 *  @out    superb  vector(min(m, n) - 1)  The off-diagonal elements that did not converge.
 *  @info   0; or how many did not converge; or min(m, n) if the matrix is not finite. */
static inline Index gesvd(Call *call, char jobu, char jobvt, Index m, Index n, Scalar *a, Index lda,
                          Real *s, Scalar *u, Index ldu, Scalar *vt, Index ldvt, Real *superb)
{
    require_option(call, jobu, "ASON");
    require(call, jobvt, is_one_of(jobvt, "ASON") && !(is(jobu, 'O') && is(jobvt, 'O')));
    SvdProblem problem = svd_arguments(call, jobu, jobvt, m, n, a, lda, u, ldu, vt, ldvt);
    require_work(call, lwork,
                 least_gesvd_work(is(m >= n ? jobu : jobvt, 'N'), max(m, n), min(m, n)));
    if (stops(call)) return 0;

    problem.s = s, problem.unconverged = superb, problem.method = BY_QR_ITERATION;
    return svd(&problem);
}

static inline Index least_gesdd_work(char jobz, Index longer, Index k)
{
    if (k <= 0) return 1;
    Index own = IS_COMPLEX ? 0 : is(jobz, 'N') ? 7 * k : 3 * k * k + 4 * k;
    Index overwritten = is(jobz, 'O') ? k * k : 0;
    if (longer < (IS_COMPLEX ? 17 * k / 9 : 11 * k / 6))
        return IS_COMPLEX ? 2 * k + longer + overwritten : 3 * k + max(longer, own + overwritten);
    if (is(jobz, 'N')) return IS_COMPLEX ? 3 * k : own + k;
    return k * k + max(3 * k + own + overwritten, is(jobz, 'A') ? k + longer : 0);
}

/** The singular value decomposition A = U S V^H, by divide and conquer. jobz asks for all the vectors
 *  (A), the first min(m, n) (S), or none (N). O is like S, with U in place of the matrix if m >= n, and
 *  otherwise V^H.
 *  @names  ?gesdd
 *  @work   work lwork complex.rwork iwork
 *  @inout  a   general(m, n, lda)  The matrix, which is destroyed, or replaced by U or V^H.
 *  @out    s   vector(min(m, n))  The singular values, in descending order.
 *  @out    u   general(m, is(jobz, 'S') ? min(m, n) : m, ldu) if (is(jobz, 'A') || is(jobz, 'S') || (is(jobz, 'O') && m < n))  U.
 *  @out    vt  general(is(jobz, 'S') ? min(m, n) : n, n, ldvt) if (is(jobz, 'A') || is(jobz, 'S') || (is(jobz, 'O') && m >= n))  V^H.
 *  @info   0; or -4 if the matrix has a NaN; or a positive number if it has an infinity. */
static inline Index gesdd(Call *call, char jobz, Index m, Index n, Scalar *a, Index lda, Real *s,
                          Scalar *u, Index ldu, Scalar *vt, Index ldvt)
{
    char jobu = is(jobz, 'O') && m < n ? 'A' : jobz, jobvt = is(jobz, 'O') && m >= n ? 'A' : jobz;
    require_option(call, jobz, "ASON");
    SvdProblem problem = svd_arguments(call, jobu, jobvt, m, n, a, lda, u, ldu, vt, ldvt);
    require_work(call, lwork, least_gesdd_work(jobz, max(m, n), min(m, n)));
    if (stops(call)) return 0;

    problem.s = s, problem.method = BY_DIVIDE_AND_CONQUER;
    Index failures = svd(&problem);
    if (!problem.found_nan) return failures;
    return call->symbol->abi == FORTRAN ? -4 : -5;
}
