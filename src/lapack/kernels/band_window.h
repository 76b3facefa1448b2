/* Factorizations and solves for narrow bands, with any strides. */
#pragma once

#include "core/band.h"
#include "core/dispatch.h"

/* The contracts of band_lu() and band_cholesky(). */
Index window_lu(const Band *band, Integers pivots) KERNEL(window_lu);
Index window_cholesky(const Band *band) KERNEL(window_cholesky);

/* x := L^-1 x or L^-T x, where L stands for band_lu()'s exchanges and eliminations. */
void undo_eliminations(const BandOperand *LU, Integers pivots, bool transposes, Scalar *x,
                       Index step) KERNEL(undo_eliminations);
