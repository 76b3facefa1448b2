/* The second stage, pipelined as in Lang, "A parallel algorithm for reducing symmetric banded
 * matrices to tridiagonal form" (1993). */
#include "core/threads.h"
#include "lapack/kernels/two_stage.h"
#include "lapack/symmetric_eigen/two_stage.h"

#include <string.h>

typedef struct {
    _Alignas(CACHE_LINE) Progress windows; /* that a piece's last sweep has passed */
} PieceProgress;

typedef struct {
    Index n, b;
    Scalar *windows; /* from the one before the first */
    Real *d, *e;
    PieceProgress *progress;
} Chase;

static Real departed_diagonal(const Chase *c) { return re(c->windows[(2 * c->b - 1) * c->b - 1]); }

/* A sweep may enter a window once the sweep before has left the next one. */
static void chase_sweeps(void *context, Index piece)
{
    const Chase *c = context;
    Index first = piece * MOST_BULGES, count = min(MOST_BULGES, c->n - 1 - first);
    Index size = 2 * c->b * c->b, steps = ceil_div(c->n - 1 - first, c->b) + LAG * (count - 1);
    Bulge bulges[MOST_BULGES];
    for (Index step = 0, ended = 0; step < steps; step++) {
        if (piece > 0) await(&c->progress[piece - 1].windows, step + LAG);
        Index started = min(step / LAG + 1, count);
        if (step == (started - 1) * LAG) {
            c->d[first + started - 1] = departed_diagonal(c);
            c->e[first + started - 1] = kernel(start_bulge)(c->windows, &bulges[started - 1]);
        }
        /* Bulges fall off the end in the order in which they started. */
        while (ended < started && first + ended + 1 + (step - LAG * ended) * c->b >= c->n) ended++;
        kernel(chase_bulges)(c->windows + (step - LAG * ended + 1) * size, bulges + ended,
                             started - ended);
        publish(&c->progress[piece].windows, step + 1 - LAG * (count - 1));
    }
    publish(&c->progress[piece].windows, PTRDIFF_MAX);
}

/* Window k starts at element (1 + k b, 1 + k b), and is zero where it overhangs the matrix. */
static void fill_windows(Operand A, Index width, Index b, Index count, Scalar *windows)
{
    memset(windows, 0, (size_t)(count * 2 * b * b) * sizeof(Scalar));
    for (Index j = 0; j < A.cols; j++) {
        Index place = (j + b - 1) % b;
        Matrix W = column_major(windows + (j + b - 1) / b * 2 * b * b, 2 * b, b, 2 * b);
        at(W, place, place) = re(at(A, j, j));
        for (Index i = 1; i <= min(width, A.rows - 1 - j); i++) {
            Scalar value = at(W, place + i, place) = value_at(A, j + i, j);
            if (place + i < b) at(W, place, place + i) = conjugate(value);
        }
    }
}

void tridiagonalize_narrow_band(Operand A, Index width, Real *d, Real *e)
{
    Index n = A.rows, b = kernel(band_width)();
    if (n == 0) return;
    OPEN_SCRATCH(scratch);
    Index count = 1 + ceil_div(n - 1, b), pieces = ceil_div(n - 1, MOST_BULGES);
    Chase chase = {n, b, take(&scratch, Scalar, count * 2 * b * b),
                   d, e, take(&scratch, PieceProgress, pieces)};
    fill_windows(A, width, b, count, chase.windows);
    for (Index piece = 0; piece < pieces; piece++) atomic_init(&chase.progress[piece].windows, 0);

    /* A piece spans LAG * MOST_BULGES windows, and needs slack to hide its wait for the one before. */
    Index room = count / tuned(3 * LAG * MOST_BULGES, 1);
    parallel_for(room, pieces, chase_sweeps, &chase);
    d[n - 1] = departed_diagonal(&chase);
}
