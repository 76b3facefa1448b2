/* The generalized Sylvester equation and its adjoint, for Schur forms (A, D) and (B, E):
 *
 *     A R - L B = scale C        A^H R + D^H L =  scale C
 *     D R - L E = scale F        R B^H + L E^H = -scale F
 *
 * R overwrites C, and L overwrites F. Overflow is avoided as in schur/sylvester.h. */
#pragma once

#include "core/threads.h"
#include "lapack/generalized/look_ahead.h"
#include "lapack/generalized/pencil.h"

typedef struct {
    Operand A, B, D, E;
    Matrix C, F;
} PencilEquation;

/* The equation between two diagonal blocks of the pencil (S, T). */
static inline PencilEquation coupling_equation(Matrix S, Matrix T, Range first, Range second,
                                               Matrix C, Matrix F)
{
    Index i = first.from, m = first.to - i, j = second.from, n = second.to - j;
    return (PencilEquation){operand(block(S, i, i, m, m)),
                            operand(block(S, j, j, n, n)),
                            operand(block(T, i, i, m, m)),
                            operand(block(T, j, j, n, n)),
                            C,
                            F};
}

static inline Real solution_norm(const PencilEquation *e)
{
    return hypotenuse(general_norm('F', e->C), general_norm('F', e->F));
}

typedef struct {
    Real scale;
    Index perturbed; /* 0, unless the two spectra meet or nearly do */
    Index systems;   /* the number of pairs of diagonal blocks */
} SylvesterOutcome;

SylvesterOutcome solve_pencil_sylvester(bool by_adjoint, const PencilEquation *e)
    TYPED(solve_pencil_sylvester);

/* For orders of 1 or 2, where all four matrices are full and of moderate size. Returns the scale. */
Real solve_tiny_pencil_sylvester(const PencilEquation *e) TYPED(solve_tiny_pencil_sylvester);

/* Solves the equation with terms added to C and F that make the solution large. */
SylvesterOutcome probe_pencil_sylvester(Probe probe, const PencilEquation *e)
    TYPED(probe_pencil_sylvester);

/* An upper bound on the equation's least singular value, from a probe that starts with C = F = 0. */
Real pencil_separation(Probe probe, const PencilEquation *e, SylvesterOutcome *outcome)
    TYPED(pencil_separation);
