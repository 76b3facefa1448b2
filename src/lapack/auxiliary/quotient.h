/* Complex division in real arithmetic, with each part of the quotient accurate on its own: Smith's
 * method as repaired by Baudin and Smith, "A robust complex division in Scilab", 2012. */
#pragma once

#include "core/scalar.h"

typedef struct {
    Real real, imaginary;
} Quotient;

/* (a + b ratio) factor, for ratio = d / c, in an order that survives an underflow in either product. */
static inline Real smith_part(Real a, Real b, Real c, Real d, Real ratio, Real factor)
{
    if (ratio == 0) return (a + d * (b / c)) * factor;
    return b * ratio != 0 ? (a + b * ratio) * factor : a * factor + b * factor * ratio;
}

/* (a + i b) / (c + i d), for |d| <= |c|. */
static inline Quotient smith_quotient(Real a, Real b, Real c, Real d)
{
    Real ratio = d / c, factor = 1 / (c + d * ratio);
    return (Quotient){smith_part(a, b, c, d, ratio, factor),
                      smith_part(b, -a, c, d, ratio, factor)};
}

/* The power of two that brings x + i y clear of overflow and underflow. */
static inline Real clearing_factor(Real x, Real y)
{
    Real size = fmax(fabs(x), fabs(y));
    if (size >= REAL_MAX / 2) return (Real)0.5;
    return size <= 2 * SAFE_MIN / ROUNDOFF ? 2 / square(ROUNDOFF) : 1;
}

static inline Quotient robust_quotient(Real a, Real b, Real c, Real d)
{
    Real top = clearing_factor(a, b), bottom = clearing_factor(c, d);
    a *= top, b *= top, c *= bottom, d *= bottom;
    Quotient q = fabs(d) <= fabs(c) ? smith_quotient(a, b, c, d) : smith_quotient(b, -a, d, -c);
    return (Quotient){q.real * (bottom / top), q.imaginary * (bottom / top)};
}
