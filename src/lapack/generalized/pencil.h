/* The pencil A - lambda B, with the unitary matrices that gather what is done to it: Q A Z^H and
 * Q B Z^H never change. Q or Z has no rows if it is not wanted. */
#pragma once

#include "lapack/schur/spectrum.h"

typedef struct {
    Matrix A, B, Q, Z;
} Pencil;

/* Eigenvalue k is alpha(k) / beta(k). Beta is real and not negative, whatever its type. */
typedef struct {
    Spectrum alpha;
    Matrix beta;
} PencilSpectrum;
