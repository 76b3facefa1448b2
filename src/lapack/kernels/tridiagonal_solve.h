/* Tridiagonal factorizations, and solves.
 * Each is one chain of dependent operations, which fused multiply-adds shorten. n is positive. */
#pragma once

#include "core/dispatch.h"
#include "core/integers.h"
#include "core/matrix.h"

/* A matrix in below, middle and above; then its factors, as gttrf stores them. */
typedef struct {
    Index n;
    Scalar *below, *middle, *above, *fill_in;
    Integers pivots;
} Tridiagonal;

/* A Hermitian matrix by its diagonal and subdiagonal; then D, and the subdiagonal of a unit L. */
typedef struct {
    Index n;
    Real *middle;
    Scalar *below;
    bool conjugate; /* `below` holds the superdiagonal */
} DefiniteTridiagonal;

/* LU with partial pivoting. Returns 0, or the position, from 1, of the first zero pivot. Given a
 * right-hand side, it solves instead of storing L and the pivots, and fill_in may be `below`. */
Index factor_tridiagonal(const Tridiagonal *A, Scalar *x, Index step) KERNEL(factor_tridiagonal);

/* L D L^H. Returns 0, or the order of the first leading minor that is not positive. */
Index factor_definite_tridiagonal(const DefiniteTridiagonal *matrix)
    KERNEL(factor_definite_tridiagonal);

/* Exactly one of the two factorizations is given. */
typedef struct {
    char trans;
    const Tridiagonal *general;
    const DefiniteTridiagonal *definite;
} TridiagonalSolve;

/* B := op(A)^-1 B. A column's bits may depend on how many there are. */
void substitute_tridiagonal(const TridiagonalSolve *solve, const Matrix *B)
    KERNEL(substitute_tridiagonal);
