/* Eigenvectors of a standard or a generalized Schur form, by back substitution on many at once.
 *
 * A left vector is the conjugate of a right one of the transpose, which is upper triangular again
 * when read backwards. */
#pragma once

#include "core/integers.h"
#include "core/threads.h"
#include "lapack/schur/spectrum.h"

static inline Operand turned_if(bool left, Operand T) { return left ? reversed(transposed(T)) : T; }

/* Solves for some rows of the vectors X, and takes their part from the rows above. Column j belongs
 * to the block that starts at place[j]. It is all zero until the band that holds that block. */
typedef void BandSolver(const void *context, Range band, Matrix X, const Index *place);

/* The vectors that are selected, or all if select is NULL, with V as wide as they need. With
 * `transforms`, V holds a matrix that is to multiply them. T, already turned, shows the blocks. */
void eigenvectors_by_panels(bool left, Operand T, BandSolver *solver, const void *context,
                            const Integers *select, bool transforms, Matrix V)
    TYPED(eigenvectors_by_panels);

/* Makes the largest abs1 of a vector 1. */
void normalize_largest(Matrix x) TYPED(normalize_largest);
