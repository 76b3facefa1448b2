/* Kernels for orders so small that vectors and copies would cost more than they save. */
#pragma once

#include "core/dispatch.h"
#include "core/integers.h"
#include "core/shaped.h"

enum { TINY_LU_LIMIT = IS_COMPLEX ? 13 : 16, TINY_SOLVE_LIMIT = IS_COMPLEX ? 12 : 24 };

/* lu() for a square matrix of order 1 to TINY_LU_LIMIT. Unless `x` is NULL or A is singular,
 * also x := A^-1 x for one vector. */
Index tiny_lu(const Matrix *A, Integers pivots, const Matrix *x) KERNEL(tiny_lu);

/* B := U^-1 L^-1 B, for an order from 1 to TINY_SOLVE_LIMIT. */
void tiny_solve(const Triangle *L, const Triangle *U, const Matrix *B) KERNEL(tiny_solve);

/* B := T^-1 B, for a dense or packed triangle. */
void tiny_triangular_solve(const Shaped *T, const Matrix *B) KERNEL(tiny_triangular_solve);

/* Whether these beat solves by vectors. */
static inline bool suits_tiny_solve(Index n, Index nrhs)
{
    return n > 0 && n <= TINY_SOLVE_LIMIT && nrhs * (n + 4) <= TINY_SOLVE_LIMIT + 4;
}

/* As those of small_inverse.h, which turn to them up to this order. */
enum { TINY_INVERSE_LIMIT = 4 };
bool invert_tiny_upper(const Matrix *U, bool is_unit) KERNEL(invert_tiny_upper);
bool invert_tiny_lu(const Matrix *A, Integers pivots) KERNEL(invert_tiny_lu);
