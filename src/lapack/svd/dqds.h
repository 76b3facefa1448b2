/* The differential qd algorithm with shifts (Fernando and Parlett, "Accurate singular values and
 * differential qd algorithms", 1994). It finds, to high relative accuracy, the eigenvalues of B^T B
 * from the squares q and e of the elements of a bidiagonal B. */
#pragma once

#include "core/scalar.h"

/* Two arrays lie interleaved in z, and a transform writes the one from the other. */
typedef struct {
    Real *z;
    Index first, last, side;
} QdArray;

#define qd_q(a, k) ((a).z[4 * (k) + (a).side])
#define qd_e(a, k) ((a).z[4 * (k) + 2 + (a).side])

/* A transform's last three pivots, the last first, and the least pivot up to each of them. */
typedef struct {
    Real last[3], least[3];
    Real least_e;
} QdPivots;

typedef struct {
    QdArray array;
    Real shifted, shifted_error; /* the sum of the shifts so far */
    Real shift;
    QdPivots pivots;
    Index transforms, failures, divisions;
} Dqds;

/* The shift was too large unless least[0] >= 0. With no shift, pivots under `negligible` become 0. */
QdPivots qd_transform(QdArray a, Real shift, Real negligible) REAL_TYPED(qd_transform);

/* With no shift, and safe from zeros, overflow and underflow. */
QdPivots qd_safe_transform(QdArray a, Real negligible) REAL_TYPED(qd_safe_transform);

/* A lower bound on the smallest eigenvalue. */
Real qd_shift(QdArray a) REAL_TYPED(qd_shift);

/* Takes converged eigenvalues off the end, leaving eigenvalue k in z[4 k]. */
void qd_deflate(Dqds *state) REAL_TYPED(qd_deflate);

/* One successful transform. It leaves `side` as it was. */
void qd_advance(Dqds *state) REAL_TYPED(qd_advance);

/* All eigenvalues of state->array, into z[4 k], in no order. Returns false if it gives up. */
bool qd_eigenvalues(Dqds *state) REAL_TYPED(qd_eigenvalues);
