/* QR of a few long columns, which is bound by memory. Each reflector takes one pass over them: the
 * pass that applies it also sums the products from which the next one is made. */
#include "lapack/qr/narrow.h"

#include "core/threads.h"
#include "lapack/kernels/qr_step.h"
#include "lapack/qr/householder.h"

enum { MOST_CHUNKS = 64 };

/* The rows are summed in chunks that depend on their number alone. */
typedef struct {
    Sweep sweep;
    void (*run)(const Sweep *, Index from, Index to, SweepSums *);
    Index first_row, rows, chunks, threads;
    SweepSums sums[MOST_CHUNKS];
} Pass;

/* Each pass starts on the chunks that the last one left in this thread's cache. */
static void sweep_share(void *context, Index piece)
{
    Pass *pass = context;
    Range share = share_of(pass->chunks, 1, pass->threads, piece);
    for (Index step = 0; step < share.to - share.from; step++) {
        Index chunk = pass->first_row % 2 ? share.from + step : share.to - 1 - step;
        Range rows = share_of(pass->rows, 16, pass->chunks, chunk);
        if (chunk == 0) rows.from = pass->first_row;
        pass->run(&pass->sweep, rows.from, rows.to, &pass->sums[chunk]);
    }
}

static SweepSums sweep_from(Pass *pass, Index first_row)
{
    pass->first_row = first_row;
    parallel_for(pass->threads, pass->threads, sweep_share, pass);
    SweepSums total = pass->sums[0];
    for (Index chunk = 1; chunk < pass->chunks; chunk++)
        for (Index j = 0; j < pass->sweep.count; j++) {
            total.products[j] += pass->sums[chunk].products[j];
            total.squares[j] += pass->sums[chunk].squares[j];
        }
    return total;
}

static bool is_in_safe_range(const Sweep *sweep, const SweepSums *sums)
{
    for (Index j = 0; j < sweep->count; j++) {
        Real squared = sums->squares[j] + abs_squared(sweep->columns[j][0]);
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
    for (Index j = 0; j < sweep->count; j++)
        sweep->columns[j] = j < n ? &at(p->a, 0, j) : p->b.data;
    pass.rows = m;
    pass.chunks = clamp(m / tuned(2048, 32) / 2 * 2, 1, MOST_CHUNKS);
    pass.threads = min(pass.chunks, threads_for(0.03 * (double)(m * n * (Index)sizeof(Scalar))));
    pass.run = kernel(measure_columns);
    SweepSums sums = sweep_from(&pass, 1);
    if (!is_in_safe_range(sweep, &sums)) return 0;

    pass.run = kernel(update_columns);
    for (Index j = 0; j < n; j++) {
        Scalar *x = sweep->columns[0], *products = sums.products + (j > 0);
        if (!is_plain_step(x[j], re(products[0]))) return j;
        Step step = plain_step(x[j], re(products[0]));
        element(p->tau, j) = step.tau;
        x[j] = step.beta;

        /* The next row is left out of the sums, so it is updated here. */
        for (Index c = 1; c < sweep->count; c++) {
            Scalar *y = sweep->columns[c], u = mul(conjugate(step.gap), y[j]) + products[c];
            sweep->factors[c] = mul(step.weight, u);
            y[j] += u * step.over_beta;
            y[j + 1] += mul(sweep->factors[c], x[j + 1]);
        }
        sweep->factors[0] = step.scale;
        x[j + 1] = mul(step.scale, x[j + 1]);
        sums = sweep_from(&pass, j + 2);

        sweep->count--;
        for (Index c = 0; c < sweep->count; c++) sweep->columns[c] = sweep->columns[c + 1];
    }
    return n;
}

void factor_narrow(const QrProblem *p)
{
    bool sweeps = !p->nonnegative && p->a.row_stride == 1 && p->a.rows > p->a.cols &&
                  (p->b.cols == 0 || p->b.row_stride == 1);
    for (Index j = sweeps ? factor_by_sweeps(p) : 0; j < p->a.cols; j++) {
        Matrix x = block(p->a, j, j, p->a.rows - j, 1), tail = row_range(x, 1, x.rows);
        Scalar tau = (p->nonnegative ? make_nonnegative_reflector : make_reflector)(x.data, tail);
        element(p->tau, j) = tau;
        reflect_left(conjugate(tau), x, trailing(p->a, j, j + 1));
        reflect_left(conjugate(tau), x, trailing(p->b, j, 0));
    }
}
