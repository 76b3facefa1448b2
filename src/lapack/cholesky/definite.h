/* A positive definite system whose matrix and Cholesky factor are dense, band or packed. */
#pragma once

#include "lapack/kernels/triangles_in_lanes.h"
#include "lapack/triangular/solve.h"

/* B := A^-1 B, given U or L. */
static inline void solve_by_factor(Shaped F, Matrix B)
{
    const Shaped L = F.above ? shaped_op('C', F) : F, both[] = {L, shaped_op('C', L)};
    if (suits_lanes(both, B)) kernel(solve_triangles_in_lanes)(both, 2, &B);
    else triangular_solve(both[0], B), triangular_solve(both[1], B);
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
