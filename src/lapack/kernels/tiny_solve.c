#include "blas/kernels/quick_scalar.h"
#include "blas/kernels/simd.h"
#include "lapack/kernels/tiny.h"

enum { GROUP = 4 };

/* Solves for `count` elements of x from `first` on, with a lower triangle. Their sums run side by
 * side, and the reciprocals do not wait for them. */
ALWAYS_INLINE void solve_group(int count, Operand L, bool is_unit, Matrix x, Index first)
{
    Scalar sum[GROUP];
    L = trailing(L, first, 0);
    UNROLLED
    for (int i = 0; i < count; i++) sum[i] = element(x, first + i);
    for (Index j = 0; j < first; j++) {
        UNROLLED
        for (int i = 0; i < count; i++)
            sum[i] = less_product(sum[i], value_at(L, i, j), element(x, j));
    }
    L = trailing(L, 0, first);
    UNROLLED
    for (int j = 0; j < count; j++) {
        if (!is_unit) sum[j] = over_pivot(sum[j], value_at(L, j, j));
        element(x, first + j) = sum[j];
        UNROLLED_FROM (i, j + 1, count) sum[i] = less_product(sum[i], value_at(L, i, j), sum[j]);
    }
}

ALWAYS_INLINE void solve_lower(Operand L, bool is_unit, Matrix x)
{
    switch (x.rows % GROUP) {
    case 1: solve_group(1, L, is_unit, x, 0); break;
    case 2: solve_group(2, L, is_unit, x, 0); break;
    case 3: solve_group(3, L, is_unit, x, 0); break;
    default: break;
    }
    for (Index i = x.rows % GROUP; i < x.rows; i += GROUP) solve_group(GROUP, L, is_unit, x, i);
}

void tiny_solve(const Triangle *L, const Triangle *U, const Matrix *B)
{
    if (B->rows <= 0) return;
    for (Index j = 0; j < B->cols; j++) {
        solve_lower(L->matrix, L->is_unit, column(*B, j));
        solve_lower(reversed(U->matrix), U->is_unit, rows_reversed(column(*B, j)));
    }
}
