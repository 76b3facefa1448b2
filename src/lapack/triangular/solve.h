/* Triangular systems in dense, band or packed storage. */
#pragma once

#include "lapack/auxiliary/norms.h"
#include "lapack/expert/system.h"

/* 0, or the position from 1 of the first zero on the diagonal. */
Index first_zero_pivot(Shaped T) TYPED(first_zero_pivot);

/* B := T^-1 B */
void triangular_solve(Shaped T, Matrix B) TYPED(triangular_solve);

/* The same, as trtrs does it: if T is singular, only returns first_zero_pivot(). */
static inline Index checked_triangular_solve(Shaped T, Matrix B)
{
    Index zero = first_zero_pivot(T);
    if (!zero) triangular_solve(T, B);
    return zero;
}

/* Each column x of X := T^-1 (scale x), with a scale from 0 to 1 that keeps it well short of
 * overflow. If T is singular, the scale is 0 and x is a null vector. */
void safe_triangular_solve(Shaped T, Matrix X, Real *scales) TYPED(safe_triangular_solve);

/* The sum of abs1 over each column, less the diagonal: the CNORM of latrs. */
void off_diagonal_norms(Shaped T, Real *norms) TYPED(off_diagonal_norms);

/* For reciprocal_condition() and bound_errors(). */
System triangular_system(Shaped T) TYPED(triangular_system);

static inline Real triangular_condition(char norm, Shaped T)
{
    System system = triangular_system(T);
    return reciprocal_condition(&system, norm, shaped_norm(norm, T));
}
