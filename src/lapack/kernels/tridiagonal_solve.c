#include "lapack/kernels/tridiagonal_solve.h"

#include "blas/kernels/quick_scalar.h"
#include "core/matrix.h"

#define X(i) x[(i)*step]

/* x / pivot for |x| <= |pivot|, where the pivot is the last to be known. */
ALWAYS_INLINE Scalar ratio(Scalar x, Scalar pivot)
{
    Real squared = abs_squared(pivot);
    if (!IS_COMPLEX || unlikely(!(squared > SAFE_MIN / ULP && squared < SAFE_MAX)))
        return divide(x, pivot);
    return mul(x, conjugate(pivot) / squared);
}

static void solve_upper(const Tridiagonal *LU, Scalar *x, Index step)
{
    Tridiagonal U = *LU;
    Scalar next = 0, after_next = 0;
    for (Index i = U.n - 1; i >= 0; i--) {
        Scalar sum = X(i);
        if (i < U.n - 2) sum = less_product(sum, U.fill_in[i], after_next);
        if (i < U.n - 1) sum = less_product(sum, U.above[i], next);
        after_next = next;
        X(i) = next = over_pivot(sum, U.middle[i]);
    }
}

ALWAYS_INLINE Index eliminate(bool solves, Tridiagonal A, Scalar *x, Index step)
{
    /* The row that is left from each step: its two elements and its right-hand side. */
    Scalar first = A.middle[0], second = A.n > 1 ? A.above[0] : 0, side = solves ? X(0) : 0;
    Index first_zero = 0;
    for (Index i = 0; i < A.n - 1; i++) {
        bool has_third = i < A.n - 2;
        Scalar below = A.below[i], middle = A.middle[i + 1], above = has_third ? A.above[i + 1] : 0;
        Scalar next_side = solves ? X(i + 1) : 0, l;
        bool exchanges = abs1(first) < abs1(below);
        if (exchanges) {
            l = ratio(first, below);
            A.middle[i] = below, A.above[i] = middle;
            if (has_third) A.fill_in[i] = above;
            first = less_product(second, l, middle), second = -mul(l, above);
            SWAP(side, next_side);
        } else {
            if (unlikely(first == 0) && !first_zero) first_zero = i + 1;
            l = unlikely(first == 0) ? below : ratio(below, first);
            A.middle[i] = first, A.above[i] = second;
            if (has_third) A.fill_in[i] = 0;
            first = less_product(middle, l, second), second = above;
        }
        if (solves) X(i) = side, side = less_product(next_side, l, side);
        else A.below[i] = l, set_integer(A.pivots, i, i + 1 + exchanges);
    }
    A.middle[A.n - 1] = first;
    if (solves) X(A.n - 1) = side;
    else set_integer(A.pivots, A.n - 1, A.n);
    return first_zero || first != 0 ? first_zero : A.n;
}

Index factor_tridiagonal(const Tridiagonal *A, Scalar *x, Index step)
{
    if (!x) return eliminate(false, *A, NULL, 0);
    Index first_zero = eliminate(true, *A, x, step);
    if (!first_zero) solve_upper(A, x, step);
    return first_zero;
}

static void solve_transposed(bool conjugate, Tridiagonal LU, Scalar *x, Index step)
{
    Scalar last = 0, before_last = 0;
    for (Index i = 0; i < LU.n; i++) {
        Scalar sum = X(i);
        if (i > 1) sum = less_product(sum, conjugate_if(conjugate, LU.fill_in[i - 2]), before_last);
        if (i > 0) sum = less_product(sum, conjugate_if(conjugate, LU.above[i - 1]), last);
        before_last = last;
        X(i) = last = over_pivot(sum, conjugate_if(conjugate, LU.middle[i]));
    }
    for (Index i = LU.n - 2; i >= 0; i--) {
        Scalar sum = less_product(X(i), conjugate_if(conjugate, LU.below[i]), last);
        if (integer_at(LU.pivots, i) != i + 1) X(i + 1) = sum;
        else X(i + 1) = last, last = sum;
    }
    X(0) = last;
}

void substitute_tridiagonal(char trans, const Tridiagonal *LU, Scalar *x, Index step)
{
    if (!is(trans, 'N')) {
        solve_transposed(is(trans, 'C'), *LU, x, step);
        return;
    }
    Scalar side = X(0);
    for (Index i = 0; i < LU->n - 1; i++) {
        Scalar next = X(i + 1);
        if (integer_at(LU->pivots, i) != i + 1) SWAP(side, next);
        X(i) = side, side = less_product(next, LU->below[i], side);
    }
    X(LU->n - 1) = side;
    solve_upper(LU, x, step);
}

Index factor_definite_tridiagonal(const DefiniteTridiagonal *matrix)
{
    DefiniteTridiagonal A = *matrix;
    Real pivot = A.middle[0];
    for (Index i = 0; i < A.n - 1; i++) {
        if (!(pivot > 0)) return i + 1;
        Scalar below = A.below[i], l = A.below[i] = below / pivot;
        A.middle[i + 1] = pivot = re(less_product(A.middle[i + 1], l, conjugate(below)));
    }
    return pivot > 0 ? 0 : A.n;
}

void substitute_definite_tridiagonal(const DefiniteTridiagonal *factors, Scalar *x, Index step)
{
    DefiniteTridiagonal F = *factors;
    Scalar last = X(0);
    for (Index i = 1; i < F.n; i++)
        X(i) = last = less_product(X(i), conjugate_if(F.conjugate, F.below[i - 1]), last);
    X(F.n - 1) = last /= F.middle[F.n - 1];
    for (Index i = F.n - 2; i >= 0; i--)
        X(i) = last =
            less_product(X(i) / F.middle[i], conjugate_if(!F.conjugate, F.below[i]), last);
}
