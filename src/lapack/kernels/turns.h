/* Runs of plane rotations, recorded near a pencil's diagonal and replayed on the rest of it. Unlike
 * reflectors, rotations do not swamp a small row of a graded pencil with the errors of a large one. */
#pragma once

#include "blas/level1/rotations.h"
#include "core/dispatch.h"
#include "core/matrix.h"

/* Takes two neighbouring rows (x, y) to (c x + s y, c y - conj(s) x). Columns get its conjugate. */
typedef struct {
    Real c;
    Scalar s;
} Turn;

/* The order of a run's turns, each named by the first of its two positions. */
typedef enum {
    UPWARD,   /* last - 1, ..., first */
    DOWNWARD, /* first, ..., last - 1 */
    PAIRED,   /* first + 1, first; first + 2, first + 1; ...; last - 1, last - 2. Real only. */
    CLOSING   /* the same, and then last - 1 */
} Course;

typedef struct {
    Turn *turns;
    Index first, last;
    Course course;
} Run;

/* With `on_rows` the runs turn the rows of the transpose of X, and otherwise X's columns. One of X's
 * strides is 1. An element's bits do not depend on the shape of X. */
typedef struct {
    const Run *runs;
    Index count;
    Flag on_rows;
    Matrix X;
} Replay;

void replay_runs(const Replay *replay) KERNEL(replay_runs);

/* For the columns (g, f): makes g zero. */
static inline Turn turn_clearing_left(Scalar g, Scalar f)
{
    Rotation rotation = make_rotation(f, g);
    return (Turn){rotation.c, -rotation.s};
}

/* The paired turns of columns k to k + 2 that clear the first of them in rows k + 1 and k + 2. */
static inline void pair_clearing_left(const Matrix *B, Index k, Turn turns[2])
{
    Matrix W = block(*B, k + 1, k, 2, 3);
    Rotation g = make_rotation(at(W, 0, 0), at(W, 1, 0));
    Scalar above[2], below[2];
    for (Index j = 0; j < 2; j++) {
        above[j] = g.c * at(W, 0, j + 1) + mul(g.s, at(W, 1, j + 1));
        below[j] = g.c * at(W, 1, j + 1) - mul(g.s, at(W, 0, j + 1));
    }
    turns[0] = turn_clearing_left(below[0], below[1]);
    turns[1] = turn_clearing_left(g.r, turns[0].c * above[0] + mul(turns[0].s, above[1]));
}
