/* An orthogonal matrix of order 2 n in bidiagonal-block form, and the QR iteration on it (Sutton,
 * "Computing the complete CS decomposition", Numer. Algorithms 50, 2009).
 *
 * The form is a chain of levels. Level 2 i is row i of the top blocks and of the bottom ones; level
 * 2 i + 1 is column i + 1 of the left blocks and column i of the right ones. Each level has a unit
 * vector, (cos theta, sin theta) or (sin phi, cos phi), and the four elements in which two
 * neighbors meet are the products of outgoing() of the first with the vector of the second. */
#pragma once

#include "blas/level1/rotations.h"
#include "lapack/kernels/rotation_waves.h"

typedef struct {
    Real part[2];
} Level;

/* Levels -1 and 2 n - 1 are the ends, which have phi = 0. */
static inline Level *new_chain(Scratch *scratch, Index n)
{
    Level *chain = take(scratch, Level, 2 * n + 1) + 1;
    chain[-1] = chain[2 * n - 1] = (Level){{0, 1}};
    return chain;
}

static inline Level outgoing(Level level, Index k)
{
    const Real *part = level.part;
    return k & 1 ? (Level){{part[1], -part[0]}} : (Level){{-part[1], part[0]}};
}

/* Where half a of level k meets half b of the next. */
static inline Real link_of(const Level *chain, Index k, Index a, Index b)
{
    return outgoing(chain[k], k).part[a] * chain[k + 1].part[b];
}

/* Of a nonnegative level. Angles come from it, so that they are ordered as their tangents are. */
static inline Real tangent_of(Level level)
{
    return level.part[1] / larger(level.part[0], SAFE_MIN);
}

void chain_from_angles(Index n, const Real *theta, const Real *phi, Level *chain)
    REAL_TYPED(chain_from_angles);

/* For nonnegative levels. phi may be NULL. */
void chain_to_angles(Index n, const Level *chain, Real *theta, Real *phi)
    REAL_TYPED(chain_to_angles);

/* Starts a QR sweep on a bidiagonal matrix whose first row is (x, y). It takes (x^2 - shift^2, x y)
 * to (r, 0) with r >= 0, and is a right angle if both are 0. Only c and s are meaningful. */
RealRotation shifted_rotation(Real x, Real y, Real shift) REAL_TYPED(shifted_rotation);

typedef struct {
    Level *chain;
    Index last; /* the angles after this one have converged */
    Index sweeps_left;
} ChainIteration;

/* Records the rotations of the top, bottom, left and right vectors, until the batches are full or
 * the iteration ends, which gives false. The levels take either sign. */
bool record_chain_sweeps(ChainIteration *it, Batch batches[4]) REAL_TYPED(record_chain_sweeps);
