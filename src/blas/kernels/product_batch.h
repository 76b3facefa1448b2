#pragma once

#include "blas/kernels/product.h"
#include "core/dispatch.h"
#include "core/threads.h"

typedef struct {
    MatrixProduct first;
    Index a_stride, b_stride, c_stride;
} ProductBatch;

static inline MatrixProduct product_in_batch(const ProductBatch *batch, Index i)
{
    MatrixProduct p = batch->first;
    p.a.data += i * batch->a_stride, p.b.data += i * batch->b_stride;
    p.c.data += i * batch->c_stride;
    return p;
}

/* For small products, one after another; and for tiny ones, one in each lane. C's columns are
 * contiguous, no dimension is 0, and alpha is not. */
void multiply_each(const ProductBatch *batch, Range members) KERNEL(multiply_each);
void multiply_across(const ProductBatch *batch, Range members) KERNEL(multiply_across);
