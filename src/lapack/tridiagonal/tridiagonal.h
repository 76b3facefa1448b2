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

/* A copy, in band storage, of the tridiagonal matrix with these diagonals. One that is NULL is left
 * out, to be implied by with_mirror_image(). The main one is `middle`, or else `real_middle`. */
Shaped tridiagonal_as_band(Scratch *scratch, Index n, const Scalar *below, const Scalar *middle,
                           const Real *real_middle, const Scalar *above) TYPED(tridiagonal_as_band);

/* A is from tridiagonal_as_band(), or blank_of_order() for a condition estimate. */
System tridiagonal_system(Shaped A, const Tridiagonal *LU) TYPED(tridiagonal_system);
System definite_tridiagonal_system(Shaped half, const DefiniteTridiagonal *F)
    TYPED(definite_tridiagonal_system);

static inline Shaped blank_of_order(Index n)
{
    return shaped_dense(WHOLE, operand_view(NULL, n, n, 0, 0));
}
