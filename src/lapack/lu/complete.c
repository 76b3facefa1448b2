#include "lapack/lu/complete.h"

#include "blas/blas.h"
#include "lapack/lu/lu.h"

#define LEAST_PIVOT (SAFE_MIN / ULP)

Index complete_lu(Matrix A, Integers row_pivots, Integers column_pivots)
{
    Index n = A.rows, perturbed = 0;
    Real least = 0;
    for (Index k = 0; k < n; k++) {
        Index p = k, q = k;
        Real largest = 0;
        for (Index j = k; j < n; j++)
            for (Index i = k; i < n; i++) {
                Real size = modulus(at(A, i, j));
                if (size > largest || (size == largest && i >= p)) largest = size, p = i, q = j;
            }
        if (k == 0) least = larger(ULP * largest, LEAST_PIVOT);

        set_integer(row_pivots, k, p + 1);
        set_integer(column_pivots, k, q + 1);
        if (p != k) swap_vectors(row_vector(A, k), row_vector(A, p));
        if (q != k) swap_vectors(column(A, k), column(A, q));
        if (modulus(at(A, k, k)) < least) at(A, k, k) = least, perturbed = k + 1;

        Quadrants rest = split(trailing(A, k, k), 1);
        for (Index i = k + 1; i < n; i++) at(A, i, k) = divide(at(A, i, k), at(A, k, k));
        ger(-1, rest.a21, transposed(rest.a12), rest.a22);
    }
    return perturbed;
}

Real complete_lu_solve(Operand LU, Integers row_pivots, Integers column_pivots, Matrix x)
{
    Index n = x.rows;
    if (n <= 0) return 1;
    swap_rows(x, row_pivots, 0, n - 1, false);
    trsv(unit_lower(LU), x);

    Real largest = modulus(element(x, largest_abs1_at(x))), factor = 1;
    if (2 * LEAST_PIVOT * largest > modulus(at(LU, n - 1, n - 1))) {
        factor = smaller(1, (Real)0.5 / largest);
        scale_by_real(factor, x);
    }

    /* Each row is divided by its pivot first: no element then exceeds 1, so no product overflows. */
    for (Index i = n - 1; i >= 0; i--) {
        Scalar pivot = value_at(LU, i, i), sum = divide(element(x, i), pivot);
        for (Index j = i + 1; j < n; j++)
            sum -= mul(divide(value_at(LU, i, j), pivot), element(x, j));
        element(x, i) = sum;
    }
    swap_rows(x, column_pivots, 0, n - 1, true);
    return factor;
}
