/* What the entries share: checks of their arguments, and LAPACK's ways to report results. */
#pragma once

#include "core/arguments.h"
#include "core/band.h"
#include "lapack/symmetric_eigen/selection.h"

static inline void require_hermitian(Call *call, char uplo, Index n)
{
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
}

static inline Band hermitian_band_argument(Call *call, char uplo, Index n, Index kd, Scalar *ab,
                                           Index ldab)
{
    require_hermitian(call, uplo, n);
    require(call, kd, kd >= 0);
    return half_band_argument(call, uplo, ab, n, kd, ldab);
}

/* An n by n matrix; or, with no check, one of no rows. */
static inline Matrix basis_argument(Call *call, bool wanted, Index n, Scalar *q, Index ldq)
{
    return wanted ? matrix_argument(call, q, n, n, ldq) : column_major(q, 0, n, 0);
}

/* For LAPACK's arguments. By value, `to` is the most there can be. */
static inline Selection selection_of(char range, Index n, Real vl, Real vu, Index il, Index iu,
                                     Real abstol)
{
    if (is(range, 'I')) return (Selection){.from = il - 1, .to = iu, .tolerance = abstol};
    if (!is(range, 'V')) return (Selection){.to = n, .tolerance = abstol};
    return (Selection){.by_value = true, .low = vl, .high = vu, .to = n, .tolerance = abstol};
}

/* The same, and checks them, apart from the letter. */
static inline Selection selection_argument(Call *call, char range, Index n, Real vl, Real vu,
                                           Index il, Index iu, Real abstol)
{
    if (is(range, 'I')) {
        require(call, il, il >= 1 && il <= max(n, 1));
        require(call, iu, iu >= min(n, il) && iu <= n);
    }
    if (is(range, 'V')) {
        require(call, vl, !isnan(vl));
        require(call, vu, n == 0 ? !isnan(vu) : vu > vl);
    }
    require(call, abstol, !isnan(abstol));
    return selection_of(range, n, vl, vu, il, iu, abstol);
}

/* Room for the selected vectors, with no rows if they are not wanted. */
static inline Matrix vectors_argument(Call *call, char jobz, Index n, Selection s, Scalar *z,
                                      Index ldz)
{
    bool wanted = is(jobz, 'V');
    return matrix_argument(call, z, wanted ? n : 0, wanted ? s.to - s.from : 0, ldz);
}

/* For the drivers that divide and conquer, whose lwork alone varies. */
static inline void require_divide_work(Call *call, char jobz, Index n, Index for_values,
                                       Index for_vectors)
{
    bool vectors = is(jobz, 'V');
    require_work(call, lwork, n <= 1 ? 1 : vectors ? for_vectors : for_values);
    if (IS_COMPLEX) require_work(call, lrwork, n <= 1 ? 1 : vectors ? 1 + 5 * n + 2 * n * n : n);
    require_work(call, liwork, n > 1 && vectors ? 3 + 5 * n : 1);
}

static inline void require_dense_divide_work(Call *call, char jobz, Index n)
{
    require_divide_work(call, jobz, n, (IS_COMPLEX ? n : 2 * n) + 1,
                        IS_COMPLEX ? 2 * n + n * n : 1 + 6 * n + 2 * n * n);
}

/* LAPACK's ifail and info, after a solver has returned `failed`. */
static inline Index report_failures(Index failed, Index m, Matrix Z, Integers ifail)
{
    for (Index j = 0; Z.rows > 0 && j < m; j++) set_integer(ifail, j, failed ? j + 1 : 0);
    return failed ? max(m, 1) : 0;
}

/* LAPACK's isuppz: the first and last rows, from 1, in which each column is not zero. */
static inline void report_supports(Index m, Matrix Z, Integers isuppz)
{
    for (Index j = 0; Z.rows > 0 && j < m; j++) {
        Index first = 0, last = Z.rows - 1;
        while (first < last && at(Z, first, j) == 0) first++;
        while (first < last && at(Z, last, j) == 0) last--;
        set_integer(isuppz, 2 * j, first + 1);
        set_integer(isuppz, 2 * j + 1, last + 1);
    }
}
