/* Successive band reduction: Bischof, Lang and Sun, "A framework for symmetric band reduction"
 * (2000). */
#include "lapack/symmetric_eigen/two_stage.h"

#include "blas/blas.h"
#include "core/threads.h"
#include "lapack/kernels/two_stage.h"
#include "lapack/qr/householder.h"
#include "lapack/qr/qr.h"
#include "lapack/symmetric_eigen/triangle_shares.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    BandPass pass;
    Index b, shares, threads;
    Scalar *products; /* each share has an X of its own */
} SharedPass;

static Index shares_for(Index order) { return share_count(order, tuned(96, 16)); }

static Index first_column(const SharedPass *s, Index share)
{
    Index m = s->pass.a.rows;
    return m - columns_in_shares(m / s->b, s->shares - share, s->shares) * s->b;
}

static void pass_over_share(const SharedPass *s, Index share)
{
    Index m = s->pass.a.rows, from = first_column(s, share), to = first_column(s, share + 1);
    Scalar *x = s->products + share * m * s->b;
    memset(x + from * s->b, 0, (size_t)((m - from) * s->b) * sizeof(Scalar));
    if (from < to) kernel(pass_over_columns)(&s->pass, from, to, x);
}

/* A thread that keeps to the same columns from pass to pass finds them in its cache. */
static void pass_over_shares(void *context, Index piece)
{
    const SharedPass *s = context;
    Range own = share_of(s->shares, 1, s->threads, piece);
    for (Index share = own.from; share < own.to; share++) pass_over_share(s, share);
}

/* Makes the pending update of A, and then X := A U. The products lie where X does. */
static void update_and_multiply(Matrix A, Operand pending, Matrix U, Matrix X)
{
    Index m = A.rows, b = U.cols;
    Index shares = shares_for(m),
          threads = min(shares, threads_for(level3_nanoseconds(m, m, 2 * b)));
    SharedPass s = {{A, pending, U.data}, b, shares, threads, X.data};
    parallel_for(threads, threads, pass_over_shares, &s);
    for (Index share = 1; share < s.shares; share++) {
        Index from = first_column(&s, share) * b, count = m * b - from;
        axpy(1, vector(X.data + share * m * b + from, count), vector(X.data + from, count));
    }
}

/* Leaves R in the panel's top, with Q = I - V U^H. A panel narrower than V gets zeros for the rest. */
static void factor_panel(Matrix panel, Matrix V, Matrix U)
{
    OPEN_SCRATCH(scratch);
    Index b = V.cols, width = panel.cols;
    Matrix tau = new_vector(&scratch, width), T = new_matrix(&scratch, b, b);
    Matrix reflectors = column_range(V, 0, width);
    copy(panel, reflectors);
    qr(reflectors, tau);
    fill(0, T);
    form_block_factor(reflectors, tau, block(T, 0, 0, width, width));
    for (Index j = 0; j < width; j++)
        for (Index i = 0; i < b; i++) {
            at(panel, i, j) = i <= j ? at(V, i, j) : 0;
            if (i <= j) at(V, i, j) = i == j;
        }
    fill(0, column_range(V, width, b));
    gemm(1, V, T, 0, U);
}

Index reduce_to_band(Matrix A)
{
    /* The first panel is the narrow one, so that every trailing order m is a multiple of b. */
    Index n = A.rows, b = kernel(band_width)(), largest = (n - 1) / b * b;
    if (largest <= 0) return b;
    OPEN_SCRATCH(scratch);
    Matrix reflectors = new_matrix(&scratch, largest, b), M = new_matrix(&scratch, b, b);
    Matrix updates = new_matrix(&scratch, largest, 2 * b);
    if (A.row_stride < 0) updates = rows_reversed(updates);
    Scalar *u = take(&scratch, Scalar, largest * b);
    Scalar *x = take(&scratch, Scalar, largest * b * shares_for(largest));

    Operand pending = operand(block(updates, 0, 0, 0, 0));
    for (Index j = 0, m = largest; m > 0; j = n - m, m -= b) {
        Matrix V = row_range(reflectors, 0, m), U = view(u, m, b, b, 1), X = view(x, m, b, b, 1);
        Matrix rest = trailing(A, n - m, n - m), VW = trailing(updates, largest - m, 0);
        factor_panel(block(A, n - m, j, m, n - m - j), V, U);
        update_and_multiply(rest, pending, U, X);

        /* Q^H A Q = A - V W^H - W V^H for W = X - V (U^H X) / 2. Only the next panel needs it now. */
        gemm(1, adjoint(U), X, 0, M);
        gemm((Real)-0.5, V, M, 1, X);
        copy(V, column_range(VW, 0, b));
        copy(X, column_range(VW, b, 2 * b));
        kernel(pass_over_columns)(&(BandPass){rest, operand(VW), NULL}, 0, b, NULL);
        pending = operand(trailing(VW, b, 0));
    }
    return b;
}

void tridiagonalize_in_two_stages(Matrix A, Real *d, Real *e)
{
    /* The reversed transpose is a lower triangle too, of a matrix with the same eigenvalues. */
    if (labs(A.row_stride) != 1) A = reversed(transposed(A));
    Index width = reduce_to_band(A);
    tridiagonalize_narrow_band(operand(A), width, d, e);
}
