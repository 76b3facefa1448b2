/* QR, and products with Q, for matrices whose columns are short enough to stay in cache.
 *
 * The reflectors are taken a batch at a time, and kept packed. Every other column belongs to a strip
 * of TILE_VECTORS panels, which is packed, reflected by the whole batch, and unpacked. A strip meets
 * the same groups of reflectors in the same order whatever the batch size and the thread count. */
#include "lapack/kernels/qr_strips.h"

#include "blas/level3/level3.h"
#include "core/threads.h"
#include "lapack/kernels/qr_panels.h"

enum { STRIP = TILE_VECTORS * LANES };

/* Narrow vectors make groups too small to keep up with a product of large blocks. */
Index strip_row_limit(void) { return tuned(LANES >= TILE_COLS ? 5000 : 100, 60); }

/* The reflectors first to first + count - 1, whose panels start at row `first` of the matrix. */
typedef struct {
    Scalar *panels, *links;
    Index first, count, rows, pitch;
} Batch;

static Index batch_width(Index rows, Index cols)
{
    Index limit = tuned(3 << 20, 1) / (Index)sizeof(Scalar);
    if (rows * cols <= limit) return round_up(cols, LANES);
    return max(limit / rows / STRIP, tuned(4, 1)) * STRIP;
}

static Batch new_batch(Scratch *scratch, Index rows, Index width)
{
    Index pitch = panel_pitch(rows);
    Scalar *links = take(scratch, Scalar, width * LANES + width / LANES * pitch);
    return (Batch){links + width * LANES, links, 0, 0, rows, pitch};
}

/* The panel with the batch's reflector j, a multiple of LANES. */
static inline Scalar *panel_at(const Batch *b, Index j) { return b->panels + j / LANES * b->pitch; }

static inline Reflectors reflectors_at(const Batch *b, Index j)
{
    return (Reflectors){panel_at(b, j) + j * LANES, b->links + j * LANES, b->rows - j,
                        min(LANES, b->count - j)};
}

/* Applies the batch's panel j to `cols` columns, packed from the batch's first row. */
static inline void reflect_strip(const Batch *b, Index j, bool is_adjoint, Scalar *strip,
                                 Index cols)
{
    Reflectors H = reflectors_at(b, j);
    reflect_panels(&H, is_adjoint, strip + j * LANES, b->pitch, ceil_div(cols, LANES));
}

static inline Index threads_for_reflecting(Index rows, Index cols, Index count)
{
    bool strip_is_slight = level3_nanoseconds(rows, STRIP, count) < (double)tuned(700, 0);
    return cols <= STRIP || strip_is_slight ? 1
                                            : threads_for(level3_nanoseconds(rows, cols, count));
}

/* ---- Factoring ---- */

/* Moves columns of A and B, taken side by side and from row `top` down, to or from a strip. */
ALWAYS_INLINE void move_strip(bool packs, const QrProblem *p, Index top, Index from, Index cols,
                              Scalar *strip, Index pitch)
{
    for (Index j = from, n = p->a.cols; j < from + cols; j += LANES, strip += pitch) {
        Index rows = p->a.rows - top, width = min(LANES, from + cols - j);
        Matrix own = j < n ? block(p->a, top, j, rows, min(width, n - j))
                           : block(p->b, top, j - n, rows, width);
        Matrix rest = block(p->b, top, 0, rows, width - own.cols);
        Operand sources[] = {operand(own), operand(rest)};
        if (packs) pack_panel(&sources[0], &sources[1], strip);
        else unpack_panel(strip, &own, &rest);
    }
}

/* Factors the strip at column j of the batch, which has met all the earlier reflectors. */
static void factor_strip(const QrProblem *p, const Batch *b, Index j, Index cols)
{
    for (Index end = j + cols; j < min(end, b->count); j += LANES) {
        Reflectors H = reflectors_at(b, j);
        factor_panel(&H, min(LANES, end - j), p->nonnegative);
        if (j + LANES < end) reflect_strip(b, j, true, panel_at(b, j + LANES), end - j - LANES);
        for (Index i = 0; i < H.count; i++)
            element(p->tau, b->first + j + i) = H.links[i * LANES + i];
    }
}

/* One stage applies the last batch to all the columns after it. Its first strips go on to become the
 * next batch, each awaiting the one before, while other threads update the rest. */
typedef struct {
    const QrProblem *problem;
    Batch last, next;
    Progress factored;
} Stage;

static void advance_strip(void *context, Index piece)
{
    Stage *stage = context;
    const QrProblem *p = stage->problem;
    const Batch *last = &stage->last, *next = &stage->next;
    Index j = piece * STRIP, from = next->first + j;
    Index cols = min(STRIP, p->a.cols + p->b.cols - from);
    bool joins = j < next->count;

    /* Both batches' panels have room for every row, so the strip keeps its place. */
    OPEN_SCRATCH(scratch);
    Scalar *strip = joins ? panel_at(next, j) - last->count * LANES
                          : take(&scratch, Scalar, TILE_VECTORS * last->pitch);
    move_strip(true, p, last->first, from, cols, strip, last->pitch);
    for (Index i = 0; i < last->count; i += LANES) reflect_strip(last, i, true, strip, cols);
    if (joins) {
        for (Index i = 0; i < j; i += LANES) {
            if (i % STRIP == 0) await(&stage->factored, i + STRIP);
            reflect_strip(next, i, true, panel_at(next, j), cols);
        }
        factor_strip(p, next, j, cols);
        publish(&stage->factored, j + STRIP);
    }
    move_strip(false, p, last->first, from, cols, strip, last->pitch);
}

static NEVER_INLINE void factor_in_stages(const QrProblem *p)
{
    Index m = p->a.rows, n = p->a.cols + p->b.cols, k = min(m, p->a.cols);
    Index width = round_up(batch_width(m, k), STRIP);
    OPEN_SCRATCH(scratch);
    Batch stores[2] = {new_batch(&scratch, m, width)};
    stores[1] = width < k ? new_batch(&scratch, m, width) : stores[0];

    Stage stage = {.problem = p, .next = stores[1]};
    for (Index first = 0, turn = 0; first < n; turn ^= 1) {
        stage.last = stage.next;
        stage.next = stores[turn];
        stage.next.panels += stage.last.count * LANES;
        stage.next.first = first;
        stage.next.count = clamp(k - first, 0, width);
        stage.next.rows = m - first;
        stage.factored = 0;

        Index cols = first == 0 ? stage.next.count : n - first;
        Index count = first == 0 ? cols / 4 : stage.last.count;
        parallel_for(threads_for_reflecting(m - stage.last.first, cols, count),
                     ceil_div(cols, STRIP), advance_strip, &stage);
        first = stage.next.count ? first + round_up(stage.next.count, STRIP) : n;
    }
}

void factor_by_strips(const QrProblem *p)
{
    Index m = p->a.rows, n = p->a.cols + p->b.cols;
    if (n > STRIP) {
        factor_in_stages(p);
        return;
    }
    OPEN_SCRATCH(scratch);
    Batch only = new_batch(&scratch, m, round_up(n, LANES));
    only.count = min(m, p->a.cols);
    move_strip(true, p, 0, 0, n, only.panels, only.pitch);
    factor_strip(p, &only, 0, n);
    move_strip(false, p, 0, 0, n, only.panels, only.pitch);
}

/* ---- Multiplying by Q, and forming it ---- */

/* One batch's part of the product. C's first `fresh` columns are taken as the identity's. */
typedef struct {
    const Operand *v, *tau;
    Batch batch;
    Matrix c;
    bool is_adjoint;
    Index fresh;
} Pass;

static void pack_reflectors(void *context, Index piece)
{
    const Pass *pass = context;
    Reflectors H = reflectors_at(&pass->batch, piece * LANES);
    Index j = pass->batch.first + piece * LANES;
    Operand V = block(*pass->v, j, j, H.rows, H.count), tau = row_range(*pass->tau, j, j + H.count);
    pack_panel(&V, NULL, H.v);
    link_reflectors(&H, &tau);
}

static void set_to_identity(Scalar *panel, Index rows, Index first, Index cols)
{
    for (Index i = 0; i < rows; i++) vstore(panel + i * LANES, vzero());
    for (Index j = 0; j < cols; j++)
        vstore(panel + (first + j) * LANES,
               (Vec)((IntVec)vsplat(1) & (lane_numbers() == (LaneInt)(j * REALS_PER_SCALAR))));
}

static void multiply_strip(void *context, Index piece)
{
    const Pass *pass = context;
    const Batch *b = &pass->batch;
    Index from = piece * STRIP, cols = min(STRIP, pass->c.cols - from);
    OPEN_SCRATCH(scratch);
    Scalar *strip = take(&scratch, Scalar, ceil_div(cols, LANES) * b->pitch);

    for (Index j = 0; j < cols; j += LANES) {
        Operand C = operand(column_range(pass->c, from + j, from + min(j + LANES, cols)));
        Scalar *panel = strip + j / LANES * b->pitch;
        if (from < pass->fresh) set_to_identity(panel, C.rows, from + j, C.cols);
        else pack_panel(&C, NULL, panel);
    }
    if (pass->is_adjoint) {
        for (Index j = 0; j < b->count; j += LANES) reflect_strip(b, j, true, strip, cols);
    } else {
        for (Index j = round_up(b->count, LANES) - LANES; j >= 0; j -= LANES) {
            /* A reflector does nothing to the columns of the identity before its own. */
            Index skipped = from < pass->fresh ? max(j - from, 0) : 0;
            if (skipped < cols)
                reflect_strip(b, j, false, strip + skipped / LANES * b->pitch, cols - skipped);
        }
    }
    for (Index j = 0; j < cols; j += LANES) {
        Matrix C = column_range(pass->c, from + j, from + min(j + LANES, cols));
        unpack_panel(strip + j / LANES * b->pitch, &C, NULL);
    }
}

ALWAYS_INLINE void for_each_piece(Index threads, Index pieces, Task *task, void *context)
{
    if (threads > 1) parallel_for(threads, pieces, task, context);
    else
        for (Index piece = 0; piece < pieces; piece++) task(context, piece);
}

static inline void run_pass(Pass *pass, Index first, Index width)
{
    Batch *b = &pass->batch;
    b->first = first;
    b->count = min(width, pass->tau->rows - first);
    b->rows = pass->c.rows;
    Index threads = threads_for_reflecting(b->rows, pass->c.cols, b->count / 2);
    for_each_piece(threads, ceil_div(b->count, LANES), pack_reflectors, pass);
    for_each_piece(threads, ceil_div(pass->c.cols, STRIP), multiply_strip, pass);
}

void multiply_q_by_strips(bool is_adjoint, const Operand *V, const Operand *tau, const Matrix *C)
{
    Index k = tau->rows, width = batch_width(C->rows, k),
          last = width < k ? (k - 1) / width * width : 0;
    OPEN_SCRATCH(scratch);
    Pass pass = {V, tau, new_batch(&scratch, C->rows, width), .is_adjoint = is_adjoint};
    for (Index done = 0; done < k; done += width) {
        Index first = is_adjoint ? done : last - done;
        pass.c = row_range(*C, first, C->rows);
        run_pass(&pass, first, width);
    }
}

void form_q_by_strips(const Matrix *A, const Operand *tau)
{
    Index k = tau->rows, width = batch_width(A->rows, k),
          last = width < k ? (k - 1) / width * width : 0;
    Operand V = operand(*A);
    OPEN_SCRATCH(scratch);
    Pass pass = {&V, tau, new_batch(&scratch, A->rows, width), .is_adjoint = false};
    for (Index first = last; first >= 0; first -= width) {
        pass.c = trailing(*A, first, first);
        pass.fresh = first == last ? pass.c.cols : width;
        run_pass(&pass, first, width);
        if (first > 0) fill(0, block(*A, 0, first, first, pass.fresh));
    }
}
