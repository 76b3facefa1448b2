/* Applying recorded turns to a pencil. */
#pragma once

#include "core/threads.h"
#include "lapack/generalized/pencil.h"
#include "lapack/kernels/turns.h"

/* The runs on X's rows, in some of its columns; and on its columns, in some of its rows. */
static inline Replay on_rows(const Run *runs, Index count, Matrix X, Index from, Index to)
{
    return (Replay){runs, count, true, transposed(column_range(X, from, to))};
}

static inline Replay on_columns(const Run *runs, Index count, Matrix X, Index from, Index to)
{
    return (Replay){runs, count, false, row_range(X, from, to)};
}

static inline Replay on_vectors(const Run *runs, Index count, Matrix X)
{
    return (Replay){runs, count, false, X};
}

/* Their matrices do not overlap. Each has about so many turns. */
void replay_together(const Replay *replays, Index count, Index turns) TYPED(replay_together);

#define replay_all(turns, ...)                                                                     \
    do {                                                                                           \
        const Replay replays_[] = {__VA_ARGS__};                                                   \
        replay_together(replays_, COUNT_OF(replays_), turns);                                      \
    } while (0)

/* One run on the rows of A and B in a range of columns, and on Q; or on their columns, and on Z. */
void turn_pencil_rows(const Pencil *p, Run run, Range columns) TYPED(turn_pencil_rows);
void turn_pencil_columns(const Pencil *p, Run run, Range rows) TYPED(turn_pencil_columns);

/* Zeroes the 1 or 2 elements under (k, j) of A by turning rows, up to column `to`. */
void clear_under(const Pencil *p, Index k, Index j, Index count, Index to) TYPED(clear_under);

/* Zeroes the 1 or 2 elements under (k, k) of B by turning columns, in the given rows. */
void clear_under_diagonal(const Pencil *p, Index k, Index count, Range rows)
    TYPED(clear_under_diagonal);
