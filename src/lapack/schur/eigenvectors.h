/* Eigenvectors, each scaled so that its largest abs1 is 1. */
#pragma once

#include "core/integers.h"
#include "lapack/schur/spectrum.h"

/* Of the Schur form T: those selected, or all if select is NULL, with V as wide as they need. With
 * `transforms`, V holds the Schur vectors and gets the eigenvectors of the original matrix. */
void schur_eigenvectors(bool left, Operand T, const Integers *select, bool transforms, Matrix V)
    TYPED(schur_eigenvectors);

/* Of the Hessenberg matrix H, by inverse iteration from x if `has_start`. A zero pivot becomes
 * `perturbation`. Returns whether x grew enough to be accepted. */
bool hessenberg_eigenvector(bool left, Operand H, Complex eigenvalue, bool has_start,
                            Real perturbation, Matrix x) TYPED(hessenberg_eigenvector);
