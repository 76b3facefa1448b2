#include "lapack/auxiliary/random.h"

#if !IS_COMPLEX
static const Seed MULTIPLIER = 33952834046453, SEED_MASK = ((Seed)1 << 48) - 1;
static const Seed TWO_IN_EACH_DIGIT = 0x002002002002;

/* Digit by digit, because single precision must round as LAPACK's does. */
static Real as_fraction(Seed seed)
{
    const int base = 1 << SEED_DIGIT_BITS;
    Real x = 0;
    for (int digit = 0; digit < SEED_DIGITS; digit++, seed /= base)
        x = (x + (Real)(int)(seed % base)) / (Real)base;
    return x;
}

void draw_uniform(Seed *seed, Real *x, Index n)
{
    Seed start = *seed, power = 1;
    for (Index i = 0; i < n; i++) {
        power *= MULTIPLIER;
        /* A number that rounds to 1 moves the rest of the batch to a nearby sequence. */
        while ((x[i] = as_fraction(start * power)) == 1) start += TWO_IN_EACH_DIGIT;
    }
    *seed = start * power & SEED_MASK;
}
#endif

/* From one or two uniform numbers; the normal distribution is Box and Muller's. */
static Scalar distributed(Distribution distribution, Real u, Real v)
{
    if (distribution == UNIT_INTERVAL) return make_scalar(u, v);
    if (distribution == SIGNED_INTERVAL) return make_scalar(2 * u - 1, 2 * v - 1);
    Real radius = distribution == NORMAL      ? sqrt(-2 * log(u))
                  : distribution == UNIT_DISC ? sqrt(u)
                                              : 1;
    Real angle = (Real)(2 * M_PI) * v;
    return make_scalar(radius * cos(angle), IS_COMPLEX ? radius * sin(angle) : 0);
}

void draw_random(Distribution distribution, Seed *seed, Scalar *x, Index n)
{
    Real uniform[RANDOM_BATCH];
    Index each = IS_COMPLEX || distribution == NORMAL ? 2 : 1;
    for (Index done = 0; done < n; done += RANDOM_BATCH / 2) {
        Index count = min(n - done, RANDOM_BATCH / 2);
        draw_uniform(seed, uniform, count * each);
        for (Index i = 0; i < count; i++)
            x[done + i] = distributed(distribution, uniform[each * i], uniform[each * (i + 1) - 1]);
    }
}
