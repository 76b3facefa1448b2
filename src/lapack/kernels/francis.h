/* The steps of the implicitly shifted QR iteration on a Hessenberg matrix. */
#pragma once

#include "core/dispatch.h"
#include "core/matrix.h"

/* A reflector of order 2 or 3, which takes the row x to x - (x0 + v0 x1 + v1 x2) w. */
typedef struct {
    Scalar v[2], w[3];
} ShortReflector;

/* For each k in [from, to), a reflector on the `order` positions from k, or on those before `end`. In real arithmetic the order is 3. */
typedef struct {
    ShortReflector *reflectors;
    Index from, to, end, order;
} Chase;

/* Moves a bulge down H and records its reflectors. The first comes from `start`, if that is given,
 * and brings the bulge in. Only rows from `first_row` and columns before `last_column` change. One of H's strides is 1. */
void chase_francis_bulge(const Matrix *H, const Chase *chase, const Scalar *start, Index first_row,
                         Index last_column) KERNEL(chase_francis_bulge);

/* X := X P, for the product P of the chases' reflectors or for its conjugate. X has contiguous
 * columns, and the first stands for position `first`. */
void replay_chases(const Chase *chases, Index count, bool conjugates, const Matrix *X, Index first)
    KERNEL(replay_chases);
