/* Vectors, for kernels. A Vec holds REAL_LANES reals, or LANES scalars with real and imaginary parts
 * interleaved. Each instruction set supplies:
 *
 *     Mask, reals_between(from, to)    the real lanes in [from, to), 0 <= from <= to <= REAL_LANES
 *     vload_masked, vstore_masked      touch only the chosen lanes; the others load as 0
 *     vselect, vequal, vless, vis_zero (of an IntVec), mask_bits
 *     vfma(a, b, c) = c + a b,  vfnma(a, b, c) = c - a b,  vsqrt
 *     vmax(a, b), vmin(a, b)           b, if either is NaN
 *
 * The compiler fuses nothing by itself, so that two copies of a loop round alike. */
#pragma once

#include "core/dispatch.h"

#include <string.h>

#if defined(FOR_AVX512)
#define VECTOR_BYTES 64
#define REGISTERS 32
#elif defined(FOR_AVX2)
#define VECTOR_BYTES 32
#define REGISTERS 16
#elif defined(FOR_NEON)
#define VECTOR_BYTES 16
#define REGISTERS 32
#else
#define VECTOR_BYTES 16
#define REGISTERS 16
#endif

#define REAL_LANES (VECTOR_BYTES / (IS_SINGLE ? 4 : 8))
#define LANES (REAL_LANES / REALS_PER_SCALAR)

/* Precedes a loop whose count is a constant after inlining, so that its arrays live in registers. */
#if defined(__clang__)
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 32")
#endif

/* An unrolled loop whose start is the counter of an outer one. gcc unrolls inner loops first, so
 * their own bounds must be constants. */
#define UNROLLED_FROM(i, from, to)                                                                 \
    UNROLLED                                                                                       \
    for (int i = 0; i < (to); i++)                                                                 \
        if (i >= (from))

typedef PICK(int32_t, int64_t, int32_t, int64_t) LaneInt;
typedef Real Vec __attribute__((vector_size(VECTOR_BYTES)));
typedef LaneInt IntVec __attribute__((vector_size(VECTOR_BYTES)));

ALWAYS_INLINE IntVec lane_numbers(void)
{
#if REAL_LANES == 2
    return (IntVec){0, 1};
#elif REAL_LANES == 4
    return (IntVec){0, 1, 2, 3};
#elif REAL_LANES == 8
    return (IntVec){0, 1, 2, 3, 4, 5, 6, 7};
#else
    return (IntVec){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
#endif
}

#if defined(FOR_AVX512)
#include "blas/kernels/simd/avx512.h"
#elif defined(FOR_AVX2)
#include "blas/kernels/simd/avx2.h"
#else
#include "blas/kernels/simd/portable.h"
#endif

/* The scalar lanes in [from, to), for any two numbers. */
ALWAYS_INLINE Mask lanes_between(Index from, Index to)
{
    from = clamp(from, 0, LANES);
    return reals_between(from * REALS_PER_SCALAR, clamp(to, from, LANES) * REALS_PER_SCALAR);
}

/* For 0 <= n <= LANES. */
ALWAYS_INLINE Mask first_lanes(Index n) { return reals_between(0, n * REALS_PER_SCALAR); }

typedef Real UnalignedVec
    __attribute__((vector_size(VECTOR_BYTES), aligned(sizeof(Real)), may_alias));

ALWAYS_INLINE Vec vload(const void *p) { return *(const UnalignedVec *)p; }
ALWAYS_INLINE void vstore(void *p, Vec v) { *(UnalignedVec *)p = v; }
ALWAYS_INLINE Vec vzero(void) { return (Vec){0}; }
ALWAYS_INLINE Vec vsplat(Real x) { return x - vzero(); }
ALWAYS_INLINE Vec vabs(Vec v) { return (Vec)((IntVec)v & ~(IntVec)vsplat(-(Real)0)); }

/* Real lane i of the result is lane from[i] of a followed by b. */
ALWAYS_INLINE Vec vshuffle2(Vec a, Vec b, IntVec from)
{
#if defined(__clang__)
    Vec result;
    UNROLLED
    for (int i = 0; i < REAL_LANES; i++) {
        result[i] = from[i] < REAL_LANES ? a[from[i]] : b[from[i] - REAL_LANES];
    }
    return result;
#else
    return __builtin_shuffle(a, b, from);
#endif
}

ALWAYS_INLINE Vec vshuffle(Vec a, IntVec from)
{
#if defined(__clang__)
    return vshuffle2(a, a, from & (REAL_LANES - 1));
#else
    return __builtin_shuffle(a, from);
#endif
}

/* Scalar lane i, in every scalar lane. */
ALWAYS_INLINE Vec vspread(Vec v, Index i)
{
    return vshuffle(v, (lane_numbers() & IS_COMPLEX) + (LaneInt)(i * REALS_PER_SCALAR));
}

ALWAYS_INLINE Vec vreverse(Vec v)
{
    return vshuffle(v, lane_numbers() ^ (REAL_LANES - REALS_PER_SCALAR));
}
ALWAYS_INLINE Vec vswap_parts(Vec v) { return vshuffle(v, lane_numbers() ^ 1); }

/* Negates the imaginary parts, or the real ones. */
ALWAYS_INLINE Vec vconj(Vec v)
{
    return (Vec)((IntVec)v ^ (-(lane_numbers() & IS_COMPLEX) & (IntVec)vsplat(-(Real)0)));
}
ALWAYS_INLINE Vec vnegate_real(Vec v) { return -vconj(v); }
ALWAYS_INLINE Vec vconj_if(bool wanted, Vec v) { return IS_COMPLEX && wanted ? vconj(v) : v; }
ALWAYS_INLINE Vec vtimes_i(Vec v) { return vnegate_real(vswap_parts(v)); }
ALWAYS_INLINE Vec vtimes_minus_i(Vec v) { return vconj(vswap_parts(v)); }

/* abs1 of each scalar, in both of its lanes. */
ALWAYS_INLINE Vec vabs1(Vec v) { return IS_COMPLEX ? vabs(v) + vswap_parts(vabs(v)) : vabs(v); }

/* copysign, for sizes that are not negative. */
ALWAYS_INLINE Vec vwith_sign(Vec size, Vec sign)
{
    return (Vec)((IntVec)size | ((IntVec)sign & (IntVec)vsplat(-(Real)0)));
}

ALWAYS_INLINE Scalar vlane(Vec v, Index i)
{
    return make_scalar(v[i * REALS_PER_SCALAR], v[i * REALS_PER_SCALAR + IS_COMPLEX]);
}

ALWAYS_INLINE Vec vsplat_scalar(Scalar s)
{
    return IS_COMPLEX ? vshuffle2(vsplat(re(s)), vsplat(im(s)),
                                  lane_numbers() + (lane_numbers() & 1) * REAL_LANES)
                      : vsplat(re(s));
}

/* A scalar, made ready to multiply vectors. */
typedef struct {
    Vec real, crossed; /* crossed multiplies the vector with its parts swapped */
} Factor;

ALWAYS_INLINE Factor factor_of(Scalar s)
{
    return (Factor){vsplat(re(s)), vnegate_real(vsplat(im(s)))};
}

/* Scalar lane i of v. */
ALWAYS_INLINE Factor factor_of_lane(Vec v, Index i)
{
    IntVec lane = (IntVec){0} + (LaneInt)(i * REALS_PER_SCALAR);
    return (Factor){vshuffle(v, lane), vnegate_real(vshuffle(v, lane + IS_COMPLEX))};
}

/* s x, y + s x and y - s x. */
ALWAYS_INLINE Vec vscale(Factor s, Vec x)
{
    return IS_COMPLEX ? vfma(s.crossed, vswap_parts(x), s.real * x) : s.real * x;
}

ALWAYS_INLINE Vec vadd_scaled(Vec y, Factor s, Vec x)
{
    y = vfma(s.real, x, y);
    return IS_COMPLEX ? vfma(s.crossed, vswap_parts(x), y) : y;
}

ALWAYS_INLINE Vec vsubtract_scaled(Vec y, Factor s, Vec x)
{
    y = vfnma(s.real, x, y);
    return IS_COMPLEX ? vfnma(s.crossed, vswap_parts(x), y) : y;
}

/* The sum of the real lanes, the sum of the scalar lanes, and the largest real lane in every lane. */
ALWAYS_INLINE Real vsum_reals(Vec v)
{
    UNROLLED
    for (int s = 1; s < 5; s++) {
        if (REAL_LANES >> s) v += vshuffle(v, lane_numbers() ^ (REAL_LANES >> s));
    }
    return v[0];
}

ALWAYS_INLINE Scalar vsum(Vec v)
{
    UNROLLED
    for (int s = 1; s < 5; s++) {
        if (LANES >> s) v += vshuffle(v, lane_numbers() ^ (REAL_LANES >> s));
    }
    return vlane(v, 0);
}

ALWAYS_INLINE Vec vspread_largest(Vec v)
{
    UNROLLED
    for (int s = 1; s < 5; s++) {
        if (REAL_LANES >> s) v = vmax(v, vshuffle(v, lane_numbers() ^ (REAL_LANES >> s)));
    }
    return v;
}

/* Transposes a square of scalars, by exchanging ever larger off-diagonal blocks. */
ALWAYS_INLINE void vtranspose(Vec square[LANES])
{
    UNROLLED
    for (int stage = 0; stage < 4; stage++) {
        const int step = 1 << stage, reals = step * REALS_PER_SCALAR;
        const IntVec crossing = ((lane_numbers() & reals) != 0) & (REAL_LANES - reals);
        UNROLLED
        for (int i = 0; i < LANES; i++) {
            if (i + step >= LANES || (i & step)) continue;
            Vec a = square[i], b = square[i + step];
            square[i] = vshuffle2(a, b, lane_numbers() + crossing);
            square[i + step] = vshuffle2(a, b, lane_numbers() + crossing + reals);
        }
    }
}
