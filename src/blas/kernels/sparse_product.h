/* y = alpha A x + beta y in the rows from `first`, which begins a window, up to `last`. */
#pragma once

#include "blas/sparse/forms.h"
#include "core/dispatch.h"

typedef struct {
    Scalar alpha, beta;
    const Scalar *x;
    Scalar *y;
} SparseProduct;

void tabled_product(const Tabled *A, const SparseProduct *product, Index first, Index last)
    KERNEL(tabled_product);
void plain_product(const Plain *A, const SparseProduct *product, Index first, Index last)
    KERNEL(plain_product);
