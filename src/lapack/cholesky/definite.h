/* A positive definite system whose matrix and Cholesky factor are dense, band or packed. */
#pragma once

#include "lapack/triangular/solve.h"

/* B := A^-1 B, given U or L. */
static inline void solve_by_factor(Shaped F, Matrix B)
{
    Shaped L = F.above ? shaped_op('C', F) : F;
    triangular_solve(L, B);
    triangular_solve(shaped_op('C', L), B);
}

static inline void solve_definite(const System *system, char trans UNUSED, Matrix B)
{
    solve_by_factor(*(const Shaped *)system->context, B);
}

static inline System definite_system(Shaped half, const Shaped *F)
{
    return (System){with_mirror_image(HERMITIAN, half), solve_definite, .context = F};
}

static inline Real definite_condition(Shaped F, Real anorm)
{
    System system = definite_system(F, &F);
    return reciprocal_condition(&system, '1', anorm);
}
