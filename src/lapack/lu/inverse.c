#include "lapack/lu/inverse.h"

#include "blas/blas.h"
#include "lapack/kernels/small_inverse.h"
#include "lapack/lu/lu.h"
#include "lapack/triangular/inverse.h"

/* A^-1 P solves X L = U^-1. Each panel of L is moved aside to make room for that panel of X. */
Index invert_from_lu(Matrix A, Integers pivots)
{
    if (is_small_inverse(A.rows) && kernel(invert_small_lu)(&A, pivots)) return 0;

    Index n = A.rows, width = even_block(n, tuned(240, 8), 8);
    OPEN_SCRATCH(scratch);
    Matrix aside = new_matrix(&scratch, n, width);
    Index zero = invert_triangle('U', 'N', A);
    if (zero) return zero;

    for (Index from = (n - 1) / width * width; from >= 0; from -= width) {
        Index to = min(from + width, n);
        Matrix X = column_range(A, from, to), L = column_range(aside, 0, to - from);
        copy_part(LOWER, row_range(X, from + 1, n), row_range(L, from + 1, n));
        fill_part(LOWER, 0, row_range(X, from + 1, n));
        gemm(-1, column_range(A, to, n), row_range(L, to, n), 1, X);
        solve_right(unit_lower(row_range(L, from, to)), X);
    }
    swap_rows(transposed(A), pivots, 0, n - 1, true);
    return 0;
}
