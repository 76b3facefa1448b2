/* Reflectors that merge a pentagon into a triangle, as in the tile algorithms of Buttari, Langou,
 * Kurzak and Dongarra (Parallel Computing 35, 2009). */
#include "blas/blas.h"
#include "core/settings.h"
#include "lapack/qr/compact.h"
#include "lapack/qr/householder.h"

/* The shape of some columns of a pentagon, which are a pentagon again. */
typedef struct {
    Index rows, l;
} Outline;

static Outline outline_of(Index rows, Index l, Index from, Index to)
{
    Index height = min(rows - l + to, rows);
    return (Outline){height, height - min(rows - l + from, rows)};
}

/*  [    rectangle    ]
 *  [ triangle  flank ] */
typedef struct {
    Operand rectangle;
    Triangle triangle;
    Operand flank;
} Pentagon;

static Pentagon cut_pentagon(Operand V, Index l)
{
    Index top = V.rows - l;
    return (Pentagon){row_range(V, 0, top), upper(block(V, top, 0, l, l)), trailing(V, top, l)};
}

/* W := V^H B */
static void project(Operand V, Index l, Operand B, Matrix W)
{
    Pentagon p = cut_pentagon(V, l);
    Operand bottom = trailing(B, V.rows - l, 0);
    if (l > 0) {
        copy(bottom, row_range(W, 0, l));
        multiply_left(triangle_op('C', p.triangle), row_range(W, 0, l));
        gemm(1, adjoint(p.flank), bottom, 0, trailing(W, l, 0));
    }
    gemm(1, adjoint(p.rectangle), row_range(B, 0, V.rows - l), l > 0, W);
}

/* B += sign A */
static void add_signed(Real sign, Matrix A, Matrix B)
{
    for (Index j = 0; j < A.cols; j++)
        for (Index i = 0; i < A.rows; i++) at(B, i, j) += sign * at(A, i, j);
}

/* B -= V W, which spoils W. */
static void subtract_product(Operand V, Index l, Matrix W, Matrix B)
{
    Pentagon p = cut_pentagon(V, l);
    Matrix bottom = trailing(B, V.rows - l, 0);
    gemm(-1, p.rectangle, W, 1, row_range(B, 0, V.rows - l));
    if (l == 0) return;
    gemm(-1, p.flank, trailing(W, l, 0), 1, bottom);
    multiply_left(p.triangle, row_range(W, 0, l));
    add_signed(-1, row_range(W, 0, l), bottom);
}

void reflect_pentagon(CompactQ Q, Index l, Matrix A, Matrix B)
{
    if (A.rows == 0 || A.cols == 0) return;
    Index width = even_block(A.cols, tuned(1024, 11), 1);
    OPEN_SCRATCH(scratch);
    Matrix products = new_matrix(&scratch, A.rows, width);
    for (Index j = 0; j < A.cols; j += width) {
        Index end = min(j + width, A.cols);
        Matrix W = column_range(products, 0, end - j);
        project(Q.V, l, operand(column_range(B, j, end)), W);
        add_signed(1, column_range(A, j, end), W);
        multiply_left(triangle_op(Q.is_adjoint ? 'C' : 'N', upper(Q.T)), W);
        add_signed(-1, W, column_range(A, j, end));
        subtract_product(Q.V, l, W, column_range(B, j, end));
    }
}

void multiply_pentagon_q(CompactQ Q, Index l, Matrix A, Matrix B)
{
    Index blocks = ceil_div(Q.T.cols, Q.T.rows);
    for (Index step = 0; step < blocks; step++) {
        Index j = factor_in_turn(Q, step, blocks) * Q.T.rows, end = min(j + Q.T.rows, Q.T.cols);
        Outline v = outline_of(B.rows, l, j, end);
        CompactQ part = {block(Q.V, 0, j, v.rows, end - j), factor_at(Q.T, j), Q.is_adjoint};
        reflect_pentagon(part, v.l, row_range(A, j, end), row_range(B, 0, v.rows));
    }
}

static void factor_by_columns(Matrix A, Matrix B, Index l, Matrix T)
{
    for (Index j = 0; j < A.cols; j++) {
        Matrix v = block(B, 0, j, outline_of(B.rows, l, j, j + 1).rows, 1);
        Scalar tau = at(T, j, j) = make_reflector(&at(A, j, j), v);
        reflect_apart(conjugate(tau), operand(v), row_range(row_vector(A, j), j + 1, A.cols),
                      block(B, 0, j + 1, v.rows, A.cols - j - 1));
        for (Index i = 0; i < j; i++) {
            Matrix earlier = block(B, 0, i, outline_of(B.rows, l, i, i + 1).rows, 1);
            at(T, i, j) = -mul(tau, dot(conjugated(earlier), row_range(v, 0, earlier.rows)));
        }
        if (j > 0) trmv(upper(block(T, 0, 0, j, j)), block(T, 0, j, j, 1));
    }
}

/* The kernels want unbroken columns, so a leaf that lies by rows is factored in a copy. */
static void factor_leaf(Matrix A, Matrix B, Index l, Matrix T)
{
    if (B.row_stride == 1) {
        factor_by_columns(A, B, l, T);
        return;
    }
    OPEN_SCRATCH(scratch);
    Matrix panel = new_matrix(&scratch, B.rows, B.cols);
    Index top = B.rows - l;
    copy(row_range(B, 0, top), row_range(panel, 0, top));
    copy_part(UPPER, trailing(B, top, 0), trailing(panel, top, 0));
    factor_by_columns(A, panel, l, T);
    copy(row_range(panel, 0, top), row_range(B, 0, top));
    copy_part(UPPER, trailing(panel, top, 0), trailing(B, top, 0));
}

static void factor_block(Matrix A, Matrix B, Index l, Matrix T);

/* Factors the columns from j that T stands for, and updates those after them. */
static void eliminate_columns(Matrix A, Matrix B, Index l, Index j, Matrix T)
{
    Index end = j + T.cols;
    Outline v = outline_of(B.rows, l, j, end);
    Matrix V = block(B, 0, j, v.rows, T.cols);
    factor_block(block(A, j, j, T.cols, T.cols), V, v.l, T);
    reflect_pentagon((CompactQ){operand(V), operand(T), true}, v.l,
                     block(A, j, end, T.cols, A.cols - end),
                     block(B, 0, end, v.rows, A.cols - end));
}

/* By halves, as in Elmroth and Gustavson (IBM J. Res. Dev. 44, 2000). */
static void factor_block(Matrix A, Matrix B, Index l, Matrix T)
{
    if (A.cols <= tuned(8, 2)) {
        factor_leaf(A, B, l, T);
        return;
    }
    Index k = split_point(A.cols);
    Quadrants t = split(T, k);
    eliminate_columns(A, B, l, 0, t.a11);
    eliminate_columns(A, B, l, k, t.a22);

    Outline first = outline_of(B.rows, l, 0, k);
    Operand V = operand(row_range(B, 0, first.rows));
    project(column_range(V, 0, k), first.l, trailing(V, 0, k), t.a12);
    multiply_left(upper(t.a11), t.a12);
    trmm_right(-1, upper(t.a22), t.a12);
}

void pentagon_qr(Matrix A, Matrix B, Index l, Matrix T)
{
    for (Index j = 0; j < A.cols; j += T.rows) eliminate_columns(A, B, l, j, factor_at(T, j));
}
