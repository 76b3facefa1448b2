#pragma once

#include "blas/kernels/product_batch.h"

void form_products(const ProductBatch *batch, Index count) TYPED(form_products);
