/* LAPACK's random numbers: x := 33952834046453 x mod 2^48 (Fishman, Math. Comp. 54, 1990). */
#pragma once

#include "core/scalar.h"

/* Numbered as larnv's argument. The last two are for complex numbers. */
typedef enum { UNIT_INTERVAL = 1, SIGNED_INTERVAL, NORMAL, UNIT_DISC, UNIT_CIRCLE } Distribution;

enum { RANDOM_BATCH = 128, SEED_DIGIT_BITS = 12, SEED_DIGITS = 4 };

/* An odd number below 2^48. */
typedef uint64_t Seed;

/* Up to RANDOM_BATCH numbers, strictly between 0 and 1. */
void draw_uniform(Seed *seed, Real *x, Index n) REAL_TYPED(draw_uniform);

void draw_random(Distribution distribution, Seed *seed, Scalar *x, Index n) TYPED(draw_random);
