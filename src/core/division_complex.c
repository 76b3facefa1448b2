#include "core/scalar.h"

static Scalar textbook_quotient(Scalar a, Scalar b)
{
    return mul(a, conjugate(b)) / abs_squared(b);
}

Scalar divide(Scalar a, Scalar b)
{
    if (im(b) == 0) return a / re(b);

    const Real moderate = IS_SINGLE ? 0x1p30 : 0x1p250;
    Real a_size = largest_part(a), b_size = largest_part(b);
    if (smaller(a_size, b_size) > 1 / moderate && larger(a_size, b_size) < moderate)
        return textbook_quotient(a, b);

    if (isinf(b_size) && isfinite(a_size)) return 0;
    if (!isfinite(b_size)) return make_scalar(NAN, NAN);

    /* Powers of two bring both near 1 exactly, and the quotient back with one rounding. */
    int a_exponent = a_size > 0 && isfinite(a_size) ? ilogb(a_size) : 0, b_exponent = ilogb(b_size);
    Scalar quotient =
        textbook_quotient(times_power_of_two(a, -a_exponent), times_power_of_two(b, -b_exponent));
    return times_power_of_two(quotient, a_exponent - b_exponent);
}
