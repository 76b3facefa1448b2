/* QR of a few long columns, which is bound by memory. Each reflector takes one pass over them: the
 * pass that applies it also sums the products from which the next one is made. */
#include "lapack/qr/narrow.h"

#include "blas/blas.h"
#include "core/threads.h"
#include "lapack/kernels/qr_step.h"
#include "lapack/qr/householder.h"

enum { MOST_CHUNKS = 64 };

/* The rows are summed in chunks that depend on their number alone. */
typedef struct {
    Matrix a, b; /* the columns that the sweep takes, side by side */
    Sweep sweep;
    bool updates;
    Index first_row, chunks, threads;
    SweepSums sums[MOST_CHUNKS];
} Pass;

static Scalar *pass_at(const Pass *pass, Index i, Index j)
{
    return j < pass->a.cols ? &at(pass->a, i, j) : &element(pass->b, i);
}

static void add_sums(Index count, const SweepSums *part, SweepSums *total)
{
    for (Index j = 0; j < count; j++) {
        total->products[j] += part->products[j];
        total->squares[j] += part->squares[j];
    }
}

static void sweep_contiguous(const Pass *pass, Matrix A, Matrix b, SweepSums *sums)
{
    Sweep sweep = pass->sweep;
    for (Index j = 0; j < sweep.count; j++) sweep.columns[j] = j < A.cols ? &at(A, 0, j) : b.data;
    (pass->updates ? kernel(update_columns) : kernel(measure_columns))(&sweep, A.rows, sums);
}

static bool is_scattered(Matrix A, Matrix b)
{
    return A.row_stride != 1 || (b.cols > 0 && b.row_stride != 1);
}

static void gather(Matrix A, Matrix b, Matrix store, Matrix *own_a, Matrix *own_b)
{
    copy(A, *own_a = column_range(store, 0, A.cols));
    copy(b, *own_b = column_range(store, A.cols, A.cols + b.cols));
}

/* Only when the heap has refused a copy of the whole columns. */
static void sweep_scattered(const Pass *pass, Matrix A, Matrix b, SweepSums *sums)
{
    OPEN_SCRATCH(scratch);
    Matrix own_a, own_b;
    gather(A, b, new_matrix(&scratch, A.rows, pass->sweep.count), &own_a, &own_b);
    sweep_contiguous(pass, own_a, own_b, sums);
    copy(own_a, A);
    copy(own_b, b);
}

/* In runs that are short enough for the reserve. */
static void sweep_chunk(const Pass *pass, Range rows, SweepSums *sums)
{
    *sums = (SweepSums){0};
    for (Index from = rows.from, to; from < rows.to; from = to) {
        to = min(from + tuned(16384, 23), rows.to);
        Matrix A = row_range(pass->a, from, to), b = row_range(pass->b, from, to);
        SweepSums part;
        (is_scattered(A, b) ? sweep_scattered : sweep_contiguous)(pass, A, b, &part);
        add_sums(pass->sweep.count, &part, sums);
    }
}

/* Each pass starts on the chunks that the last one left in this thread's cache. */
static void sweep_share(void *context, Index piece)
{
    Pass *pass = context;
    Range share = share_of(pass->chunks, 1, pass->threads, piece);
    for (Index step = 0; step < share.to - share.from; step++) {
        Index chunk = pass->first_row % 2 ? share.from + step : share.to - 1 - step;
        Range rows = share_of(pass->a.rows, 16, pass->chunks, chunk);
        if (chunk == 0) rows.from = pass->first_row;
        sweep_chunk(pass, rows, &pass->sums[chunk]);
    }
}

static SweepSums sweep_from(Pass *pass, Index first_row)
{
    pass->first_row = first_row;
    parallel_for(pass->threads, pass->threads, sweep_share, pass);
    SweepSums total = pass->sums[0];
    for (Index chunk = 1; chunk < pass->chunks; chunk++)
        add_sums(pass->sweep.count, &pass->sums[chunk], &total);
    return total;
}

static bool is_in_safe_range(const Pass *pass, const SweepSums *sums)
{
    for (Index j = 0; j < pass->sweep.count; j++) {
        Real squared = sums->squares[j] + abs_squared(*pass_at(pass, 0, j));
        if (!(squared > LEAST_SAFE_SQUARE && squared < GREATEST_SAFE_SQUARE)) return false;
    }
    return true;
}

/* Returns how many columns it has done: it stops at one that needs more care. */
static Index factor_by_sweeps(const QrProblem *p)
{
    Index m = p->a.rows, n = p->a.cols;
    Pass pass;
    Sweep *sweep = &pass.sweep;
    *sweep = (Sweep){.count = n + p->b.cols};
    pass.a = p->a, pass.b = p->b;
    pass.chunks = clamp(m / tuned(2048, 32) / 2 * 2, 1, MOST_CHUNKS);
    pass.threads = min(pass.chunks, threads_for(0.03 * (double)(m * n * (Index)sizeof(Scalar))));
    pass.updates = false;
    SweepSums sums = sweep_from(&pass, 1);
    if (!is_in_safe_range(&pass, &sums)) return 0;

    pass.updates = true;
    for (Index j = 0; j < n; j++) {
        Scalar *head = pass_at(&pass, j, 0), *next = pass_at(&pass, j + 1, 0);
        const Scalar *products = sums.products + (j > 0);
        if (!is_plain_step(*head, re(products[0]))) return j;
        Step step = plain_step(*head, re(products[0]), false);
        element(p->tau, j) = step.tau;
        *head = step.beta;

        /* The next row is left out of the sums, so it is updated here. */
        for (Index c = 1; c < sweep->count; c++) {
            Scalar *y = pass_at(&pass, j, c), u = mul(conjugate(step.gap), *y) + products[c];
            sweep->factors[c] = mul(step.weight, u);
            *y += u * step.over_beta;
            *pass_at(&pass, j + 1, c) += mul(sweep->factors[c], *next);
        }
        sweep->factors[0] = step.scale;
        *next = mul(step.scale, *next);
        sums = sweep_from(&pass, j + 2);

        sweep->count--;
        pass.a = trailing(pass.a, 0, 1);
    }
    return n;
}

/* The bits are the same with the copy and without. */
static Index factor_copy_by_sweeps(const QrProblem *p)
{
    if (!is_scattered(p->a, p->b)) return factor_by_sweeps(p);
    OPEN_SCRATCH(scratch);
    Index ld = padded_stride(p->a.rows, sizeof(Scalar)), cols = p->a.cols + p->b.cols;
    Scalar *store = try_take(&scratch, Scalar, ld * cols);
    if (!store) return factor_by_sweeps(p);
    QrProblem own = *p;
    gather(p->a, p->b, column_major(store, p->a.rows, cols, ld), &own.a, &own.b);
    Index done = factor_by_sweeps(&own);
    copy(own.a, p->a);
    copy(own.b, p->b);
    return done;
}

void factor_narrow(const QrProblem *p)
{
    bool sweeps = !p->nonnegative && p->a.rows > p->a.cols;
    for (Index j = sweeps ? factor_copy_by_sweeps(p) : 0; j < p->a.cols; j++) {
        Matrix x = block(p->a, j, j, p->a.rows - j, 1), tail = row_range(x, 1, x.rows);
        Scalar tau = (p->nonnegative ? make_nonnegative_reflector : make_reflector)(x.data, tail);
        element(p->tau, j) = tau;
        reflect_left(conjugate(tau), x, trailing(p->a, j, j + 1));
        reflect_left(conjugate(tau), x, trailing(p->b, j, 0));
    }
}
