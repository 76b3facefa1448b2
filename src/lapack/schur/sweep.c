/* A train of small bulges moves down the diagonal, one window at a time. Outside the window its
 * reflectors are replayed on strips held in registers, which takes under half the arithmetic of
 * multiplying by their product. */
#include "blas/blas.h"
#include "lapack/schur/iteration.h"

enum { SPACING = 3, LONGEST_TRAIN = 10, STRIP_ROWS = PICK(96, 48, 32, 16) };

void apply_chases(const Chase *chases, Index count, bool conjugates, Matrix X, Index first)
{
    if (X.row_stride == 1) {
        kernel(replay_chases)(chases, count, conjugates, &X, first);
        return;
    }
    OPEN_SCRATCH(scratch);
    Matrix buffer = new_matrix(&scratch, STRIP_ROWS, X.cols);
    for (Index i = 0; i < X.rows; i += STRIP_ROWS) {
        Matrix rows = row_range(X, i, min(i + STRIP_ROWS, X.rows));
        Matrix strip = row_range(buffer, 0, rows.rows);
        copy(rows, strip);
        kernel(replay_chases)(chases, count, conjugates, &strip, first);
        copy(strip, rows);
    }
}

typedef struct {
    Chase chases[LONGEST_TRAIN];
    Index count, first, pieces;
    Matrix right, above, vectors; /* the first is transposed */
} Window;

static void replay_on_share(const Window *w, bool conjugates, Matrix X, Index piece)
{
    Range rows = share_of(X.rows, STRIP_ROWS, w->pieces, piece);
    if (rows.to > rows.from)
        apply_chases(w->chases, w->count, conjugates, row_range(X, rows.from, rows.to), w->first);
}

static void replay_piece(void *context, Index piece)
{
    const Window *w = context;
    replay_on_share(w, true, w->right, piece);
    replay_on_share(w, false, w->above, w->pieces - 1 - piece);
    replay_on_share(w, false, w->vectors, piece);
}

static void update_outside(const Schur *s, Range active, Window *w, Index last)
{
    Range kept = s->wants_form ? (Range){0, s->H.cols} : active;
    Index first = w->first, width = last - first;
    w->right = transposed(block(s->H, first, last, width, kept.to - last));
    w->above = block(s->H, kept.from, first, first - kept.from, width);
    w->vectors = column_range(s->Z, first, last);
    Index rows = w->right.rows + w->above.rows + w->vectors.rows;
    w->pieces = threads_for(level3_nanoseconds(rows, width, 2 * w->count));
    parallel_for(w->pieces, w->pieces, replay_piece, w);
}

static void run_train(const Schur *s, Range active, const ShiftPair *shifts, Index bulges)
{
    Index top = active.from, end = active.to, length = SPACING * (bulges - 1);
    Index stride = max(SPACING * bulges, tuned(12, 2));
    OPEN_SCRATCH(scratch);
    ShortReflector *reflectors = take(&scratch, ShortReflector, bulges * stride);
    for (Index head = top; head - length < end - 1; head += stride) {
        Window w = {.first = max(head - length, top)};
        Index last = min(head + stride + 2, end);
        for (Index b = 0; b < bulges; b++) {
            Index from = head - SPACING * b;
            Chase chase = {reflectors + b * stride, max(from, top), min(from + stride, end - 1),
                           end, 3};
            if (chase.from >= chase.to) continue;
            Scalar x[3];
            if (from <= top) start_bulge(operand(diagonal_block(s->H, top, end)), shifts[b], x);
            kernel(chase_francis_bulge)(&s->H, &chase, from <= top ? x : NULL, w.first, last);
            w.chases[w.count++] = chase;
        }
        update_outside(s, active, &w, last);
    }
}

void multishift_sweep(const Schur *s, Range active, const ShiftPair *shifts, Index pairs)
{
    if (pairs < 1 || active.to - active.from < 2) return;
    Index train = even_block(pairs, tuned(LONGEST_TRAIN, 2), 1);
    for (Index b = 0; b < pairs; b += train)
        run_train(s, active, shifts + b, min(train, pairs - b));
}
