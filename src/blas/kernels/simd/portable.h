/* The primitives of simd.h in GNU vector C. NEON has no masked access, so it shares most of them. */
#pragma once

typedef IntVec Mask;

ALWAYS_INLINE Mask reals_between(Index from, Index to)
{
    return (lane_numbers() >= (LaneInt)from) & (lane_numbers() < (LaneInt)to);
}

ALWAYS_INLINE Vec vload_masked(const void *p, Mask m)
{
    Vec v = {0};
    UNROLLED
    for (int i = 0; i < REAL_LANES; i++) {
        if (m[i]) v[i] = ((const Real *)p)[i];
    }
    return v;
}

ALWAYS_INLINE void vstore_masked(void *p, Mask m, Vec v)
{
    UNROLLED
    for (int i = 0; i < REAL_LANES; i++) {
        if (m[i]) ((Real *)p)[i] = v[i];
    }
}

ALWAYS_INLINE Vec vselect(Mask m, Vec yes, Vec no)
{
    return (Vec)((m & (IntVec)yes) | (~m & (IntVec)no));
}
ALWAYS_INLINE Mask vequal(Vec a, Vec b) { return (Mask)(a == b); }
ALWAYS_INLINE Mask vis_zero(IntVec a) { return (Mask)(a == 0); }
ALWAYS_INLINE Mask vless(Vec a, Vec b) { return (Mask)(a < b); }
ALWAYS_INLINE Vec vmax(Vec a, Vec b) { return vselect(vless(b, a), a, b); }
ALWAYS_INLINE Vec vmin(Vec a, Vec b) { return vselect(vless(a, b), a, b); }

ALWAYS_INLINE unsigned mask_bits(Mask m)
{
    unsigned bits = 0;
    UNROLLED
    for (int i = 0; i < REAL_LANES; i++) bits |= (unsigned)(m[i] & (1 << i));
    return bits;
}

#if defined(FOR_NEON)
#include <arm_neon.h>

#define INTRINSIC(name) PICK(name##_f32, name##_f64, name##_f32, name##_f64)

ALWAYS_INLINE Vec vfma(Vec a, Vec b, Vec c) { return INTRINSIC(vfmaq)(c, a, b); }
ALWAYS_INLINE Vec vfnma(Vec a, Vec b, Vec c) { return INTRINSIC(vfmsq)(c, a, b); }
ALWAYS_INLINE Vec vsqrt(Vec a) { return INTRINSIC(vsqrtq)(a); }
#else
ALWAYS_INLINE Vec vfma(Vec a, Vec b, Vec c) { return c + a * b; }
ALWAYS_INLINE Vec vfnma(Vec a, Vec b, Vec c) { return c - a * b; }

ALWAYS_INLINE Vec vsqrt(Vec a)
{
    UNROLLED
    for (int i = 0; i < REAL_LANES; i++) a[i] = sqrt(a[i]);
    return a;
}
#endif
