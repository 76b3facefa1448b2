/* Tridiagonal systems, general and positive definite. */
#pragma once

#include "lapack/expert/system.h"
#include "lapack/kernels/tridiagonal_solve.h"

static inline Index tridiagonal_lu(const Tridiagonal *A)
{
    return A->n > 0 ? kernel(factor_tridiagonal)(A, NULL, 0) : 0;
}

static inline Index tridiagonal_ldl(const DefiniteTridiagonal *A)
{
    return A->n > 0 ? kernel(factor_definite_tridiagonal)(A) : 0;
}

/* B := op(A)^-1 B, given the factors of A. */
void tridiagonal_lu_solve(char trans, const Tridiagonal *LU, Matrix B) TYPED(tridiagonal_lu_solve);
void tridiagonal_ldl_solve(const DefiniteTridiagonal *F, Matrix B) TYPED(tridiagonal_ldl_solve);

/* A is from tridiagonal_profile(), or any profile of the right order for a condition estimate. */
System tridiagonal_system(Profile A, const Tridiagonal *LU) TYPED(tridiagonal_system);
System definite_tridiagonal_system(Profile half, const DefiniteTridiagonal *F)
    TYPED(definite_tridiagonal_system);

static inline Profile profile_of_order(Index n)
{
    return dense_profile(operand_view(NULL, n, n, 0, 0));
}
