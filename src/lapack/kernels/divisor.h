/* Dividing many numbers by one, or one that is late by one that is known early. */
#pragma once

#include "blas/kernels/quick_scalar.h"
#include "blas/kernels/simd.h"

typedef struct {
    Scalar value, reciprocal;
    bool is_safe; /* to multiply by the reciprocal */
} Divisor;

ALWAYS_INLINE Divisor divisor_of(Scalar value)
{
    bool is_safe = has_safe_reciprocal(value);
    return (Divisor){value, unlikely(!is_safe) ? 1 : quick_reciprocal(value), is_safe};
}

ALWAYS_INLINE Scalar over(Scalar x, Divisor d)
{
    return unlikely(!d.is_safe) ? divide(x, d.value) : mul(x, d.reciprocal);
}

static NEVER_INLINE UNUSED Vec divide_lanes(Vec x, Scalar value)
{
    Scalar lanes[LANES];
    vstore(lanes, x);
    for (int i = 0; i < LANES; i++) lanes[i] = divide(lanes[i], value);
    return vload(lanes);
}

ALWAYS_INLINE Vec vover(Vec x, Divisor d)
{
    return unlikely(!d.is_safe) ? divide_lanes(x, d.value) : vscale(factor_of(d.reciprocal), x);
}
