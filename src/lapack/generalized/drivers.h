/* Eigenvalues, eigenvectors and the Schur form of a general pencil. Both drivers return 0, or the
 * number of leading eigenvalues that were not found: all, if A or B is not finite. */
#pragma once

#include "core/selector.h"
#include "core/threads.h"
#include "lapack/generalized/pencil.h"

typedef struct {
    Pencil p; /* Q and Z get the left and right eigenvectors */
    PencilSpectrum w;
    char balancing, sense;
    Real *of_values, *of_vectors; /* the conditions that `sense` asks for */
    Real *of_rows, *of_columns;   /* the records of the balancing, or NULL */
    Real *norm_of_a, *norm_of_b;  /* of its result, or NULL */
    Range active;                 /* set by the balancing */
} PencilEigenProblem;

/* Also returns n + 2 if the eigenvectors could not be found. */
Index solve_pencil_eigenproblem(PencilEigenProblem *e) TYPED(solve_pencil_eigenproblem);

typedef struct {
    Pencil p;
    PencilSpectrum w;
    const PencilSelector *select; /* or NULL */
    char sense;
    Real *projections, *separations; /* two of each, as `sense` asks */
    Index *selected;
} PencilSchurProblem;

/* Also returns n + 3 if the selected eigenvalues could not be moved, and n + 2 if moving them has
 * changed which are selected. */
Index decompose_pencil(const PencilSchurProblem *s) TYPED(decompose_pencil);
