/* Eigenvectors of a pencil, each scaled so that its largest abs1 is 1. */
#pragma once

#include "core/integers.h"
#include "lapack/generalized/pencil.h"

/* Of the standard Schur form (A, B): those selected, or all if select is NULL, with V as wide as they
 * need. With `transforms`, V holds Q (left) or Z (right) and gets the vectors of the original pencil.
 * Returns 0, or the position from 1 of a block of order 2 whose eigenvalues are real. */
Index pencil_eigenvectors(bool left, Operand A, Operand B, const Integers *select, bool transforms,
                          Matrix V) TYPED(pencil_eigenvectors);
