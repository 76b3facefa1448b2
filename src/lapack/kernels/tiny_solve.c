#include "blas/kernels/quick_scalar.h"
#include "blas/kernels/simd.h"
#include "lapack/kernels/tiny.h"
#include "lapack/packed/reversed.h"

enum { GROUP = 4 };

/* Solves for `count` elements of x from `first` on, with a lower triangle. Their sums run side by
 * side, and the reciprocals do not wait for them. */
ALWAYS_INLINE void solve_group(int count, const Shaped *L, Matrix x, Index first)
{
    const bool conjugate = L->matrix.conjugate;
    Scalar sum[GROUP];
    const Scalar *row[GROUP];
    UNROLLED
    for (int i = 0; i < count; i++)
        sum[i] = element(x, first + i), row[i] = shaped_address(L, first + i, 0);
    Index place = 0, step = L->matrix.col_stride;
    for (Index j = 0; j < first; j++, place += step, step += L->col_bend) {
        UNROLLED
        for (int i = 0; i < count; i++)
            sum[i] = less_product(sum[i], conjugate_if(conjugate, row[i][place]), element(x, j));
    }
    UNROLLED
    for (int j = 0; j < count; j++, place += step, step += L->col_bend) {
        if (!L->implied) sum[j] = over_pivot(sum[j], conjugate_if(conjugate, row[j][place]));
        element(x, first + j) = sum[j];
        UNROLLED_FROM (i, j + 1, count)
            sum[i] = less_product(sum[i], conjugate_if(conjugate, row[i][place]), sum[j]);
    }
}

ALWAYS_INLINE void solve_lower(Shaped L, Matrix x)
{
    switch (x.rows % GROUP) {
    case 1: solve_group(1, &L, x, 0); break;
    case 2: solve_group(2, &L, x, 0); break;
    case 3: solve_group(3, &L, x, 0); break;
    default: break;
    }
    for (Index i = x.rows % GROUP; i < x.rows; i += GROUP) solve_group(GROUP, &L, x, i);
}

void tiny_solve(const Triangle *L, const Triangle *U, const Matrix *B)
{
    if (B->rows <= 0) return;
    for (Index j = 0; j < B->cols; j++) {
        solve_lower(shaped_of_triangle(*L), column(*B, j));
        solve_lower(shaped_reversed_if(true, shaped_of_triangle(*U)), rows_reversed(column(*B, j)));
    }
}

void tiny_triangular_solve(const Shaped *T, const Matrix *B)
{
    for (Index j = 0; j < B->cols; j++)
        solve_lower(shaped_reversed_if(T->above > 0, *T),
                    T->above > 0 ? rows_reversed(column(*B, j)) : column(*B, j));
}
