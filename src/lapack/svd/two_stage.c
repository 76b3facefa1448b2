/* Grosser and Lang, "Efficient parallel reduction to bidiagonal form" (1999): QR and LQ of a panel in
 * turn leave an upper band, and bulge chasing narrows it. */
#include "lapack/svd/two_stage.h"

#include "blas/blas.h"
#include "core/threads.h"
#include "lapack/kernels/bidiagonal_chase.h"
#include "lapack/kernels/two_stage.h"
#include "lapack/qr/householder.h"
#include "lapack/qr/qr.h"

#include <string.h>

/* Factors a panel in place, and gives V and U with Q = I - V U^H. */
static void factor_band_panel(Matrix panel, Scalar *weights, Matrix V, Matrix U)
{
    OPEN_SCRATCH(scratch);
    Index k = V.cols;
    Matrix copied = new_matrix(&scratch, panel.rows, panel.cols), T = new_matrix(&scratch, k, k);
    Matrix reflectors = column_range(copied, 0, k);
    copy(panel, copied);
    qr(copied, vector(weights, k));
    copy(copied, panel);
    fill(0, T);
    form_block_factor(reflectors, vector(weights, k), T);
    fill_part(UPPER, 0, row_range(reflectors, 0, k));
    fill(1, diagonal(reflectors));
    copy(reflectors, V);
    gemm(1, reflectors, T, 0, U);
}

/* Rows are contiguous, so that a product with A keeps the short side in vectors and packs no A. */
static Matrix new_panel(Scratch *scratch, Index rows, Index cols)
{
    return transposed(new_matrix(scratch, cols, rows));
}

/* One step reduces b columns and b rows. Both sides' reflectors reach the rest of the matrix as one
 * update, -(V Y^T + X W^T). The columns are shared out alike in each phase, so they stay in one cache. */
typedef struct Step {
    Matrix A; /* the columns after the panel */
    Matrix VX, YW, U;
    Matrix products; /* a column for each share, which holds its part of X row by row */
    Index b, shares, threads;
    void (*phase)(const struct Step *step, Index share, Range columns);
} Step;

static void multiply_from_left(const Step *s, Index share, Range c)
{
    (void)share;
    Matrix A = column_range(s->A, c.from, c.to), Y = block(s->YW, c.from, 0, A.cols, s->b);
    gemm(1, transposed(A), conjugated(s->U), 0, Y);
    gemm(-1, block(s->VX, 0, 0, s->b, s->b), transposed(Y), 1, row_range(A, 0, s->b));
}

static Matrix part_of_x(const Step *s, Index share)
{
    return view(&at(s->products, 0, share), s->A.rows - s->b, s->U.cols, s->U.cols, 1);
}

static void multiply_from_right(const Step *s, Index share, Range c)
{
    gemm(1, block(s->A, s->b, c.from, s->A.rows - s->b, c.to - c.from),
         conjugated(row_range(s->U, c.from, c.to)), 0, part_of_x(s, share));
}

static void update_rest(const Step *s, Index share, Range c)
{
    (void)share;
    Matrix VX = trailing(s->VX, s->b, 0), YW = row_range(s->YW, c.from, c.to);
    gemm(-1, VX, transposed(YW), 1, block(s->A, s->b, c.from, VX.rows, YW.rows));
}

static void run_own_shares(void *context, Index piece)
{
    const Step *s = context;
    Range own = share_of(s->shares, 1, s->threads, piece);
    for (Index share = own.from; share < own.to; share++)
        s->phase(s, share, share_of(s->A.cols, 8, s->shares, share));
}

static void run_phase(Step *s, void (*phase)(const Step *, Index, Range))
{
    s->phase = phase;
    parallel_for(s->threads, s->threads, run_own_shares, s);
}

static void reduce_panels(Matrix A, Index b, Scalar *left_weights, Scalar *right_weights)
{
    Index m = A.rows, n = A.cols - b, k = min(b, n), shares = 1;
    while (n >= tuned(160, 12) * shares * shares) shares *= 2;
    OPEN_SCRATCH(scratch);
    Step s = {.A = trailing(A, 0, b),
              .VX = new_panel(&scratch, m, b + k),
              .YW = new_panel(&scratch, n, b + k),
              .U = new_panel(&scratch, m, b),
              .products = new_matrix(&scratch, (m - b) * k, shares),
              .b = b,
              .shares = shares,
              .threads = min(shares, threads_for(level3_nanoseconds(m, n, b)))};
    Matrix V = column_range(s.VX, 0, b), X = trailing(s.VX, b, b);
    factor_band_panel(column_range(A, 0, b), left_weights, V, s.U);
    run_phase(&s, multiply_from_left);

    s.U = block(s.U, 0, 0, n, k);
    factor_band_panel(transposed(row_range(s.A, 0, b)), right_weights, trailing(s.YW, 0, b), s.U);
    run_phase(&s, multiply_from_right);

    Matrix overlap = new_matrix(&scratch, b, k);
    gemm(1, transposed(column_range(s.YW, 0, b)), conjugated(s.U), 0, overlap);
    for (Index share = 1; share < shares; share++)
        axpy(1, column(s.products, share), column(s.products, 0));
    copy(part_of_x(&s, 0), X);
    gemm(-1, row_range(V, b, m), overlap, 1, X);
    run_phase(&s, update_rest);
}

/* The reflectors of the sweep that clears this row, and where they start in the record. */
static Index sweep_length(Index n, Index b, Index row) { return round_up(n - 1 - row, b); }

static Index record_length(Index n, Index b)
{
    Index length = 0;
    for (Index row = 0; row < n - 1; row++) length += sweep_length(n, b, row);
    return length;
}

Scalar *new_chase_record(Scratch *scratch, Index n)
{
    return take(scratch, Scalar, record_length(n, kernel(band_width)()));
}

/* C := conj(H) C for a right sweep, and H^H C for a left one. */
static void reflect_by_sweep(bool is_right, const Scalar *sweep, Index b, Matrix C)
{
    for (Index i = 0; i < C.rows && C.cols > 0; i += b) {
        Index rows = min(b, C.rows - i);
        reflect_left(conjugate(sweep[i]), conjugated_if(is_right, vector(sweep + i, rows)),
                     row_range(C, i, i + rows));
    }
}

static void chase(const TwoStages *t, Index b, Matrix C)
{
    Matrix A = t->first.A;
    Index n = A.cols, count = (n + 2 * b + 1) * (3 * b + 1);
    OPEN_SCRATCH(scratch);
    Scalar *numbers = memset(take(&scratch, Scalar, count), 0, (size_t)count * sizeof(Scalar));
    Matrix band = column_major(numbers, n, n, 3 * b);
    for (Index j = 0; j < n; j++)
        for (Index i = max(j - b, 0); i <= j; i++) at(band, i, j) = at(A, i, j);

    Scalar *left = take(&scratch, Scalar, n + b);
    Scalar *right = t->chased ? t->chased : take(&scratch, Scalar, n + b);
    for (Index i = 0; i < n - 1; i++) {
        t->first.e[i] =
            kernel(chase_to_bidiagonal)(&at(band, i + 1, i + 1), n - 1 - i, left, right);
        reflect_by_sweep(false, left, b, row_range(C, i + 1, n));
        if (t->chased) right += sweep_length(n, b, i);
    }
    for (Index i = 0; i < n; i++) t->first.d[i] = re(at(band, i, i));
}

void bidiagonalize_in_two_stages(const TwoStages *t, Matrix C)
{
    const Bidiagonalization *p = &t->first;
    Index n = p->A.cols, b = kernel(band_width)(), j = 0;
    for (; j + b < n; j += b)
        reduce_panels(trailing(p->A, j, j), b, p->left_weights + j, p->right_weights + j);
    qr(trailing(p->A, j, j), vector(p->left_weights + j, n - j));
    multiply_q_left('C', p->A, vector(p->left_weights, n), C);
    chase(t, b, C);
}

void multiply_two_stage_p(const TwoStages *t, Matrix X)
{
    Index n = X.rows, b = kernel(band_width)();
    const Scalar *sweep = t->chased + record_length(n, b);
    for (Index i = n - 2; i >= 0; i--) {
        sweep -= sweep_length(n, b, i);
        reflect_by_sweep(true, sweep, b, row_range(X, i + 1, n));
    }
    if (n > b)
        multiply_q_left('N', adjoint(block(t->first.A, 0, b, n - b, n - b)),
                        conjugated(vector(t->first.right_weights, n - b)), row_range(X, b, n));
}
