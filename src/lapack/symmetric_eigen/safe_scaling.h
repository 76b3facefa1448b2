/* Scaling by powers of two, which changes no digit. */
#pragma once

#include "core/scalar.h"

/* A power of two near x, whose reciprocal is safe. */
static inline Real unit_near(Real x)
{
    return ldexp((Real)1, ilogb(smaller(larger(x, SAFE_MIN), SAFE_MAX)));
}

/* A power of two that brings a matrix with this largest element to where the products of two
 * elements are safe from overflow and underflow; 1 if it is there already, or is not finite. */
static inline Real safe_scaling(Real largest)
{
    const Real bound = PICK(0x1p30F, 0x1p250, 0x1p30F, 0x1p250);
    bool is_extreme = largest > bound ? largest <= REAL_MAX : largest < 1 / bound && largest > 0;
    return is_extreme ? 1 / unit_near(largest) : 1;
}

static inline void unscale(Real factor, Real *x, Index n)
{
    for (Index i = 0; factor != 1 && i < n; i++) x[i] /= factor;
}
