#pragma once

#include "blas/level1/rotations.h"

/* [first corner; 0 last] */
typedef struct {
    Real first;
    Scalar corner;
    Real last;
} Upper2x2;

/* Each stands for [c s; -conj(s) c]. */
typedef struct {
    Rotation u, v, q;
} PairRotations;

/* U^H A Q and V^H B Q are lower triangular, and have parallel rows (Bai and Demmel, "Computing the
 * generalized singular value decomposition", SISC 14, 1993). */
PairRotations generalized_svd_2x2(Upper2x2 A, Upper2x2 B) TYPED(generalized_svd_2x2);
