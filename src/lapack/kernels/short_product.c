#include "lapack/kernels/short_product.h"

#include "blas/kernels/quick_scalar.h"
#include "blas/kernels/simd.h"

typedef Scalar Square[LONGEST_SHORT][LONGEST_SHORT];

ALWAYS_INLINE void multiply_row(int order, Square u, Scalar *x, Index across)
{
    Scalar old[LONGEST_SHORT];
    UNROLLED
    for (int k = 0; k < order; k++) old[k] = x[k * across];
    UNROLLED
    for (int j = 0; j < order; j++) {
        Scalar sum = mul(old[0], u[0][j]);
        UNROLLED
        for (int k = 1; k < order; k++) sum = less_product(sum, old[k], -u[k][j]);
        x[j * across] = sum;
    }
}

ALWAYS_INLINE void multiply_lanes(int order, Square u, Scalar *x, Index across, Index rows)
{
    Mask mask = first_lanes(rows);
    Vec old[LONGEST_SHORT];
    UNROLLED
    for (int k = 0; k < order; k++)
        old[k] = rows < LANES ? vload_masked(x + k * across, mask) : vload(x + k * across);
    UNROLLED
    for (int j = 0; j < order; j++) {
        Vec sum = vscale(factor_of(u[0][j]), old[0]);
        UNROLLED
        for (int k = 1; k < order; k++) sum = vadd_scaled(sum, factor_of(u[k][j]), old[k]);
        if (rows < LANES) vstore_masked(x + j * across, mask, sum);
        else vstore(x + j * across, sum);
    }
}

ALWAYS_INLINE void multiply(int order, Matrix X, Operand U)
{
    Square u;
    UNROLLED
    for (int k = 0; k < order * order; k++)
        u[k / order][k % order] = value_at(U, k / order, k % order);
    Index i = 0;
    if (X.row_stride == 1) {
        for (; i + LANES <= X.rows; i += LANES)
            multiply_lanes(order, u, X.data + i, X.col_stride, LANES);
        if (i < X.rows) multiply_lanes(order, u, X.data + i, X.col_stride, X.rows - i);
    } else {
        for (; i < X.rows; i++) multiply_row(order, u, &at(X, i, 0), X.col_stride);
    }
}

void multiply_short(const Matrix *X, const Operand *U)
{
    if (IS_COMPLEX || U->rows == 2) multiply(2, *X, *U);
    else if (U->rows == 3) multiply(3, *X, *U);
    else multiply(4, *X, *U);
}
