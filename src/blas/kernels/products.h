/* Vector products in which conjugating a factor costs nothing in the inner loop. */
#pragma once

#include "blas/kernels/simd.h"

/* The factor that takes x to s x, or to s conj(x). */
ALWAYS_INLINE Factor factor_conjugating(bool conjugate, Scalar s)
{
    Factor plain = factor_of(s);
    return (Factor){vconj_if(conjugate, plain.real),
                    IS_COMPLEX && conjugate ? vsplat(im(s)) : plain.crossed};
}

/* Lane by lane, the sums of a x and of a with x's parts swapped. */
typedef struct {
    Vec straight, crossed;
} Products;

ALWAYS_INLINE Products add_products(Products sum, Vec a, Vec x)
{
    sum.straight = vfma(a, x, sum.straight);
    if (IS_COMPLEX) sum.crossed = vfma(a, vswap_parts(x), sum.crossed);
    return sum;
}

/* The whole sum of a x, or of conj(a) x. */
ALWAYS_INLINE Scalar total_product(Products sum, bool conjugate)
{
    return make_scalar(vsum_reals(vconj_if(!conjugate, sum.straight)),
                       vsum_reals(vconj_if(conjugate, sum.crossed)));
}

/* The sums of a x, or of conj(a) x, as scalar lanes. */
ALWAYS_INLINE Vec combine_products(Products sum, bool conjugate)
{
    if (!IS_COMPLEX) return sum.straight;
    Vec real = vconj_if(!conjugate, sum.straight), imaginary = vconj_if(conjugate, sum.crossed);
    IntVec evens = (lane_numbers() & ~1) + (lane_numbers() & 1) * REAL_LANES;
    return vshuffle2(real, imaginary, evens) + vshuffle2(real, imaginary, evens + 1);
}

/* Lane c of the result is vsum(v[c]), to the bit. Overwrites v. */
ALWAYS_INLINE Vec vsums(Vec v[LANES])
{
    UNROLLED
    for (int stage = 1; stage < 5; stage++) {
        const int half = LANES >> stage, reals = half * REALS_PER_SCALAR;
        const IntVec from = lane_numbers() + (((lane_numbers() & reals) != 0) & REAL_LANES);
        UNROLLED
        for (int i = 0; i < LANES; i++) {
            if (i < half)
                v[i] =
                    vshuffle2(v[i], v[i + half], from) + vshuffle2(v[i], v[i + half], from ^ reals);
        }
    }
    return v[0];
}
