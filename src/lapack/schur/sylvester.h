/* Equations in quasi-triangular matrices that may be singular or nearly so.
 *
 * Nothing overflows, because no element of a solution may pass a ceiling under which every sum of
 * products with the coefficients is in range. Before one would, the whole equation is scaled down by
 * a power of two. The updates between blocks are therefore plain matrix products. */
#pragma once

#include "lapack/schur/spectrum.h"

typedef struct {
    Real least_pivot, ceiling;
    Index perturbed; /* 0, or the order of the last system that had a pivot raised to the least */
} Safeguards;

/* The least pivot for a matrix of this norm. With a smaller one, the factor that keeps a solution
 * under its ceiling could underflow. It is never above the matrix's rounding errors. */
static inline Real pivot_floor_for(Real norm)
{
    if (norm > 0 && ULP * norm < TINY) return larger(ULP * norm, SAFE_MIN * ULP);
    return TINY * (norm > 1 && norm <= REAL_MAX ? norm : 1);
}

/* The same, where a pivot at the level of the rounding errors is too small as well. */
static inline Real least_pivot_for(Real norm) { return larger(ULP * norm, pivot_floor_for(norm)); }

/* For sums of n terms whose coefficients are at most `norm`. */
static inline Real ceiling_for(Index n, Real norm)
{
    return REAL_MAX / 256 / (Real)max(n, 1) / (norm > REAL_MAX ? REAL_MAX : norm > 1 ? norm : 1);
}

/* Whether an element on or above diagonal `below` is infinite: a norm may be so without one. Scaling
 * would absorb it, and give a finite vector that means nothing. */
static inline bool holds_infinity(Real norm, Operand A, Index below)
{
    for (Index j = 0; norm > REAL_MAX && j < A.cols; j++)
        for (Index i = 0; i < min(j + below + 1, A.rows); i++)
            if (isinf(largest_part(at(A, i, j)))) return true;
    return false;
}

/* 1, or the power of two that brings top / bottom far enough under the ceiling not to be needed
 * again at once. */
static inline Real shrinkage(Real top, Real bottom, Real ceiling)
{
    if (!unlikely(top > ceiling * bottom && top <= REAL_MAX)) return 1;
    return ldexp((Real)1, ilogb(ceiling) + ilogb(bottom) - ilogb(top) - 6);
}

/* Each of these overwrites a right-hand side with the solution for `scale` times it, and returns
 * that scale. */

/* A X + sign X B = C, for A and B of order 1 or 2. */
Real solve_tiny_sylvester(Operand A, Real sign, Operand B, Matrix C, Safeguards *guards)
    TYPED(solve_tiny_sylvester);

/* op(A) X + sign X op(B) = C, for Schur forms A and B. */
Real solve_sylvester(char trans_a, Operand A, Real sign, char trans_b, Operand B, Matrix C,
                     Index *perturbed) TYPED(solve_sylvester);

/* M x = b, for M of order 1 or 2. */
Real solve_complex_block(Index order, Complex M[2][2], Complex x[2], Safeguards *guards)
    TYPED(solve_complex_block);

/* (T - shift) x = b in the rows [from, to) of a Schur form. x is a vector as in spectrum.h, with
 * contiguous columns, and all of it is scaled. T is not conjugated. */
Real solve_shifted(Operand T, Complex shift, Index from, Index to, Matrix x, Safeguards *guards)
    TYPED(solve_shifted);

/* (T - shift) x = c, or the same with the adjoint, for any x. If b is not NULL, it replaces the
 * imaginary part of that matrix's first row, and T's first block has order 1. */
Real solve_bordered(bool by_adjoint, Operand T, Complex shift, const Real *b, Matrix x,
                    Index *perturbed) TYPED(solve_bordered);
