/* The primitives of simd.h for AVX-512. */
#pragma once

#include <immintrin.h>

#define INTRINSIC(name) PICK(name##_ps, name##_pd, name##_ps, name##_pd)

typedef PICK(__mmask16, __mmask8, __mmask16, __mmask8) Mask;

ALWAYS_INLINE Mask reals_between(Index from, Index to) { return (Mask)((1U << to) - (1U << from)); }
ALWAYS_INLINE Vec vload_masked(const void *p, Mask m)
{
    return INTRINSIC(_mm512_maskz_loadu)(m, p);
}
ALWAYS_INLINE void vstore_masked(void *p, Mask m, Vec v) { INTRINSIC(_mm512_mask_storeu)(p, m, v); }
ALWAYS_INLINE Vec vselect(Mask m, Vec yes, Vec no)
{
    return INTRINSIC(_mm512_mask_blend)(m, no, yes);
}
ALWAYS_INLINE Vec vfma(Vec a, Vec b, Vec c) { return INTRINSIC(_mm512_fmadd)(a, b, c); }
ALWAYS_INLINE Vec vfnma(Vec a, Vec b, Vec c) { return INTRINSIC(_mm512_fnmadd)(a, b, c); }
ALWAYS_INLINE Vec vmax(Vec a, Vec b) { return INTRINSIC(_mm512_max)(a, b); }
ALWAYS_INLINE Vec vmin(Vec a, Vec b) { return INTRINSIC(_mm512_min)(a, b); }
ALWAYS_INLINE Vec vsqrt(Vec a) { return INTRINSIC(_mm512_sqrt)(a); }

#if IS_SINGLE
#define COMPARE _mm512_cmp_ps_mask
#else
#define COMPARE _mm512_cmp_pd_mask
#endif
ALWAYS_INLINE Mask vequal(Vec a, Vec b) { return COMPARE(a, b, _CMP_EQ_OQ); }
ALWAYS_INLINE Mask vless(Vec a, Vec b) { return COMPARE(a, b, _CMP_LT_OQ); }
ALWAYS_INLINE Mask vis_zero(IntVec a)
{
    return IS_SINGLE ? _mm512_testn_epi32_mask((__m512i)a, (__m512i)a)
                     : _mm512_testn_epi64_mask((__m512i)a, (__m512i)a);
}
ALWAYS_INLINE unsigned mask_bits(Mask m) { return m; }
