/* Panels after Dongarra, Sorensen and Hammarling, "Block reduction of matrices to condensed forms
 * for eigenvalue computations", 1989, until the rest fits in cache. */
#include "lapack/svd/reduction.h"

#include "blas/blas.h"
#include "core/threads.h"
#include "lapack/qr/householder.h"
#include "lapack/qr/qr.h"

#include <string.h>

enum { MOST_SHARES = 8 };

/* y := weight (A^T conj(v) - y), then row -= y, and then the product of A and conj(row) without its
 * first element. Both products are taken of a few columns at a time, so A leaves memory once. */
typedef struct {
    Matrix A, v, y, row;
    Matrix products; /* a column for each share of A */
    Scalar weight;
    bool backwards; /* the cache still holds the end of the pass before */
} Pass;

static void pass_over_share(void *context, Index piece)
{
    const Pass *p = context;
    Range share = share_of(p->A.cols, 4, p->products.cols, piece);
    Index width = round_up(tuned(96 << 10, 1) / (p->A.rows * (Index)sizeof(Scalar)) + 1, 8);
    if (p->A.row_stride != 1) width = max(width, tuned(64, 8));
    Index groups = ceil_div(share.to - share.from, width);
    Matrix product = column(p->products, piece);
    fill(0, product);
    for (Index g = 0; g < groups; g++) {
        Index from = share.from + (p->backwards ? groups - 1 - g : g) * width;
        Index to = min(from + width, share.to);
        gemv(p->weight, transposed(column_range(p->A, from, to)), conjugated(p->v), -p->weight,
             row_range(p->y, from, to));
        for (Index j = from; j < to; j++) element(p->row, j) -= element(p->y, j);
        from = max(from, 1);
        gemv(1, column_range(p->A, from, to), conjugated(row_range(p->row, from, to)), 1, product);
    }
}

/* z := alpha (L1 R1^T + L2 R2^T) conj(u) + beta z */
static void add_pending(Scalar alpha, Matrix L1, Matrix R1, Matrix L2, Matrix R2, Matrix u,
                        Scalar beta, Matrix z, Matrix spare)
{
    if (beta == 0) fill(0, z);
    for (int term = 0; term < 2; term++) {
        Matrix L = term ? L2 : L1, R = term ? R2 : R1, inner = row_range(spare, 0, L.cols);
        if (L.cols == 0) continue;
        gemv(1, transposed(R), conjugated(u), 0, inner);
        gemv(alpha, L, inner, 1, z);
    }
}

void bidiagonalize_panel(const Bidiagonalization *b, Matrix X, Matrix Y, bool is_in_range)
{
    Matrix A = b->A;
    Index m = A.rows, n = A.cols;
    OPEN_SCRATCH(scratch);
    Matrix W = new_matrix(&scratch, n, X.cols), spare = new_vector(&scratch, X.cols);
    Matrix products = new_matrix(&scratch, m, MOST_SHARES);
    for (Index k = 0; k < X.cols; k++) {
        Index rows = m - k, cols = n - k - 1;
        Matrix V = block(A, k, 0, rows, k), Xk = block(X, k, 0, rows, k),
               v = block(A, k, k, rows, 1);
        if (k > 0) {
            gemv(-1, V, row_range(row_vector(Y, k), 0, k), 1, v);
            gemv(-1, Xk, row_range(row_vector(W, k), 0, k), 1, v);
        }
        Scalar tau = b->left_weights[k] = annihilate(v);
        b->d[k] = re(element(v, 0)), b->right_weights[k] = 0;
        if (cols == 0) break;
        element(v, 0) = 1;

        Matrix Yk = block(Y, k + 1, 0, cols, k), Wk = block(W, k + 1, 0, cols, k);
        Matrix y = block(Y, k + 1, k, cols, 1), w = block(W, k + 1, k, cols, 1);
        Matrix rest = trailing(A, k, k + 1);
        copy(row_vector(rest, 0), w);
        if (k > 0) {
            gemv(-1, Yk, row_vector(V, 0), 1, w);
            gemv(-1, Wk, row_vector(Xk, 0), 1, w);
        }
        add_pending(1, Yk, V, Wk, Xk, v, 0, y, spare);
        Index shares = clamp(rows * cols / tuned(1 << 16, 64), 1, MOST_SHARES);
        if (shares > 1)
            shares = shares < MOST_SHARES || rows * cols < tuned(1 << 22, 1024) ? 2 : MOST_SHARES;
        Pass pass = {rest, v, y, w, block(products, 0, 0, rows, shares), conjugate(tau), k % 2};
        parallel_for(threads_for((double)(rows * cols) / 4), shares, pass_over_share, &pass);

        Scalar head = element(w, 0);
        tau = b->right_weights[k] = annihilate(w);
        Real beta = b->e[k] = re(element(w, 0));
        element(w, 0) = 1;
        copy(w, row_vector(rest, 0));

        Matrix x = block(X, k + 1, k, rows - 1, 1);
        if (is_in_range && tau != 0 && fabs(beta) > sqrt(SAFE_MIN) / ULP) {
            copy(block(rest, 1, 0, rows - 1, 1), x);
            for (Index i = 0; i < shares; i++)
                axpy(conjugate(divide(1, head - beta)), block(products, 1, i, rows - 1, 1), x);
        } else gemv(1, row_range(rest, 1, rows), conjugated(w), 0, x);
        add_pending(-1, block(A, k + 1, 0, rows - 1, k + 1), block(Y, k + 1, 0, cols, k + 1),
                    row_range(Xk, 1, rows), Wk, w, 1, x, spare);
        scale(conjugate(tau), x);
    }
}

static void bidiagonalize_in_cache(Bidiagonalization b)
{
    Matrix A = b.A;
    Index ld = padded_stride(A.rows, sizeof(Scalar)), width = A.cols + SPARE_COLUMNS;
    Index count = ld * (width + 4) + 3 * width;
    OPEN_SCRATCH(scratch);
    Scalar *numbers = memset(take(&scratch, Scalar, count), 0, (size_t)count * sizeof(Scalar));
    b.A = column_major(numbers, A.rows, A.cols, ld);
    copy(A, b.A);
    kernel(bidiagonalize_padded)(&b, numbers + ld * width);
    copy(b.A, A);
}

void bidiagonalize(const Bidiagonalization *whole)
{
    Bidiagonalization b = *whole;
    while (b.A.rows * b.A.cols * (Index)sizeof(Scalar) > tuned(1200 << 10, 2048)) {
        Index m = b.A.rows, n = b.A.cols, k = min(tuned(16, 3), n);
        OPEN_SCRATCH(scratch);
        Matrix left = new_matrix(&scratch, m, 2 * k), right = new_matrix(&scratch, n, 2 * k);
        bidiagonalize_panel(&b, column_range(left, k, 2 * k), column_range(right, 0, k), true);
        if (k == n) return;
        Quadrants q = split(b.A, k);
        copy(q.a21, block(left, k, 0, m - k, k));
        copy(transposed(q.a12), trailing(right, k, k));
        gemm(-1, row_range(left, k, m), transposed(row_range(right, k, n)), 1, q.a22);
        b = (Bidiagonalization){q.a22, b.d + k, b.e + k, b.left_weights + k, b.right_weights + k};
    }
    if (b.A.cols > 0) bidiagonalize_in_cache(b);
}

void(form_bordered_q)(Matrix A, Operand tau)
{
    Index n = A.rows;
    for (Index j = n - 1; j > 0; j--) {
        for (Index i = j + 1; i < n; i++) at(A, i, j) = at(A, i, j - 1);
        at(A, 0, j) = 0;
    }
    for (Index i = 0; i < n; i++) at(A, i, 0) = i == 0;
    if (n > 1) form_q(trailing(A, 1, 1), row_range(tau, 0, n - 1));
}
