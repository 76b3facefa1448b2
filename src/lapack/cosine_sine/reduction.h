/* Reductions of a partitioned unitary matrix, or of its left blocks, to bidiagonal-block form. */
#pragma once

#include "core/matrix.h"
#include "lapack/cosine_sine/chain.h"

/* The reflectors that act on the rows, or on the columns, of one half. Those of the columns are the
 * QR reflectors of the transposed view. */
typedef struct {
    Scalar *tau;
    Matrix factor; /* unless it has no rows, it gets a copy of them, ready for form_factor() */
    Index count;
    Index skipped; /* the first lines, which no reflector touches */
} Reflectors;

/* Where the vectors of each half stand, in an array of four. */
enum { TOP, BOTTOM, LEFT, RIGHT };

void form_factor(const Reflectors *h) TYPED(form_factor);

/* X[a][b] is the block in half a of the rows and half b of the columns. */
typedef struct {
    Matrix X[2][2];
    bool has_other_signs; /* whether the negative sines are to be below the diagonal */
} Partition;

/* For a left half that is no larger than any other. */
void reduce_blocks(Partition blocks, Level *chain, Reflectors h[4]) TYPED(reduce_blocks);

static inline Index angle_count(Index m, Index p, Index q)
{
    return min(min(p, m - p), min(q, m - q));
}

/* The same from the left blocks alone, for any `smallest` half (Sutton, "Stable computation of the CS
 * decomposition: simultaneous bidiagonalization", SIMAX 33, 2012). If that is RIGHT, `phantom` gets
 * the reflectors of a column that stands in for the missing ones. h[RIGHT] is not used. */
void reduce_left_blocks(int smallest, const Matrix X[2], Scalar *phantom, Level *chain,
                        Reflectors h[4]) TYPED(reduce_left_blocks);
