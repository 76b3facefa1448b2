/* Reciprocal condition numbers from a generalized Schur form: Kagstrom and Poromaa, "Computing
 * eigenspaces with specified eigenvalues of a regular matrix pair", Numer. Algorithms 12, 1996. */
#pragma once

#include "core/integers.h"
#include "lapack/generalized/pencil.h"

/* Of the selected eigenvalues (job E or B) and eigenvectors (V or B), or of all if select is NULL.
 * The eigenvalues need their vectors, which are those of (A, B) itself, not transformed back. */
void pencil_eigenpair_conditions(char job, Operand A, Operand B, const Integers *select, Operand VL,
                                 Operand VR, Real *of_values, Real *of_vectors)
    TYPED(pencil_eigenpair_conditions);

typedef enum { NO_SEPARATIONS, FROBENIUS_SEPARATIONS, ONE_NORM_SEPARATIONS } Separations;

/* Brings the m selected eigenvalues to the top, and leaves the form standard. Unless `projections` is
 * NULL it gets the reciprocal norms of the left and right projections onto the cluster; `separations`
 * gets estimates of Difu and Difl, if any kind is asked for. Returns false, with all of these 0, if
 * the eigenvalues cannot be moved. */
bool reorder_pencil_cluster(const Pencil *p, Integers select, Index m, Real projections[2],
                            Separations kind, Real separations[2]) TYPED(reorder_pencil_cluster);
