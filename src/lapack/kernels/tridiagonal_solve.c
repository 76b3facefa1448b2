#include "lapack/kernels/tridiagonal_solve.h"

#include "lapack/kernels/divisor.h"
#include "lapack/kernels/sides.h"

#define X(i) x[(i)*step]

#define SIDE Scalar
#define LESS less_product
#define OVER over_pivot
#define NAMED(name) name
#include "lapack/kernels/tridiagonal_substitution.h"

#define SIDE Vec
#define LESS(c, a, x) vsubtract_scaled(c, factor_of(a), x)
#define OVER(x, pivot) vover(x, divisor_of(pivot))
#define NAMED(name) name##_in_lanes
#include "lapack/kernels/tridiagonal_substitution.h"

static void solve_rows(const void *solve, Vec *rows) { substitute_in_lanes(solve, rows, 1); }

void substitute_tridiagonal(const TridiagonalSolve *solve, const Matrix *B)
{
    if (B->cols > 2 && B->rows > 2 && B->rows <= MOST_ROWS_IN_LANES)
        solve_in_lanes(solve_rows, solve, *B);
    else
        for (Index j = 0; j < B->cols; j++) substitute(solve, &at(*B, 0, j), B->row_stride);
}

/* x / pivot for |x| <= |pivot|, where the pivot is the last to be known. */
ALWAYS_INLINE Scalar ratio(Scalar x, Scalar pivot)
{
    Real squared = abs_squared(pivot);
    if (!IS_COMPLEX || unlikely(!(squared > SAFE_MIN / ULP && squared < SAFE_MAX)))
        return divide(x, pivot);
    return mul(x, conjugate(pivot) / squared);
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
