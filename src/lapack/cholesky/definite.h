/* A positive definite system whose matrix and Cholesky factor are profiles: dense or packed. */
#pragma once

#include "lapack/triangular/solve.h"

/* B := A^-1 B, given U or L. */
static inline void solve_by_factor(Profile F, Matrix B)
{
    Profile L = F.above ? profile_op('C', F) : F;
    triangular_solve(L, B);
    triangular_solve(profile_op('C', L), B);
}

static inline void solve_definite(const System *system, char trans UNUSED, Matrix B)
{
    solve_by_factor(*(const Profile *)system->context, B);
}

static inline System definite_system(Profile half, const Profile *F)
{
    return (System){mirrored_profile(HERMITIAN, half), solve_definite, .context = F};
}

static inline Real definite_condition(Profile F, Real anorm)
{
    System system = definite_system(F, &F);
    return reciprocal_condition(&system, '1', anorm);
}
