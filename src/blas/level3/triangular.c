/* Solves and products with a triangle. Views reduce all sixteen cases to an upper triangle on the
 * right, which is halved until the kernel can take it. */
#include "blas/kernels/triangular.h"

#include "blas/blas.h"
#include "blas/kernels/multiply.h"
#include "core/threads.h"

static void apply_upper(bool solves, Scalar alpha, Triangle U, Matrix B)
{
    Index n = B.cols;
    if (n <= tuned(IS_COMPLEX ? 96 : TRIANGULAR_LEAF_LIMIT, 11)) {
        kernel(apply_triangle)(solves, alpha, &U, &B);
        return;
    }

    Index k = split_point(n);
    Triangle U11 = {block(U.matrix, 0, 0, k, k), true, U.is_unit};
    Triangle U22 = {trailing(U.matrix, k, k), true, U.is_unit};
    Operand U12 = block(U.matrix, 0, k, k, n - k);
    Matrix B1 = column_range(B, 0, k), B2 = column_range(B, k, n);
    if (solves) {
        apply_upper(solves, alpha, U11, B1);
        gemm_uniform(WHOLE, -1, B1, U12, alpha, B2);
        apply_upper(solves, 1, U22, B2);
    } else {
        apply_upper(solves, alpha, U22, B2);
        gemm_uniform(WHOLE, alpha, B1, U12, 1, B2);
        apply_upper(solves, alpha, U11, B1);
    }
}

typedef struct {
    bool solves;
    Scalar alpha;
    Triangle u;
    Matrix b;
    Index pieces;
} Application;

static void apply_to_piece(void *context, Index piece)
{
    const Application *a = context;
    Range rows = share_of(a->b.rows, ROW_GRAIN, a->pieces, piece);
    apply_upper(a->solves, a->alpha, a->u, row_range(a->b, rows.from, rows.to));
}

static void apply_right(bool solves, Scalar alpha, Triangle T, Matrix B)
{
    if (B.rows == 0 || B.cols == 0) return;
    if (alpha == 0) {
        fill(0, B);
        return;
    }
    if (!T.is_upper) T = (Triangle){reversed(T.matrix), true, T.is_unit}, B = columns_reversed(B);

    /* With too few rows to share out, the products inside find their own threads. */
    Index threads = threads_for(level3_nanoseconds(B.rows, B.cols, B.cols / 2 + 16));
    if (B.rows < threads * ROW_GRAIN * tuned(3, 1)) threads = 1;
    Application application = {solves, alpha, T, B, threads};
    parallel_for(threads, threads, apply_to_piece, &application);
}

/* A row or two would leave most lanes empty, so they go through level 2. */
static void apply_right_by_shape(bool solves, Scalar alpha, Triangle T, Matrix B)
{
    if (B.rows > (B.cols < 32 ? 1 : 2) || alpha == 0) {
        apply_right(solves, alpha, T, B);
        return;
    }
    scale_part(WHOLE, alpha, B);
    for (Index i = 0; i < B.rows; i++)
        (solves ? trsv : trmv)(triangle_op('T', T), row_vector(B, i));
}

void trsm_right(Scalar alpha, Triangle T, Matrix B) { apply_right_by_shape(true, alpha, T, B); }
void trmm_right(Scalar alpha, Triangle T, Matrix B) { apply_right_by_shape(false, alpha, T, B); }

void solve_left_uniform(Triangle T, Matrix B)
{
    apply_right(true, 1, triangle_op('T', T), transposed(B));
}
