/* Scalar arithmetic for the chains of dependent steps in kernels. */
#pragma once

#include "core/scalar.h"

/* c - a b, fused where the instruction set can. */
ALWAYS_INLINE Real real_less_product(Real c, Real a, Real b)
{
#if defined(FOR_PORTABLE)
    return c - a * b;
#else
    return fma(-a, b, c);
#endif
}

ALWAYS_INLINE Scalar less_product(Scalar c, Scalar a, Scalar b)
{
    if (!IS_COMPLEX) return real_less_product(re(c), re(a), re(b));
    return make_scalar(real_less_product(real_less_product(re(c), re(a), re(b)), -im(a), im(b)),
                       real_less_product(real_less_product(im(c), re(a), im(b)), im(a), re(b)));
}

/* divide(1, x), without a call unless x is extreme. */
ALWAYS_INLINE Scalar quick_reciprocal(Scalar x)
{
    Real squared = abs_squared(x);
    if (!IS_COMPLEX || unlikely(!(squared > SAFE_MIN / ULP && squared < SAFE_MAX)))
        return divide(1, x);
    return im(x) == 0 ? 1 / re(x) : conjugate(x) / squared;
}

/* x / pivot, where the pivot is known long before x. */
ALWAYS_INLINE Scalar over_pivot(Scalar x, Scalar pivot)
{
    return unlikely(!has_safe_reciprocal(pivot)) ? divide(x, pivot)
                                                 : mul(x, quick_reciprocal(pivot));
}
