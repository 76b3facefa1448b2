#include "blas/kernels/across.h"
#include "blas/kernels/product_batch.h"

void multiply_across(const ProductBatch *batch, Range members)
{
    const MatrixProduct *p = &batch->first;
    const Index m = p->c.rows, n = p->c.cols, k = p->a.cols;
    const Across alpha = across_splat(p->alpha), beta = across_splat(p->beta);
    const bool reads_c = p->beta != 0;
    OPEN_SCRATCH(scratch);
    const Group A = new_group(&scratch, (Batch){writable(p->a), batch->a_stride}, WHOLE);
    const Group B = new_group(&scratch, (Batch){writable(p->b), batch->b_stride}, WHOLE);
    const Group C = new_group(&scratch, (Batch){p->c, batch->c_stride}, WHOLE);
    FOR_GROUPS (members) {
        load_group(&A, members);
        load_group(&B, members);
        if (reads_c) load_group(&C, members);
        if (p->a.conjugate) conjugate_across(A.data, m * k);
        if (p->b.conjugate) conjugate_across(B.data, k * n);
        for (Index j = 0; j < n; j++)
            for (Index i = 0; i < m; i++) {
                Across sum = across_mul(A.data[i], B.data[j * k]), *c = &C.data[i + j * m];
                for (Index l = 1; l < k; l++)
                    sum = across_fma(A.data[i + l * m], B.data[l + j * k], sum);
                sum = across_mul(alpha, sum);
                *c = reads_c ? across_fma(beta, *c, sum) : sum;
            }
        store_group(&C, members, lanes_in_use(members));
    }
}
