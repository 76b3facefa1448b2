/* Some of the singular triplets. They are chosen from the whole decomposition, whose vectors are
 * orthogonal however the values cluster. */
#pragma once

#include "blas/level3/level3.h"
#include "core/arguments.h"
#include "core/threads.h"
#include "lapack/svd/bidiagonal.h"
#include "lapack/svd/divide_and_conquer.h"
#include "lapack/svd/svd.h"

/* Checks the range, and gives the most values that it can hold. */
static inline Index most_selected(Call *call, char range, Index k, Real vl, Real vu, Index il,
                                  Index iu)
{
    if (k <= 0) return 0;
    require(call, vl, !is(range, 'V') || vl >= 0);
    require(call, vu, !is(range, 'V') || vu > vl);
    require(call, il, !is(range, 'I') || (il >= 1 && il <= k));
    require(call, iu, !is(range, 'I') || (iu >= il && iu <= k));
    return is(range, 'I') ? iu - il + 1 : k;
}

/* Copies the chosen ones of k descending values to s. The interval is (vl, vu] or [vl, vu). */
static inline Range select_values(char range, const Real *all, Index k, Real vl, Real vu,
                                  bool includes_vu, Index il, Index iu, Real *s)
{
    Range chosen = is(range, 'I') ? (Range){il - 1, iu} : (Range){0, k};
    if (is(range, 'V')) {
        while (chosen.from < k && (includes_vu ? all[chosen.from] > vu : all[chosen.from] >= vu))
            chosen.from++;
        while (chosen.to > chosen.from &&
               (includes_vu ? all[chosen.to - 1] <= vl : all[chosen.to - 1] < vl))
            chosen.to--;
    }
    for (Index i = chosen.from; i < chosen.to; i++) s[i - chosen.from] = all[i];
    return chosen;
}

/** Singular values, and if a job is V their vectors: all (range A), those in (vl, vu] (V), or the il-th
 *  to the iu-th largest (I).
 *  @names  ?gesvdx
 *  @work   work lwork complex.rwork iwork->superb
 *  @inout  a   general(m, n, lda)  The matrix, which is destroyed.
 *  @out    ns  How many were found.
 *  @out    s   vector(min(m, n))  The values, in descending order.
 *  @out    u   general(m, is(range, 'I') ? iu - il + 1 : min(m, n), ldu) if (is(jobu, 'V'))  The left vectors.
 *  @out    vt  general(is(range, 'I') ? iu - il + 1 : min(m, n), n, ldvt) if (is(jobvt, 'V'))  The right ones, as rows of V^H.
 *  @out    superb  vector(min(m, n))  Zeros.
 *  @info   0, or min(m, n) if the matrix is not finite. */
static inline Index gesvdx(Call *call, char jobu, char jobvt, char range, Index m, Index n,
                           Scalar *a, Index lda, Real vl, Real vu, Index il, Index iu, Index *ns,
                           Real *s, Scalar *u, Index ldu, Scalar *vt, Index ldvt, Integers superb)
{
    Index k = min(m, n), longer = max(m, n);
    bool left = is(jobu, 'V') && k > 0, right = is(jobvt, 'V') && k > 0;
    require_option(call, jobu, "VN");
    require_option(call, jobvt, "VN");
    require_option(call, range, "AVI");
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    require(call, lda, lda >= (call->row_major ? n : m));
    Index most = most_selected(call, range, k, vl, vu, il, iu);
    require(call, ldu, !left || ldu >= (call->row_major ? most : m));
    require(call, ldvt, !right || ldvt >= (call->row_major ? n : most));
    Index if_long = k * (IS_COMPLEX ? k + 5 : 3 * k + 20);
    Index otherwise = IS_COMPLEX ? 3 * k + longer : max(k * (2 * k + 19), 4 * k + longer);
    require_work(call, lwork, max(longer >= 8 * k / 5 ? if_long : otherwise, 1));
    if (stops(call)) return 0;
    *ns = 0;
    if (k == 0) return 0;

    OPEN_SCRATCH(scratch);
    Matrix A = matrix_in_layout(call, a, m, n, lda);
    SvdProblem p = {.A = A, .s = take(&scratch, Real, k), .method = BY_DIVIDE_AND_CONQUER};
    if (left || right) {
        Matrix square = new_matrix(&scratch, k, k);
        p.U = m >= n ? A : square, p.VT = m >= n ? transposed(square) : A;
    }
    Index failures = svd(&p);
    Range chosen = select_values(range, p.s, k, vl, vu, true, il, iu, s);
    *ns = chosen.to - chosen.from;
    if (left)
        copy(column_range(p.U, chosen.from, chosen.to), matrix_in_layout(call, u, m, *ns, ldu));
    if (right)
        copy(row_range(p.VT, chosen.from, chosen.to), matrix_in_layout(call, vt, *ns, n, ldvt));
    for (Index i = 0; i < k; i++) set_integer(superb, i, 0);
    return failures;
}

#if !IS_COMPLEX
/** As gesvdx, for an upper or lower bidiagonal matrix and the interval [vl, vu).
 *  @names  sbdsvdx dbdsvdx - -
 *  @work   work iwork->superb
 *  @in     d   vector(n)  The diagonal.
 *  @in     e   vector(n - 1)  The off-diagonal.
 *  @out    ns  How many were found.
 *  @out    s   vector(n)  The values, in descending order.
 *  @out    z   general(2 * n, is(range, 'I') ? iu - il + 1 : n, ldz) if (is(jobz, 'V'))  Each left vector above its right one.
 *  @out    superb  vector(n)  Zeros.
 *  @info   0, or n if the matrix is not finite. */
static inline Index bdsvdx(Call *call, char uplo, char jobz, char range, Index n, const Real *d,
                           const Real *e, Real vl, Real vu, Index il, Index iu, Index *ns, Real *s,
                           Real *z, Index ldz, Integers superb)
{
    require_option(call, uplo, "UL");
    require_option(call, jobz, "VN");
    require_option(call, range, "AVI");
    require(call, n, n >= 0);
    Index most = most_selected(call, range, n, vl, vu, il, iu), order = is(jobz, 'V') ? n : 0;
    Matrix Z = matrix_argument(call, z, 2 * order, order ? most : 0, ldz);
    if (stops(call)) return 0;
    *ns = 0;
    if (n == 0) return 0;

    OPEN_SCRATCH(scratch);
    Real *values = take(&scratch, Real, 4 * n), *beside = values + n;
    for (Index i = 0; i < n; i++)
        values[i] = d[i], beside[i] = i < n - 1 ? e[i] : 0, set_integer(superb, i, 0);
    Matrix both = new_matrix(&scratch, 2 * order, order);
    Matrix U = row_range(both, 0, order), V = row_range(both, order, 2 * order);
    if (is(uplo, 'L')) SWAP(U, V);
    /* Divide and conquer's own values would lack relative accuracy. */
    copy(vector(values, 2 * n), vector(values + 2 * n, 2 * n));
    Index failures = bidiagonal_values(n, values, beside);
    if (order) failures = max(failures, divide_bidiagonal(values + 2 * n, beside + 2 * n, U, V));
    Range chosen = select_values(range, values, n, vl, vu, false, il, iu, s);
    *ns = chosen.to - chosen.from;
    if (order) copy(column_range(both, chosen.from, chosen.to), column_range(Z, 0, *ns));
    return failures;
}
#endif
