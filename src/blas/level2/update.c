/* Updates of rank 1 and 2. */
#include "blas/level2/orientation.h"
#include "blas/level2/short_lines.h"

typedef struct {
    Shaped A;
    OuterProducts products;
    Index pieces;
} Update;

static void update_share(void *context, Index piece)
{
    const Update *job = context;
    Index m = job->A.matrix.rows;
    Range cols = share_of(job->A.matrix.cols, 4, job->pieces, piece);
    for (Index i = 0, end; i < m; i = end) {
        OPEN_SCRATCH(scratch);
        end = min(i + chunk_rows(), m);
        Shaped A = shaped_block(&job->A, i, cols.from, end - i, cols.to - cols.from);
        OuterProducts p = job->products;
        for (int k = 0; k < p.rank; k++) {
            Operand u = operand(row_range(strided_view(p.u[k], m), i, end));
            p.u[k] = (Strided){(Scalar *)gathered(&scratch, u), 1};
            p.v[k].data += cols.from * p.v[k].step;
        }
        kernel(update_shaped)(&A, &p);
    }
}

NEVER_INLINE static void update_general(const Shaped *A, const OuterProducts *products)
{
    bool flips = runs_along_rows(A);
    Update job = {shaped_transposed_if(flips, *A), *products, 0};
    OuterProducts *p = &job.products;
    bool reverses = straighten(&job.A);
    for (int k = 0; k < p->rank; k++) {
        if (flips) {
            SWAP(p->u[k], p->v[k]);
            SWAP(p->conjugate_u[k], p->conjugate_v[k]);
        }
        if (reverses)
            p->u[k] = backwards(p->u[k], job.A.matrix.rows),
            p->v[k] = backwards(p->v[k], job.A.matrix.cols);
    }
    Index threads = threads_for(2 * shaped_nanoseconds(&job.A)); /* read and written */
    bool is_triangle = A->below == 0 || A->above == 0;
    job.pieces = threads > 1 && is_triangle ? 4 * threads : threads;
    if (threads == 1) update_share(&job, 0);
    else parallel_for(threads, job.pieces, update_share, &job);
}

void shaped_update(const Shaped *A, const OuterProducts *p, Symmetry symmetry)
{
    if (p->alpha[0] == 0 || A->matrix.rows == 0 || A->matrix.cols == 0) return;
    bool is_contiguous = A->matrix.row_stride == 1 && !A->row_bend && p->u[0].step == 1 &&
                         p->u[p->rank - 1].step == 1;
    Index m = A->matrix.rows, n = A->matrix.cols;
    bool is_short =
        m * n <= tuned(is_contiguous ? 15 : 100, 6) || (m == 1 && A->matrix.row_stride == 1);
    if (is_short && !A->row_bend) update_short_lines(A, p);
    else if (is_contiguous && is_small(A)) kernel(update_shaped)(A, p);
    else update_general(A, p);
    for (Index i = 0; IS_COMPLEX && symmetry == HERMITIAN && i < A->matrix.rows; i++)
        ((Real *)shaped_address(A, i, i))[1] = 0;
}
