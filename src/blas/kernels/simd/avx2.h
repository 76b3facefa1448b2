/* The primitives of simd.h for AVX2 with FMA. */
#pragma once

#include <immintrin.h>

#define INTRINSIC(name) PICK(name##_ps, name##_pd, name##_ps, name##_pd)

typedef IntVec Mask;

ALWAYS_INLINE Mask reals_between(Index from, Index to)
{
    return (lane_numbers() >= (LaneInt)from) & (lane_numbers() < (LaneInt)to);
}

ALWAYS_INLINE Vec vload_masked(const void *p, Mask m)
{
    return INTRINSIC(_mm256_maskload)(p, (__m256i)m);
}
ALWAYS_INLINE void vstore_masked(void *p, Mask m, Vec v)
{
    INTRINSIC(_mm256_maskstore)(p, (__m256i)m, v);
}
ALWAYS_INLINE Vec vselect(Mask m, Vec yes, Vec no)
{
    return INTRINSIC(_mm256_blendv)(no, yes, (Vec)m);
}
ALWAYS_INLINE Vec vfma(Vec a, Vec b, Vec c) { return INTRINSIC(_mm256_fmadd)(a, b, c); }
ALWAYS_INLINE Vec vfnma(Vec a, Vec b, Vec c) { return INTRINSIC(_mm256_fnmadd)(a, b, c); }
ALWAYS_INLINE Vec vmax(Vec a, Vec b) { return INTRINSIC(_mm256_max)(a, b); }
ALWAYS_INLINE Vec vmin(Vec a, Vec b) { return INTRINSIC(_mm256_min)(a, b); }
ALWAYS_INLINE Vec vsqrt(Vec a) { return INTRINSIC(_mm256_sqrt)(a); }
ALWAYS_INLINE Mask vequal(Vec a, Vec b) { return (Mask)(a == b); }
ALWAYS_INLINE Mask vis_zero(IntVec a) { return (Mask)(a == 0); }
ALWAYS_INLINE Mask vless(Vec a, Vec b) { return (Mask)(a < b); }
ALWAYS_INLINE unsigned mask_bits(Mask m) { return (unsigned)INTRINSIC(_mm256_movemask)((Vec)m); }
