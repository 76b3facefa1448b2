/* The small linear systems at the bottom of a Sylvester equation. */
#pragma once

#include "blas/kernels/quick_scalar.h"
#include "lapack/schur/sylvester.h"

enum { MOST_UNKNOWNS = 8 };

/* Of order n, with the right-hand side in column n. */
typedef Scalar SmallSystem[MOST_UNKNOWNS][MOST_UNKNOWNS + 1];

/* Gaussian elimination with complete pivoting, which destroys M. x solves the system with its
 * right-hand side multiplied by the result. */
Real eliminate_completely(int n, SmallSystem M, Scalar *x, Safeguards *guards)
    TYPED(eliminate_completely);

#define FOR_UNKNOWNS(i, from, n)                                                                   \
    _Pragma("GCC unroll 9") for (int i = 0; i <= MOST_UNKNOWNS; i++) if (i >= (from) && i < (n))

/* Partial pivoting, in registers. Gives up on a system that is near singularity or overflow. */
ALWAYS_INLINE bool eliminate_quickly(int n, SmallSystem system, Scalar *x, const Safeguards *guards)
{
    SmallSystem M;
    bool is_safe = true;
    FOR_UNKNOWNS (i, 0, n)
        FOR_UNKNOWNS (j, 0, n + 1) M[i][j] = system[i][j];
    FOR_UNKNOWNS (k, 0, n) {
        FOR_UNKNOWNS (i, k + 1, n) {
            if (abs1(M[i][k]) > abs1(M[k][k]))
                FOR_UNKNOWNS (j, k, n + 1) SWAP(M[k][j], M[i][j]);
        }
        if (unlikely(
                !(abs1(M[k][k]) > 1024 * guards->least_pivot + TINY && abs1(M[k][k]) < 1 / TINY)))
            return false;
        M[k][k] = quick_reciprocal(M[k][k]);
        FOR_UNKNOWNS (i, k + 1, n) {
            Scalar ratio = mul(M[i][k], M[k][k]);
            FOR_UNKNOWNS (j, k + 1, n + 1) M[i][j] -= mul(ratio, M[k][j]);
        }
    }
    FOR_UNKNOWNS (back, 0, n) {
        int k = n - 1 - back;
        x[k] = mul(M[k][n], M[k][k]);
        FOR_UNKNOWNS (i, 0, k) M[i][n] -= mul(M[i][k], x[k]);
        is_safe &= abs1(x[k]) <= guards->ceiling;
    }
    return is_safe;
}

/* eliminate_completely(), by a quicker way where that is as good. n is a constant. */
ALWAYS_INLINE Real eliminate(int n, SmallSystem M, Scalar *x, Safeguards *guards)
{
    return eliminate_quickly(n, M, x, guards) ? 1 : eliminate_completely(n, M, x, guards);
}
