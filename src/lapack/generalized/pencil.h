/* What the routines on a pencil share. */
#pragma once

#include "lapack/schur/equivalence.h"

/* Eigenvalue k is alpha(k) / beta(k). Beta is real and not negative, whatever its type. */
typedef struct {
    Spectrum alpha;
    Matrix beta;
} PencilSpectrum;
