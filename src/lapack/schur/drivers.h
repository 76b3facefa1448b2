/* Eigenvalues, eigenvectors and the Schur form of a general matrix. Both drivers return 0, or the
 * number of leading eigenvalues that were not found: all, if A is not finite. */
#pragma once

#include "core/selector.h"
#include "lapack/schur/hessenberg.h"
#include "lapack/schur/spectrum.h"

typedef struct {
    Matrix A, VL, VR; /* vectors that are not wanted have no rows */
    Spectrum w;
    char balancing, sense;
    Real *of_values, *of_vectors; /* the conditions that `sense` asks for */
    Real *record, *norm;          /* of the balancing and of its result, or NULL */
    Range active;                 /* set by the balancing */
} EigenProblem;

Index solve_eigenproblem(EigenProblem *p) TYPED(solve_eigenproblem);

typedef struct {
    Matrix A, Z;
    Spectrum w;
    const Selector *select; /* or NULL */
    char sense;
    Real *of_mean, *of_subspace;
    Index *selected;
} SchurProblem;

/* Also returns n + 1 if the selected eigenvalues could not be moved, and n + 2 if moving them has
 * changed which are selected. */
Index decompose_schur(const SchurProblem *p) TYPED(decompose_schur);
