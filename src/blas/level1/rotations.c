#include "blas/level1/rotations.h"

/* Dividing f and g by this makes their squares safe to add. */
static Real common_scale(Scalar f, Scalar g)
{
    return smaller(larger(larger(largest_part(f), largest_part(g)), SAFE_MIN), SAFE_MAX);
}

#if IS_COMPLEX
Scalar phase_of(Scalar x)
{
    if (x == 0) return 1;
    x /= largest_part(x);
    return x / sqrt(abs_squared(x));
}

Rotation make_rotation(Scalar f, Scalar g)
{
    if (g == 0) return (Rotation){1, 0, f};
    if (f == 0) return (Rotation){0, conjugate(phase_of(g)), is_nan(g) ? NAN : modulus(g)};

    Real f_squared = abs_squared(f), squared = f_squared + abs_squared(g);
    if (f_squared > sqrt(SAFE_MIN) && squared < sqrt(SAFE_MAX)) {
        Real c = sqrt(f_squared / squared);
        return (Rotation){c, mul(conjugate(g), f / sqrt(f_squared * squared)), f / c};
    }

    Real unit = common_scale(f, g);
    Scalar phase = phase_of(f);
    f /= unit, g /= unit;
    Real length = sqrt(abs_squared(f) + abs_squared(g));
    return (Rotation){modulus(f) / length, mul(conjugate(g) / length, phase),
                      phase * length * unit};
}
#else
RealRotation make_scaled_real_rotation(Real f, Real g)
{
    if (g == 0) return (RealRotation){1, 0, f};
    if (f == 0) return (RealRotation){0, copysign((Real)1, g), fabs(g)};

    Real unit = common_scale(f, g);
    f /= unit, g /= unit;
    Real r = copysign(sqrt(f * f + g * g), f);
    return (RealRotation){f / r, g / r, r * unit};
}
#endif
