/* Inverses element by element, in registers. */
#include "blas/kernels/quick_scalar.h"
#include "blas/kernels/simd.h"
#include "lapack/kernels/tiny.h"

/* X := the upper triangle of U^-1, by rows, unless a pivot has no safe reciprocal. */
ALWAYS_INLINE bool invert_upper(const int n, Matrix U, bool is_unit, Scalar X[][TINY_INVERSE_LIMIT])
{
    UNROLLED
    for (int j = 0; j < n; j++) {
        if (!is_unit && unlikely(!has_safe_reciprocal(at(U, j, j)))) return false;
        X[j][j] = is_unit ? 1 : quick_reciprocal(at(U, j, j));
        UNROLLED
        for (int i = 0; i < n; i++) {
            if (i >= j) continue;
            Scalar sum = -mul(X[i][i], at(U, i, j));
            UNROLLED_FROM (p, i + 1, n)
                if (p < j) sum = less_product(sum, X[i][p], at(U, p, j));
            X[i][j] = mul(sum, X[j][j]);
        }
    }
    return true;
}

ALWAYS_INLINE bool invert_triangle(const int n, Matrix U, bool is_unit)
{
    Scalar X[TINY_INVERSE_LIMIT][TINY_INVERSE_LIMIT];
    if (!invert_upper(n, U, is_unit, X)) return false;
    UNROLLED
    for (int i = 0; i < n; i++) {
        UNROLLED_FROM (j, i, n)
            if (j > i || !is_unit) at(U, i, j) = X[i][j];
    }
    return true;
}

/* A^-1 P solves X L = U^-1. */
ALWAYS_INLINE bool invert_factors(const int n, Matrix A, Integers pivots)
{
    Scalar X[TINY_INVERSE_LIMIT][TINY_INVERSE_LIMIT];
    if (!invert_upper(n, A, false, X)) return false;
    UNROLLED
    for (int done = 0; done < n; done++) {
        const int j = n - 1 - done;
        UNROLLED
        for (int i = 0; i < n; i++) {
            if (i > j) X[i][j] = 0;
            UNROLLED_FROM (p, j + 1, n) X[i][j] = less_product(X[i][j], X[i][p], at(A, p, j));
        }
    }
    UNROLLED
    for (int done = 0; done < n; done++) {
        const int j = n - 1 - done;
        Index partner = integer_at(pivots, j) - 1;
        UNROLLED
        for (int i = 0; i < n; i++) at(A, i, j) = at(A, i, partner), at(A, i, partner) = X[i][j];
    }
    return true;
}

bool invert_tiny_upper(const Matrix *U, bool is_unit)
{
    switch (U->rows) {
    case 1: return invert_triangle(1, *U, is_unit);
    case 2: return invert_triangle(2, *U, is_unit);
    case 3: return invert_triangle(3, *U, is_unit);
    case 4: return invert_triangle(4, *U, is_unit);
    default: return true;
    }
}

bool invert_tiny_lu(const Matrix *A, Integers pivots)
{
    switch (A->rows) {
    case 1: return invert_factors(1, *A, pivots);
    case 2: return invert_factors(2, *A, pivots);
    case 3: return invert_factors(3, *A, pivots);
    case 4: return invert_factors(4, *A, pivots);
    default: return true;
    }
}
