/* Blocks of reflectors in the compact form of Schreiber and Van Loan, "A storage-efficient WY
 * representation for products of Householder transformations" (1989). */
#include "blas/blas.h"
#include "core/settings.h"
#include "lapack/qr/householder.h"

/* Turns the inner products of the reflectors, above T's diagonal, into T. */
static void factor_from_products(Operand tau, Matrix T)
{
    Index k = T.cols;
    if (k > tuned(16, 3)) {
        Index half = split_point(k);
        Quadrants t = split(T, half);
        factor_from_products(row_range(tau, 0, half), t.a11);
        factor_from_products(row_range(tau, half, k), t.a22);
        multiply_left(upper(t.a11), t.a12);
        trmm_right(-1, upper(t.a22), t.a12);
        return;
    }
    for (Index j = 0; j < k; j++) {
        Scalar weight = at(T, j, j) = value_at(tau, j, 0);
        for (Index i = 0; i < j; i++) {
            Scalar sum = 0;
            for (Index p = i; p < j; p++) sum += mul(at(T, i, p), at(T, p, j));
            at(T, i, j) = weight == 0 ? 0 : -mul(weight, sum);
        }
    }
}

void(form_block_factor)(Operand V, Operand tau, Matrix T)
{
    Index k = T.cols;
    /* The rows below the triangle go to a matrix product, unless they are very few. */
    Index few = (V.rows - k) * k * (k - 1) <= tuned(128, 8) ? V.rows : k;
    Operand below = block(V, few, 0, V.rows - few, k);
    if (below.rows) gemm_part(UPPER, 1, adjoint(below), below, 0, T);
    for (Index j = 1; j < k; j++)
        for (Index i = 0; i < j; i++) {
            Scalar sum = conjugate(value_at(V, j, i));
            for (Index p = j + 1; p < few; p++)
                sum += mul(conjugate(value_at(V, p, i)), value_at(V, p, j));
            at(T, i, j) = below.rows ? at(T, i, j) + sum : sum;
        }
    factor_from_products(tau, T);
}

void(join_block_factors)(Operand V, Index k, Matrix T)
{
    Index n = T.cols;
    Quadrants t = split(T, k);
    Operand below = block(V, n, 0, V.rows - n, n);
    copy(adjoint(block(V, k, 0, n - k, k)), t.a12);
    multiply_right(unit_lower(block(V, k, k, n - k, n - k)), t.a12);
    gemm(1, adjoint(column_range(below, 0, k)), column_range(below, k, n), 1, t.a12);
    multiply_left(upper(t.a11), t.a12);
    trmm_right(-1, upper(t.a22), t.a12);
}

enum { FEW_REFLECTORS = 8 };

/* For so few elements that calls of level 3 would cost more than their arithmetic. */
static void reflect_block_by_elements(Operand V, Triangle T, Matrix C)
{
    Index k = V.cols;
    Scalar products[FEW_REFLECTORS];
    for (Index j = 0; j < C.cols; j++) {
        for (Index p = 0; p < k; p++) {
            Scalar sum = at(C, p, j);
            for (Index i = p + 1; i < C.rows; i++)
                sum += mul(conjugate(value_at(V, i, p)), at(C, i, j));
            products[p] = sum;
        }
        for (Index p = 0; p < k; p++) {
            Scalar sum = 0;
            for (Index q = T.is_upper ? p : 0; q < (T.is_upper ? k : p + 1); q++)
                sum += mul(value_at(T.matrix, p, q), products[q]);
            at(C, p, j) -= sum;
            for (Index i = p + 1; i < C.rows; i++) at(C, i, j) -= mul(value_at(V, i, p), sum);
        }
    }
}

/* A short V is filled out and multiplied by T first, which leaves two plain products with C. */
static void reflect_block_by_products(Operand V, Triangle T, Matrix C)
{
    OPEN_SCRATCH(scratch);
    Matrix Y = new_matrix(&scratch, V.rows, V.cols),
           W = lies_by_rows(C) ? transposed(new_matrix(&scratch, C.cols, V.cols))
                               : new_matrix(&scratch, V.cols, C.cols);
    copy_part(LOWER, V, Y);
    for (Index j = 0; j < V.cols; j++)
        for (Index i = 0; i <= j; i++) at(Y, i, j) = i == j;
    gemm(1, adjoint(Y), C, 0, W);
    multiply_right(T, Y);
    gemm(-1, Y, W, 1, C);
}

void(reflect_block_left)(char trans, Operand V, Operand T, Matrix C)
{
    Index k = T.cols;
    if (k == 0 || C.rows == 0 || C.cols == 0) return;
    if (k == 1) {
        reflect_left(conjugate_if(!is(trans, 'N'), value_at(T, 0, 0)), column(V, 0), C);
        return;
    }
    Triangle factor = triangle_op(is(trans, 'N') ? 'N' : 'C', upper(T)),
             V1 = unit_lower(block(V, 0, 0, k, k));
    if (k <= FEW_REFLECTORS && k * C.rows * C.cols <= tuned(IS_COMPLEX ? 128 : 256, 16)) {
        reflect_block_by_elements(block(V, 0, 0, C.rows, k), factor, C);
        return;
    }
    if (k <= 48 && C.rows <= min(2 * C.cols + 32, tuned(256, 12)) && C.cols <= 2048) {
        reflect_block_by_products(block(V, 0, 0, C.rows, k), factor, C);
        return;
    }
    Operand V2 = block(V, k, 0, C.rows - k, k);
    Index width = even_block(C.cols, tuned(max((4 << 20) / (k * (Index)sizeof(Scalar)), 1), 19), 1);
    OPEN_SCRATCH(scratch);
    Scalar *products = take(&scratch, Scalar, k * width);

    for (Index j = 0; j < C.cols; j += width) {
        Index cols = min(width, C.cols - j);
        Matrix W =
            lies_by_rows(C) ? view(products, k, cols, cols, 1) : column_major(products, k, cols, k);
        Matrix C1 = block(C, 0, j, k, W.cols), C2 = block(C, k, j, V2.rows, W.cols);
        copy(C1, W);
        multiply_left(triangle_op('C', V1), W);
        gemm(1, adjoint(V2), C2, 1, W);
        multiply_left(factor, W);
        gemm(-1, V2, W, 1, C2);
        multiply_left(V1, W);
        if (lies_by_rows(C)) C1 = transposed(C1), W = transposed(W);
        for (Index p = 0; p < W.cols; p++) axpy(-1, column(W, p), column(C1, p));
    }
}
