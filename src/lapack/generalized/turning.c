#include "lapack/generalized/turning.h"

#include "blas/blas.h"

enum { SHARE_ROWS = 32 };

typedef struct {
    const Replay *replays;
    Index count, pieces;
} Work;

static void replay_piece(void *context, Index piece)
{
    const Work *work = context;
    for (Index r = 0; r < work->count; r++) {
        Replay share = work->replays[r];
        Range rows = share_of(share.X.rows, SHARE_ROWS, work->pieces, piece);
        share.X = row_range(share.X, rows.from, rows.to);
        if (share.X.rows > 0) kernel(replay_runs)(&share);
    }
}

void replay_together(const Replay *replays, Index count, Index turns)
{
    Index rows = 0;
    for (Index r = 0; r < count; r++) rows += replays[r].X.rows;
    Work work = {replays, count, threads_for(level3_nanoseconds(rows, turns, 3))};
    if (work.pieces > 1) parallel_for(work.pieces, work.pieces, replay_piece, &work);
    for (Index r = 0; work.pieces == 1 && r < count; r++)
        if (replays[r].X.rows > 0) kernel(replay_runs)(&replays[r]);
}

void turn_pencil_rows(const Pencil *p, Run run, Range columns)
{
    replay_all(1, on_rows(&run, 1, p->A, columns.from, columns.to),
               on_rows(&run, 1, p->B, columns.from, columns.to), on_vectors(&run, 1, p->Q));
}

void turn_pencil_columns(const Pencil *p, Run run, Range rows)
{
    replay_all(1, on_columns(&run, 1, p->A, rows.from, rows.to),
               on_columns(&run, 1, p->B, rows.from, rows.to), on_vectors(&run, 1, p->Z));
}

void clear_under(const Pencil *p, Index k, Index j, Index count, Index to)
{
    Turn turns[2];
    for (Index i = k + count; i > k; i--) {
        Rotation g = make_rotation(at(p->A, i - 1, j), at(p->A, i, j));
        at(p->A, i - 1, j) = g.r, at(p->A, i, j) = 0;
        turns[k + count - i] = (Turn){g.c, g.s};
    }
    turn_pencil_rows(p, (Run){turns, k, k + count, UPWARD}, (Range){j + 1, to});
}

void clear_under_diagonal(const Pencil *p, Index k, Index count, Range rows)
{
    Turn turns[2];
    if (count == 2) pair_clearing_left(&p->B, k, turns);
    else turns[0] = turn_clearing_left(at(p->B, k + 1, k), at(p->B, k + 1, k + 1));
    turn_pencil_columns(p, (Run){turns, k, k + count, UPWARD}, rows);
    at(p->B, k + 1, k) = at(p->B, k + count, k) = 0;
}
