/* Products of a general or symmetric matrix with a vector. */
#include "blas/kernels/vector.h"
#include "blas/level2/orientation.h"
#include "blas/level2/short_lines.h"

/* y += alpha A x and z += alpha A^T w, where an output that is not wanted has no data. */
typedef struct {
    Shaped A;
    Scalar alpha;
    Operand x, w;
    Matrix y, z;
    bool conjugates_transpose;
    Index pieces, round;
} Product;

ALWAYS_INLINE void sweep(const Shaped *A, Scalar alpha, Strided x, bool conjugate_x, Scalar *y,
                         const Scalar *w, Strided z, bool conjugates_transpose)
{
    bool conjugate = A->matrix.conjugate;
    Sweep v = {alpha,  x.data, w,           y,         z.data,
               x.step, z.step, conjugate_x, conjugate, conjugate != conjugates_transpose};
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
        sweep(&A, p->alpha, strided(x), x.conjugate, sum.data, w, strided(z),
              p->conjugates_transpose);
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

ALWAYS_INLINE void scale_output(Index n, Scalar beta, Strided y)
{
    if (beta == 0) kernel(clear_strided)(n, y.data, y.step);
    else if (im(beta) != 0) scale_strided(n, beta, y);
    else if (beta != 1) scale_strided_by_real(n, re(beta), y);
}

NEVER_INLINE static void multiply_general(Scalar alpha, const Shaped *A, Strided xs,
                                          bool conjugate_x, Strided ys)
{
    Operand x = conjugated_if(conjugate_x, strided_view(xs, A->matrix.cols));
    Matrix y = strided_view(ys, A->matrix.rows);
    bool flips = runs_along_rows(A);
    Product p = {.A = shaped_transposed_if(flips, *A), .alpha = alpha};
    if (straighten(&p.A)) x = rows_reversed(x), y = rows_reversed(y);
    if (flips) p.w = x, p.z = y;
    else p.x = x, p.y = y;
    p.pieces = min(threads_for(shaped_nanoseconds(&p.A)), ceil_div(y.rows, 16));
    if (p.pieces == 1) multiply_share(&p, 0);
    else parallel_for(p.pieces, p.pieces, multiply_share, &p);
}

void shaped_gemv(Scalar alpha, const Shaped *A, Strided x, bool conjugate_x, Scalar beta, Strided y)
{
    const Strided none = {NULL, 0};
    scale_output(A->matrix.rows, beta, y);
    if (alpha == 0 || A->matrix.rows == 0 || A->matrix.cols == 0) return;

    Index m = A->matrix.rows, n = A->matrix.cols, few = x.step == 1 && y.step == 1 ? 12 : 96;
    bool is_narrow = A->below + A->above < min(tuned(PICK(5, 4, 4, 3), 3), max(m, n));
    if (!conjugate_x && !is_packed(A) && (is_narrow || m * n <= tuned(few, 6))) {
        multiply_short_lines(alpha, A, x, y);
        return;
    }
    if (!runs_along_rows(A)) {
        if (is_small(A) && A->matrix.row_stride == 1 && y.step == 1) {
            sweep(A, alpha, x, conjugate_x, y.data, NULL, none, false);
            return;
        }
    } else {
        Shaped T = shaped_transposed(*A);
        if (is_small(&T) && T.matrix.row_stride == 1 && x.step == 1 && !conjugate_x) {
            sweep(&T, alpha, none, false, NULL, x.data, y, false);
            return;
        }
    }
    multiply_general(alpha, A, x, conjugate_x, y);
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

void shaped_symv(Symmetry symmetry, Scalar alpha, const Shaped *stored, Strided x, bool conjugate_x,
                 Scalar beta, Strided y)
{
    Index n = stored->matrix.rows;
    scale_output(n, beta, y);
    if (alpha == 0 || n == 0) return;

    bool is_short = has_rows_within(stored, PICK(5, 4, 4, 3)) ||
                    n <= tuned(x.step == 1 && y.step == 1 ? 6 : 12, 3);
    if (is_short && !conjugate_x) {
        multiply_short_mirrored(symmetry, alpha, stored, x, y);
        return;
    }

    bool flips = runs_along_rows(stored), hermitian = symmetry == HERMITIAN;
    Shaped A = shaped_conjugated_if(flips && hermitian, shaped_transposed_if(flips, *stored));
    if (straighten(&A)) x = backwards(x, n), y = backwards(y, n);
    if (A.below == 0) A.below = -1;
    else A.above = -1;

    if (is_small(&A) && x.step == 1 && !conjugate_x && y.step == 1) {
        sweep(&A, alpha, x, false, y.data, x.data, y, hermitian);
    } else {
        Operand input = conjugated_if(conjugate_x, strided_view(x, n));
        Matrix output = strided_view(y, n);
        multiply_symmetric(&(Product){A, alpha, input, input, output, output, hermitian, 0, 0});
    }

    const Scalar *diagonal = A.matrix.data;
    Index step = A.matrix.row_stride + A.matrix.col_stride;
    for (Index i = 0; i < n; i++, diagonal += step, step += A.col_bend) {
        Scalar term = mul(alpha, conjugate_if(conjugate_x, x.data[i * x.step]));
        y.data[i * y.step] += hermitian ? re(*diagonal) * term
                                        : mul(conjugate_if(A.matrix.conjugate, *diagonal), term);
    }
}
