/* The unitary factor of the reduction to tridiagonal form. */
#include "blas/blas.h"
#include "core/threads.h"
#include "lapack/kernels/reflector_product.h"
#include "lapack/qr/qr.h"
#include "lapack/symmetric_eigen/reduction.h"

typedef struct {
    ReflectorProduct product;
    Matrix Q;
    Scalar *strips;
    Index strip_count;
    Progress written;
} Formation;

/* Strips go from right to left, and are written in that order: each overwrites reflectors that
 * only those to its right need. That order also frees the buffers in turn. */
static void form_piece(void *context, Index piece)
{
    Formation *f = context;
    Index n = f->Q.rows, to = n - piece * STRIP_WIDTH, from = max(to - STRIP_WIDTH, 0);
    Scalar *strip = f->strips + piece % f->strip_count * n * STRIP_WIDTH;
    kernel(form_strip)(&f->product, from, to, strip);
    await(&f->written, piece);
    copy(view(strip, n, to - from, STRIP_WIDTH, 1), column_range(f->Q, from, to));
    publish(&f->written, piece + 1);
}

void form_reduction_q(Matrix V, const Scalar *tau, Matrix Q)
{
    Index n = V.rows, threads = threads_for(level3_nanoseconds(n, n, n) / 16);
    for (Index k = 0; k < n - 1; k++) {
        for (Index i = k - k % LARGEST_BATCH + 1; i <= k; i++) at(V, i, k) = 0;
        at(V, k + 1, k) = 1;
    }
    OPEN_SCRATCH(scratch);
    Scalar *couplings = take(&scratch, Scalar, (n + LARGEST_BATCH) * LARGEST_BATCH);
    Scalar *strips = take(&scratch, Scalar, threads * n * STRIP_WIDTH);
    Formation formation = {{operand(V), tau, couplings}, Q, strips, threads, 0};
    kernel(couple_reflectors)(&formation.product);
    parallel_for(threads, ceil_div(n, STRIP_WIDTH), form_piece, &formation);
}

void form_triangle_q(char uplo, Matrix A, const Scalar *tau)
{
    OPEN_SCRATCH(scratch);
    if (is(uplo, 'U') && A.rows > 1) {
        Matrix backwards = new_vector(&scratch, A.rows - 1);
        copy(rows_reversed(vector(tau, A.rows - 1)), backwards);
        A = reversed(A), tau = backwards.data;
    }
    form_reduction_q(A, tau, A);
}

void multiply_triangle_q(char side, char uplo, char trans, Operand A, const Scalar *tau, Matrix C)
{
    Index n = A.rows;
    if (n <= 1 || C.rows == 0 || C.cols == 0) return;
    Operand factors = vector(tau, n - 1);
    C = transposed_if(is(side, 'R'), C);
    if (is(uplo, 'U')) A = reversed(A), factors = rows_reversed(factors), C = rows_reversed(C);
    Operand V = block(A, 1, 0, n - 1, n - 1);
    if (is(side, 'L')) multiply_q_left(trans, V, factors, row_range(C, 1, n));
    else multiply_q_right(trans, V, factors, transposed(row_range(C, 1, n)));
}
