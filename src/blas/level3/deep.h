/* Products with few rows and columns and a great depth, such as V^H C in a tall QR. */
#pragma once

#include "blas/kernels/multiply.h"

static inline bool suits_inner_products(const Operand *A, const Operand *B)
{
    Index fewer = min(A->rows, B->cols), more = max(A->rows, B->cols);
    return A->col_stride == 1 && B->row_stride == 1 && fewer <= tuned(16, 5) &&
           A->cols >= tuned(64, 8) + 4 * more;
}

static inline bool is_deep(const Operand *A, const Operand *B)
{
    Index elements = A->rows * B->cols;
    return A->cols > 32 && elements > 0 && elements <= tuned(16384, 200) &&
           (A->cols >= tuned(4096, 48) || suits_inner_products(A, B));
}

void multiply_deep(const MatrixProduct *product) TYPED(multiply_deep);
