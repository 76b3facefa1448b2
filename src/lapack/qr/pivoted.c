/* A column's norm can only fall, so one that is out of date is still an upper bound. A panel
 * therefore reads only the columns whose bound could win the next step, and the choice is exactly the
 * greedy one. The rest wait for the block of reflectors, so nearly all the work is of level 3. */
#include "blas/blas.h"
#include "lapack/kernels/pivoted_qr.h"
#include "lapack/qr/householder.h"
#include "lapack/qr/qr.h"

typedef struct {
    const PivotedQr *problem;
    Matrix A;       /* the active rows */
    Matrix V, T, Q; /* the block I - V T V^H, with V's zeros and ones, and its leading columns */
    Matrix spare;   /* a vector as long as a column */
    ColumnNorm *bounds;
    Index *steps_seen; /* by each bound */
} Panel;

/* The column for step k, or -1 if a norm that matters must first be computed afresh. */
static Index choose_column(const Panel *p, Index k)
{
    Index best = k;
    Real largest = -1;
    for (Index j = k; j < p->A.cols; j++) {
        ColumnNorm *bound = &p->bounds[j];
        if (!(bound->estimate > largest)) continue;

        const Scalar *x = &at(p->A, 0, j);
        if (k > 0 && p->A.row_stride != 1) copy(column(p->A, j), p->spare), x = p->spare.data;
        for (Index *seen = &p->steps_seen[j]; *seen < k && bound->estimate > largest;) {
            Matrix Q = column_range(p->Q, *seen, min(*seen + MOST_PROJECTIONS, k));
            kernel(downdate_along)(&Q, x, bound);
            *seen += Q.cols;
        }
        if (bound->estimate > largest) best = j, largest = bound->estimate;
    }
    return k == 0 || is_reliable(&p->bounds[best]) ? best : -1;
}

/* Brings column k up to date, makes its reflector, and extends V, T and Q by it. */
static void take_step(const Panel *p, Index k)
{
    Index m = p->A.rows;
    Matrix V = column_range(p->V, 0, k), v = column(p->V, k), q = column(p->Q, k);
    Matrix t = block(p->T, 0, k, k, 1), T = block(p->T, 0, 0, k, k);
    copy(column(p->A, k), v);
    gemv(1, adjoint(V), v, 0, t);
    trmv(lower(adjoint(T)), t);
    gemv(-1, V, t, 1, v);

    Scalar tau = p->problem->tau[k] = annihilate(row_range(v, k, m));
    copy(v, column(p->A, k));
    fill(0, row_range(v, 0, k));
    element(v, k) = 1;

    gemv(-tau, adjoint(V), v, 0, t);
    trmv(upper(T), t);
    at(p->T, k, k) = tau;

    Matrix weights = row_range(p->spare, 0, k + 1);
    copy(adjoint(block(p->V, k, 0, 1, k + 1)), weights);
    trmv(upper(block(p->T, 0, 0, k + 1, k + 1)), weights);
    gemv(-1, column_range(p->V, 0, k + 1), weights, 0, q);
    element(q, k) += 1;
}

/* C := Q^H C by the first k reflectors. W is left with the adjoint of F. */
static void reflect_rest(const Panel *p, Index k, Matrix C, Matrix W)
{
    Matrix V = column_range(p->V, 0, k);
    gemm(1, adjoint(V), C, 0, W);
    multiply_left(lower(adjoint(block(p->T, 0, 0, k, k))), W);
    gemm(-1, V, W, 1, C);
}

static void reflect_in_slices(const Panel *p, Index k, Matrix C, Matrix F)
{
    OPEN_SCRATCH(scratch);
    Index width = even_block(C.cols, tuned(4096, 17), 1);
    Matrix products = new_matrix(&scratch, k, width);
    for (Index j = 0; j < C.cols; j += width) {
        Matrix W = column_range(products, 0, min(width, C.cols - j));
        reflect_rest(p, k, column_range(C, j, j + W.cols), W);
        if (F.cols) copy(adjoint(W), block(F, k + j, 0, W.cols, k));
    }
}

static void downdate_by_rows(Matrix A, Index k, ColumnNorm *norms)
{
    for (Index j = k; j < A.cols; j++) {
        ColumnNorm *norm = &norms[j];
        for (Index i = 1; i < k; i++) norm->share -= abs_squared(at(A, i, j) * norm->reciprocal);
        downdate(norm, at(A, 0, j));
        if (!is_reliable(norm)) *norm = exact_norm(norm2(block(A, k, j, A.rows - k, 1)));
    }
}

Index pivoted_qr_panel(const PivotedQr *problem, Index steps, Matrix F)
{
    Matrix A = trailing(problem->A, problem->offset, 0);
    Index m = A.rows, n = A.cols, k = 0;
    steps = min(steps, min(m, n));
    if (steps <= 0) return 0;

    OPEN_SCRATCH(scratch);
    Panel p = {problem,
               A,
               new_matrix(&scratch, m, steps),
               new_matrix(&scratch, steps, steps),
               new_matrix(&scratch, m, steps),
               new_vector(&scratch, m),
               take(&scratch, ColumnNorm, n),
               take(&scratch, Index, n)};
    for (Index j = 0; j < n; j++) p.bounds[j] = problem->norms[j], p.steps_seen[j] = 0;

    for (Index best; k < steps && (best = choose_column(&p, k)) >= 0; k++) {
        if (best != k) swap_vectors(column(problem->A, k), column(problem->A, best));
        swap_labels(problem, k, best);
        p.bounds[best] = p.bounds[k], p.steps_seen[best] = p.steps_seen[k];
        take_step(&p, k);
    }

    if (F.cols) fill(0, block(F, 0, 0, k, k));
    reflect_in_slices(&p, k, column_range(A, k, n), F);
    reflect_in_slices(&p, k, problem->B, (Matrix){0});
    downdate_by_rows(A, k, problem->norms);
    return k;
}

static void advance(PivotedQr *p, Index steps)
{
    p->A = trailing(p->A, 0, steps);
    p->B = trailing(p->B, steps, 0);
    p->order = integers_from(p->order, steps);
    p->offset += steps, p->tau += steps, p->norms += steps;
}

/* Panels do not pay for a matrix that fits the cache, nor for one about as narrow as they are. */
static bool is_simple(Index m, Index n)
{
    return n <= tuned(40, 2) || m * n <= tuned((256 << 10) / (Index)sizeof(Scalar), 150);
}

void finish_pivoted_qr(const PivotedQr *start)
{
    PivotedQr p = *start;
    for (;;) {
        Index m = p.A.rows - p.offset, n = p.A.cols;
        if (m <= 0 || n == 0) return;
        if (is_simple(m, n + p.B.cols)) break;
        advance(&p, pivoted_qr_panel(&p, tuned(n < 600 ? 16 : n < 1400 ? 24 : 32, 6), (Matrix){0}));
    }

    OPEN_SCRATCH(scratch);
    Matrix A = trailing(p.A, p.offset, 0), W = new_matrix(&scratch, A.rows, A.cols + p.B.cols + 1);
    W.cols--;
    copy(A, column_range(W, 0, A.cols));
    if (p.B.cols) copy(p.B, column_range(W, A.cols, W.cols));
    kernel(pivoted_qr_in_cache)(&p, &W);
    copy(column_range(W, 0, A.cols), A);
    if (p.B.cols) copy(column_range(W, A.cols, W.cols), p.B);
}

void pivoted_qr(Matrix A, Integers order, Scalar *tau, Matrix B)
{
    Index fixed = 0;
    for (Index j = 0; j < A.cols; j++) {
        bool is_fixed = integer_at(order, j) != 0;
        set_integer(order, j, j + 1);
        if (!is_fixed || fixed++ == j) continue;
        swap_vectors(column(A, j), column(A, fixed - 1));
        set_integer(order, j, integer_at(order, fixed - 1));
        set_integer(order, fixed - 1, j + 1);
    }
    fixed = min(fixed, A.rows);
    if (fixed) {
        Matrix V = column_range(A, 0, fixed);
        qr(V, vector(tau, fixed));
        multiply_q_left('C', V, vector(tau, fixed), trailing(A, 0, fixed));
        if (B.cols) multiply_q_left('C', V, vector(tau, fixed), B);
    }
    if (fixed == min(A.rows, A.cols)) return;

    OPEN_SCRATCH(scratch);
    PivotedQr p = {A, 0, order, tau, take(&scratch, ColumnNorm, A.cols), B};
    advance(&p, fixed);
    Matrix active = trailing(A, fixed, fixed);
    kernel(find_column_norms)(&active, p.norms);
    finish_pivoted_qr(&p);
}
