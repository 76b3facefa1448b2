/* Updates of rank 1 and 2. */
#include "blas/level2/orientation.h"

/* A += the sum of alpha[k] u[k] v[k]^T, for k < rank. */
typedef struct {
    Shaped A;
    int rank;
    Scalar alpha[2];
    Operand u[2], v[2];
    Index pieces;
} Update;

static void update_share(void *context, Index piece)
{
    const Update *p = context;
    Range cols = share_of(p->A.matrix.cols, 4, p->pieces, piece);
    for (Index i = 0, end; i < p->A.matrix.rows; i = end) {
        OPEN_SCRATCH(scratch);
        end = min(i + chunk_rows(), p->A.matrix.rows);
        Shaped A = shaped_block(&p->A, i, cols.from, end - i, cols.to - cols.from);
        OuterProducts products = {.rank = p->rank};
        for (int k = 0; k < p->rank; k++) {
            products.alpha[k] = p->alpha[k];
            products.u[k] = gathered(&scratch, row_range(p->u[k], i, end));
            products.v[k] = &element(p->v[k], cols.from);
            products.v_step[k] = p->v[k].row_stride;
            products.conjugate_v[k] = p->v[k].conjugate;
        }
        kernel(update_shaped)(&A, &products);
    }
}

NEVER_INLINE static void update_general(Update *p)
{
    bool flips = runs_along_rows(&p->A);
    p->A = shaped_transposed_if(flips, p->A);
    bool reverses = straighten(&p->A);
    for (int k = 0; k < p->rank; k++) {
        if (flips) SWAP(p->u[k], p->v[k]);
        if (reverses) p->u[k] = rows_reversed(p->u[k]), p->v[k] = rows_reversed(p->v[k]);
    }
    Index threads = threads_for(shaped_nanoseconds(&p->A));
    bool is_triangle = p->A.below == 0 || p->A.above == 0;
    p->pieces = threads > 1 && is_triangle ? 4 * threads : threads;
    if (threads == 1) update_share(p, 0);
    else parallel_for(threads, p->pieces, update_share, p);
}

/* A += alpha u v^T, and with rank 2 also beta s t^T. */
ALWAYS_INLINE void update(const Shaped *A, int rank, Scalar alpha, Operand u, Operand v,
                          Scalar beta, Operand s, Operand t)
{
    if (alpha == 0 || u.rows == 0 || v.rows == 0) return;
    if (is_small(A) && A->matrix.row_stride == 1 && !A->row_bend && u.row_stride == 1 &&
        s.row_stride == 1) {
        OuterProducts products = {rank,
                                  {alpha, beta},
                                  {u.data, s.data},
                                  {v.data, t.data},
                                  {v.row_stride, t.row_stride},
                                  {u.conjugate, s.conjugate},
                                  {v.conjugate, t.conjugate}};
        kernel(update_shaped)(A, &products);
    } else update_general(&(Update){*A, rank, {alpha, beta}, {u, s}, {v, t}, 0});
}

void shaped_ger(Scalar alpha, Operand x, Operand y, const Shaped *A)
{
    update(A, 1, alpha, x, y, 0, x, y);
}

static void clear_imaginary_diagonal(const Shaped *A)
{
    for (Index i = 0; IS_COMPLEX && i < A->matrix.rows; i++)
        ((Real *)shaped_address(A, i, i))[1] = 0;
}

void shaped_syr(Symmetry symmetry, Scalar alpha, Operand x, const Shaped *A)
{
    shaped_ger(alpha, x, conjugated_if(symmetry == HERMITIAN, x), A);
    if (symmetry == HERMITIAN && alpha != 0) clear_imaginary_diagonal(A);
}

void shaped_syr2(Symmetry symmetry, Scalar alpha, Operand x, Operand y, const Shaped *A)
{
    bool hermitian = symmetry == HERMITIAN;
    update(A, 2, alpha, x, conjugated_if(hermitian, y), conjugate_if(hermitian, alpha), y,
           conjugated_if(hermitian, x));
    if (hermitian && alpha != 0) clear_imaginary_diagonal(A);
}
