#pragma once

#include "core/integers.h"
#include "lapack/auxiliary/random.h"

static inline Seed read_seed(Integers digits)
{
    Seed seed = 0;
    for (Index i = 0; i < SEED_DIGITS; i++)
        seed = (seed << SEED_DIGIT_BITS) + (Seed)integer_at(digits, i);
    return seed;
}

static inline void write_seed(Seed seed, Integers digits)
{
    for (Index i = SEED_DIGITS - 1; i >= 0; i--, seed >>= SEED_DIGIT_BITS)
        set_integer(digits, i, (Index)(seed % (1 << SEED_DIGIT_BITS)));
}

/** Random numbers whose parts are uniform in (0, 1) for idist = 1, uniform in (-1, 1) for 2, or
 *  normal for 3; or complex ones that are uniform in the unit disc for 4, or on its edge for 5.
 *  @names  ?larnv
 *  @inout  iseed  vector(4)  The seed: numbers from 0 to 4095, of which the last is odd.
 *  @out    x      vector(n)  The numbers. */
static inline void larnv(Index idist, Integers iseed, Index n, Scalar *x)
{
    if (n <= 0 || idist < UNIT_INTERVAL || idist > (IS_COMPLEX ? UNIT_CIRCLE : NORMAL)) return;
    Seed seed = read_seed(iseed);
    draw_random((Distribution)idist, &seed, x, n);
    write_seed(seed, iseed);
}

/** Up to 128 random numbers, uniform in (0, 1).
 *  @fortran  slaruv dlaruv - -
 *  @inout  iseed  vector(4)  The seed, as for larnv.
 *  @out    x      vector(min(n, 128))  The numbers. */
static inline void laruv(Integers iseed, Index n, Real *x)
{
    Seed seed = read_seed(iseed);
    draw_uniform(&seed, x, min(n, RANDOM_BATCH));
    write_seed(seed, iseed);
}
