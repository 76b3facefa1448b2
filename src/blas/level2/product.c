/* Products of a general or symmetric matrix with a vector. */
#include "blas/level2/orientation.h"

/* y += alpha A x and z += alpha A^T w, where an output that is not wanted has no data. */
typedef struct {
    Shaped A;
    Scalar alpha;
    Operand x, w;
    Matrix y, z;
    bool conjugates_transpose;
    Index pieces, round;
} Product;

ALWAYS_INLINE void sweep(const Shaped *A, Scalar alpha, Operand x, Scalar *y, const Scalar *w,
                         Matrix z, bool conjugates_transpose)
{
    bool conjugate = A->matrix.conjugate;
    Sweep v = {
        alpha,        x.data,       w,           y,         z.data,
        x.row_stride, z.row_stride, x.conjugate, conjugate, conjugate != conjugates_transpose};
    kernel(sweep_shaped)(A, &v);
}

static void multiply_block(const Product *p, Range rows, Range cols)
{
    Operand x = p->y.data ? row_range(p->x, cols.from, cols.to) : p->x;
    Matrix z = p->z.data ? row_range(p->z, cols.from, cols.to) : p->z;
    for (Index i = rows.from, end; i < rows.to; i = end) {
        OPEN_SCRATCH(scratch);
        end = min(i + chunk_rows(), rows.to);
        Shaped A = shaped_block(&p->A, i, cols.from, end - i, cols.to - cols.from);
        const Scalar *w = z.data ? gathered(&scratch, row_range(p->w, i, end)) : NULL;
        Matrix y = p->y.data ? row_range(p->y, i, end) : p->y;

        /* z may be the same vector as y, so a strided y gets a sum added, and is not copied back. */
        Matrix sum = y.data && y.row_stride != 1 ? new_vector(&scratch, y.rows) : y;
        if (sum.data != y.data) fill(0, sum);
        sweep(&A, p->alpha, x, sum.data, w, z, p->conjugates_transpose);
        if (sum.data != y.data) axpy(1, sum, y);
    }
}

/* Each thread has its own elements of the output. */
static void multiply_share(void *context, Index piece)
{
    const Product *p = context;
    Range rows = {0, p->A.matrix.rows}, cols = {0, p->A.matrix.cols};
    if (p->y.data) rows = share_of(rows.to, 16, p->pieces, piece);
    else cols = share_of(cols.to, 8, p->pieces, piece);
    multiply_block(p, rows, cols);
}

ALWAYS_INLINE void scale_output(Scalar beta, Matrix y)
{
    if (beta == 0) fill(0, y);
    else if (im(beta) != 0) scale(beta, y);
    else if (beta != 1) scale_by_real(re(beta), y);
}

NEVER_INLINE static void multiply_general(Scalar alpha, const Shaped *A, Operand x, Matrix y)
{
    bool flips = runs_along_rows(A);
    Product p = {.A = shaped_transposed_if(flips, *A), .alpha = alpha};
    if (straighten(&p.A)) x = rows_reversed(x), y = rows_reversed(y);
    if (flips) p.w = x, p.z = y;
    else p.x = x, p.y = y;
    p.pieces = min(threads_for(shaped_nanoseconds(&p.A)), ceil_div(y.rows, 16));
    if (p.pieces == 1) multiply_share(&p, 0);
    else parallel_for(p.pieces, p.pieces, multiply_share, &p);
}

void shaped_gemv(Scalar alpha, const Shaped *A, Operand x, Scalar beta, Matrix y)
{
    scale_output(beta, y);
    if (alpha == 0 || x.rows == 0 || y.rows == 0) return;

    if (!runs_along_rows(A)) {
        if (is_small(A) && A->matrix.row_stride == 1 && y.row_stride == 1) {
            sweep(A, alpha, x, y.data, NULL, (Matrix){0}, false);
            return;
        }
    } else {
        Shaped T = shaped_transposed_if(true, *A);
        if (is_small(&T) && T.matrix.row_stride == 1 && x.row_stride == 1 && !x.conjugate) {
            sweep(&T, alpha, (Operand){0}, NULL, x.data, y, false);
            return;
        }
    }
    multiply_general(alpha, A, x, y);
}

/* The triangle is cut into blocks, and block (I, J) changes parts I and J of y. The blocks with the
 * same I xor J share no part, so they make one round that threads can share. */
static void multiply_in_round(void *context, Index piece)
{
    const Product *p = context;
    Index other = piece ^ p->round, n = p->y.rows;
    if (p->A.below < 0 ? other < piece : other > piece) return;
    multiply_block(p, share_of(n, 16, p->pieces, piece), share_of(n, 16, p->pieces, other));
}

NEVER_INLINE static void multiply_symmetric(Product *p)
{
    Index n = p->y.rows;
    if (n < tuned(PICK(1024, 768, 768, 512), 40) || p->A.below + p->A.above < n / 2) {
        multiply_block(p, (Range){0, n}, (Range){0, n});
        return;
    }
    for (p->pieces = 4; n / p->pieces > 1024;) p->pieces *= 2;
    Index threads = threads_for(shaped_nanoseconds(&p->A) / (double)p->pieces);
    for (p->round = 0; p->round < p->pieces; p->round++)
        parallel_for(threads, p->pieces, multiply_in_round, p);
}

void shaped_symv(Symmetry symmetry, Scalar alpha, const Shaped *stored, Operand x, Scalar beta,
                 Matrix y)
{
    scale_output(beta, y);
    if (alpha == 0 || y.rows == 0) return;

    bool flips = runs_along_rows(stored), hermitian = symmetry == HERMITIAN;
    Shaped A = shaped_conjugated_if(flips && hermitian, shaped_transposed_if(flips, *stored));
    if (straighten(&A)) x = rows_reversed(x), y = rows_reversed(y);
    if (A.below == 0) A.below = -1;
    else A.above = -1;

    if (is_small(&A) && x.row_stride == 1 && !x.conjugate && y.row_stride == 1)
        sweep(&A, alpha, x, y.data, x.data, y, hermitian);
    else multiply_symmetric(&(Product){A, alpha, x, x, y, y, hermitian, 0, 0});

    const Scalar *diagonal = A.matrix.data;
    Index step = A.matrix.row_stride + A.matrix.col_stride;
    for (Index i = 0; i < y.rows; i++, diagonal += step, step += A.col_bend) {
        Scalar term = mul(alpha, value_at(x, i, 0));
        element(y, i) += hermitian ? re(*diagonal) * term
                                   : mul(conjugate_if(A.matrix.conjugate, *diagonal), term);
    }
}
