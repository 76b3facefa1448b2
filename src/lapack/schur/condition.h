/* Reciprocal condition numbers from a Schur form: Bai, Demmel and McKenney, "On computing condition
 * numbers for the nonsymmetric eigenproblem", ACM TOMS 19, 1993. */
#pragma once

#include "core/integers.h"
#include "lapack/schur/spectrum.h"

/* Of the selected eigenvalues (job E or B) and eigenvectors (V or B), or of all if select is NULL.
 * The eigenvalues need their vectors. */
void eigenpair_conditions(char job, Operand T, const Integers *select, Operand VL, Operand VR,
                          Real *of_values, Real *of_vectors) TYPED(eigenpair_conditions);

/* Brings the m selected eigenvalues to the top, and finds the condition of their mean (job E or B)
 * and of their subspace (V or B). Returns false, with conditions of 0, if they cannot be moved. */
bool reorder_cluster(char job, Matrix T, Matrix Q, Integers select, Index m, Real *of_mean,
                     Real *of_subspace) TYPED(reorder_cluster);

/* |y^H z| / (|y| |x|), for vectors as in spectrum.h. */
Real scaled_inner_product(Operand y, Operand z, Operand x) TYPED(scaled_inner_product);

/* x := x / scale. An overflow here is meant: it makes a separation 0. */
void remove_scale(Real scale, Matrix x) TYPED(remove_scale);

/* A lower bound on the reciprocal norm of the projector [I X / scale; 0 0]. */
static inline Real projector_condition(Real scale, Matrix X)
{
    Real norm = general_norm('F', X);
    return norm == 0 ? 1 : scale / hypotenuse(scale, norm);
}
