/* The scalars of a Householder reflector, for kernels whose data is too small to overflow. */
#pragma once

#include "core/scalar.h"

typedef struct {
    Real beta;
    Scalar tau, inverse; /* v = e1 + inverse * x */
} Reflector;

ALWAYS_INLINE Reflector reflector_in_range(Scalar alpha, Real tail_squared)
{
    Real beta = -copysign(sqrt(abs_squared(alpha) + tail_squared), re(alpha));
    Scalar gap = alpha - beta;
    return (Reflector){beta, make_scalar(-re(gap) / beta, -im(gap) / beta),
                       IS_COMPLEX ? conjugate(gap) * (1 / abs_squared(gap)) : 1 / re(gap)};
}

/* For a column that is zero, or so small that its squares underflow. May scale x. */
static NEVER_INLINE Reflector reflector_for_tiny(Scalar alpha, Scalar *x, Index n)
{
    Real largest = 0, tail_squared = 0;
    for (Index i = 0; i < n; i++) largest = larger(largest, abs1(x[i]));
    if (largest == 0 && im(alpha) == 0) return (Reflector){re(alpha), 0, 0};

    Real factor = ldexp((Real)1, -ilogb(fmax(larger(largest, abs1(alpha)), SAFE_MIN)));
    for (Index i = 0; i < n; i++) x[i] *= factor, tail_squared += abs_squared(x[i]);
    Reflector h = reflector_in_range(alpha * factor, tail_squared);
    h.beta /= factor;
    return h;
}

/* For the vector (alpha, x), given the sum of the squares of x's n elements. May scale x. */
ALWAYS_INLINE Reflector reflector_for(Scalar alpha, Real tail_squared, Scalar *x, Index n)
{
    if (unlikely(tail_squared + square(im(alpha)) < SAFE_MIN / (ULP * ULP)))
        return reflector_for_tiny(alpha, x, n);
    return reflector_in_range(alpha, tail_squared);
}
