/* Plane rotations, in the continuous form of Bindel, Demmel, Kahan and Marques (ACM TOMS 28, 2002):
 *
 *     [     c     s ] [ f ]   [ r ]
 *     [ -conj(s)  c ] [ g ] = [ 0 ],   c >= 0.
 *
 * rotate(x, y, c, s) applies one. If g = 0 it is the identity; if f = 0, r is real and positive. */
#pragma once

#include "core/scalar.h"

typedef struct {
    Real c, s, r;
} RealRotation;

RealRotation make_scaled_real_rotation(Real f, Real g) REAL_TYPED(make_scaled_real_rotation);

static inline RealRotation make_real_rotation(Real f, Real g)
{
    Real squared = f * f + g * g;
    if (unlikely(!(squared > SAFE_MIN / ULP && squared < REAL_MAX) || f == 0))
        return make_scaled_real_rotation(f, g);
    Real r = copysign(sqrt(squared), f);
    return (RealRotation){f / r, g / r, r};
}

#if IS_COMPLEX
typedef struct {
    Real c;
    Scalar s, r;
} Rotation;

Rotation make_rotation(Scalar f, Scalar g) TYPED(make_rotation);

/* x / |x|, accurate even if x is subnormal or its modulus overflows; 1 for 0. */
Scalar phase_of(Scalar x) TYPED(phase_of);
#else
typedef RealRotation Rotation;

static inline Rotation make_rotation(Scalar f, Scalar g) { return make_real_rotation(f, g); }
static inline Scalar phase_of(Scalar x) { return x < 0 ? -1 : 1; }
#endif
