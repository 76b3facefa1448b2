/* A batch of general products. */
#include "blas/level3/batch.h"

#include "blas/blas.h"
#include "core/batch.h"

static void multiply_members(const void *context, Range members)
{
    const ProductBatch *batch = context;
    const MatrixProduct *p = &batch->first;
    Index m = p->c.rows, n = p->c.cols, k = p->a.cols, largest = max(max(m, n), k);
    /* The tiles would have to copy an A that lies by rows. */
    Index tiny = p->a.row_stride == 1 ? PICK(3, 2, 2, 2) : PICK(6, 6, 4, 4);
    if (k == 0 || p->alpha == 0 || largest > tuned(32, 12)) {
        for (Index i = members.from; i < members.to; i++) {
            MatrixProduct product = product_in_batch(batch, i);
            form_product(&product);
        }
    } else if (largest <= tiny) {
        kernel(multiply_across)(batch, members);
    } else {
        kernel(multiply_each)(batch, members);
    }
}

void form_products(const ProductBatch *batch, Index count)
{
    ProductBatch oriented = *batch;
    MatrixProduct *p = &oriented.first;
    if (p->c.rows == 0 || p->c.cols == 0) return;
    if (p->c.row_stride != 1) {
        p->a = transposed(batch->first.b), oriented.a_stride = batch->b_stride;
        p->b = transposed(batch->first.a), oriented.b_stride = batch->a_stride;
        p->c = transposed(p->c);
    }
    double nanoseconds = 3 + level3_nanoseconds(p->c.rows, p->c.cols, p->a.cols + 16);
    for_members(count, nanoseconds, multiply_members, &oriented);
}
