#pragma once

#include "blas/blas.h"
#include "lapack/kernels/tiny.h"

/* B := (L U)^-1 B */
ALWAYS_INLINE void solve_factored(Triangle L, Triangle U, Matrix B)
{
    if (suits_tiny_solve(B.rows, B.cols)) {
        kernel(tiny_solve)(&L, &U, &B);
        return;
    }
    solve_left(L, B);
    solve_left(U, B);
}
