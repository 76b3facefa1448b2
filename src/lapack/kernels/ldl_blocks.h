/* Solving with the blocks of D. */
#pragma once

#include "lapack/kernels/divisor.h"
#include "lapack/kernels/ldl.h"

ALWAYS_INLINE Divisor single_of(Symmetry symmetry, Scalar d)
{
    return symmetry == HERMITIAN ? divisor_of(re(d)) : divisor_of(d);
}

/* A block [a b'; b c] of D, scaled by b: the pivot rules make b large enough that this is safe. */
typedef struct {
    Divisor below, above;        /* b and b' */
    Scalar first, cross, second; /* the inverse is [first -cross; -cross second] diag(b', b)^-1 */
} Pair;

ALWAYS_INLINE Pair pair_of(Symmetry symmetry, Scalar a, Scalar b, Scalar c)
{
    Divisor below = divisor_of(b), above = below;
    if (symmetry == HERMITIAN) {
        a = re(a), c = re(c);
        above.value = conjugate(b), above.reciprocal = conjugate(below.reciprocal);
    }
    a = over(a, above), c = over(c, below);
    Scalar cross = quick_reciprocal(mul(a, c) - 1);
    return (Pair){below, above, mul(c, cross), cross, mul(a, cross)};
}

/* The one that begins at row k. */
ALWAYS_INLINE Pair pair_at(const Ldl *F, Index k)
{
    Scalar b = F->scheme == ROOK_SEPARATE ? element(F->e, k) : ldl_at(F, k + 1, k);
    return pair_of(F->symmetry, ldl_at(F, k, k), b, ldl_at(F, k + 1, k + 1));
}

ALWAYS_INLINE void solve_pair(const Pair *D, Scalar *x, Scalar *y)
{
    Scalar u = over(*x, D->above), v = over(*y, D->below);
    *x = mul(D->first, u) - mul(D->cross, v);
    *y = mul(D->second, v) - mul(D->cross, u);
}

ALWAYS_INLINE void vsolve_pair(const Pair *D, Vec *x, Vec *y)
{
    Vec u = vover(*x, D->above), v = vover(*y, D->below);
    *x = vsubtract_scaled(vscale(factor_of(D->first), u), factor_of(D->cross), v);
    *y = vsubtract_scaled(vscale(factor_of(D->second), v), factor_of(D->cross), u);
}
