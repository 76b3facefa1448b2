/* Eigenvectors of a standard or a generalized Schur form, by back substitution on many at once.
 *
 * A left vector is the conjugate of a right one of the transpose, which is upper triangular again
 * when read backwards. */
#pragma once

#include "core/integers.h"
#include "core/threads.h"
#include "lapack/schur/spectrum.h"

static inline Operand turned_if(bool left, Operand T) { return left ? reversed(transposed(T)) : T; }

/* The two steps on vectors X, whose column j belongs to the block that starts at place[j]. A column
 * is all zero until the band that holds its block. */
typedef struct {
    /* Finds the band's rows. */
    void (*solve)(const void *form, Range band, Matrix X, const Index *place);
    /* Takes their part from the rows between `top` and the band. */
    void (*update)(const void *form, Index top, Range band, Matrix X, const Index *place);
    const void *form;
} Substitution;

/* The vectors that are selected, or all if select is NULL, with V as wide as they need. With
 * `transforms`, V holds a matrix that is to multiply them. T, already turned, shows the blocks. */
void eigenvectors_by_panels(bool left, Operand T, const Substitution *steps, const Integers *select,
                            bool transforms, Matrix V) TYPED(eigenvectors_by_panels);

/* Makes the largest abs1 of a vector 1. */
void normalize_largest(Matrix x) TYPED(normalize_largest);
