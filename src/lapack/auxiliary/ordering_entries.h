#pragma once

#include "lapack/auxiliary/lenient.h"
#include "lapack/auxiliary/sorting.h"

static inline void permute_columns_by(Integers k, bool forward, Matrix X)
{
    OPEN_SCRATCH(scratch);
    Index *order = take(&scratch, Index, X.cols);
    for (Index j = 0; j < X.cols; j++) order[j] = integer_at(k, j) - 1;
    (forward ? gather_columns : scatter_columns)(X, order);
}

/** Permutes the columns of a matrix: forward, column k(j) moves to j; backward, j moves to k(j).
 *  @names  ?lapmt
 *  @inout  x  general(m, n, ldx)  The matrix.
 *  @inout  k  vector(n)  The permutation, which is left as it was. */
static inline void lapmt(Call *call, bool forwrd, Index m, Index n, Scalar *x, Index ldx,
                         Integers k)
{
    Matrix X = lenient_matrix(call, x, m, n, ldx);
    if (!stops(call) && n > 1) permute_columns_by(k, forwrd, X);
}

/** Permutes the rows of a matrix: forward, row k(i) moves to i; backward, i moves to k(i).
 *  @names  ?lapmr
 *  @inout  x  general(m, n, ldx)  The matrix.
 *  @inout  k  vector(m)  The permutation, which is left as it was. */
static inline void lapmr(Call *call, bool forwrd, Index m, Index n, Scalar *x, Index ldx,
                         Integers k)
{
    Matrix X = lenient_matrix(call, x, m, n, ldx);
    if (!stops(call) && m > 1) permute_columns_by(k, forwrd, transposed(X));
}

/** Sorts numbers into increasing (I) or decreasing (D) order, with any NaN last.
 *  @names  slasrt dlasrt - -
 *  @inout  d  vector(n)  The numbers.
 *  @info   0. */
static inline Index lasrt(Call *call, char id, Index n, Real *d)
{
    require_option(call, id, "ID");
    require(call, n, n >= 0);
    if (stops(call)) return 0;

    sort_reals(is(id, 'I') ? ASCENDING : DESCENDING, d, n);
    return 0;
}

/** Merges two sorted lists, each of which ascends (its step is 1) or descends (-1).
 *  @fortran  slamrg dlamrg - -
 *  @in     a      vector(n1 + n2)  One list, then the other.
 *  @out    index  vector(n1 + n2)  The positions in a, in ascending order of their values. */
static inline void lamrg(Index n1, Index n2, const Real *a, Index dtrd1, Index dtrd2,
                         Integers index)
{
    Index first = dtrd1 > 0 ? 0 : n1 - 1, second = dtrd2 > 0 ? n1 : n1 + n2 - 1;
    for (Index i = 0; n1 > 0 || n2 > 0; i++) {
        bool from_first = n2 <= 0 || (n1 > 0 && a[first] <= a[second]);
        set_integer(index, i, (from_first ? first : second) + 1);
        if (from_first) first += dtrd1, n1--;
        else second += dtrd2, n2--;
    }
}
