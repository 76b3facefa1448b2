#pragma once

#include "blas/blas.h"
#include "lapack/kernels/tiny.h"
#include "lapack/kernels/triangles_in_lanes.h"

/* B := (L U)^-1 B */
ALWAYS_INLINE void solve_factored(Triangle L, Triangle U, Matrix B)
{
    if (suits_tiny_solve(B.rows, B.cols)) {
        kernel(tiny_solve)(&L, &U, &B);
        return;
    }
    const Shaped both[] = {shaped_of_triangle(L), shaped_of_triangle(U)};
    if (suits_lanes(both, B)) {
        kernel(solve_triangles_in_lanes)(both, 2, &B);
        return;
    }
    solve_left(L, B);
    solve_left(U, B);
}
