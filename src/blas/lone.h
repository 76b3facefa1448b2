/* One scalar in one register, for elements that lie apart. A complex one then takes half the
 * instructions that its two parts would. */
#pragma once

#include "core/scalar.h"

#define UNROLL_BY_4 _Pragma("GCC unroll 4")

#if IS_COMPLEX
typedef Real Lone __attribute__((vector_size(sizeof(Scalar))));
typedef Real StoredLone
    __attribute__((vector_size(sizeof(Scalar)), aligned(sizeof(Real)), may_alias));
typedef PICK(int32_t, int64_t, int32_t, int64_t) LoneBits
    __attribute__((vector_size(sizeof(Scalar))));

ALWAYS_INLINE Lone lone_of(Real real, Real imaginary) { return (Lone){real, imaginary}; }
ALWAYS_INLINE Scalar lone_scalar(Lone x) { return make_scalar(x[0], x[1]); }
ALWAYS_INLINE Lone lone_swapped(Lone x) { return __builtin_shufflevector(x, x, 1, 0); }
ALWAYS_INLINE Lone lone_abs(Lone x) { return (Lone)((LoneBits)x & ~(LoneBits)-lone_of(0, 0)); }
#else
typedef Real Lone, StoredLone;

ALWAYS_INLINE Lone lone_of(Real real, Real imaginary) { return (void)imaginary, real; }
ALWAYS_INLINE Scalar lone_scalar(Lone x) { return x; }
ALWAYS_INLINE Lone lone_swapped(Lone x) { return x; }
ALWAYS_INLINE Lone lone_abs(Lone x) { return fabs(x); }
#endif

/* The element at p, as an lvalue. */
#define lone_at(p) (*(StoredLone *)(p))

ALWAYS_INLINE Real lone_sum(Lone x)
{
    return IS_COMPLEX ? re(lone_scalar(x)) + im(lone_scalar(x)) : re(lone_scalar(x));
}

typedef struct {
    Lone straight, crossed; /* crossed goes with the other operand's parts swapped */
} LonePair;

/* The factor that takes x to s x, or to s conj(x). */
ALWAYS_INLINE LonePair lone_factor(Scalar s, bool conjugate)
{
    return (LonePair){lone_of(re(s), conjugate ? -re(s) : re(s)),
                      lone_of(conjugate ? im(s) : -im(s), im(s))};
}

ALWAYS_INLINE Lone lone_times(LonePair factor, Lone x)
{
    return IS_COMPLEX ? factor.straight * x + factor.crossed * lone_swapped(x)
                      : factor.straight * x;
}

ALWAYS_INLINE LonePair no_products(void) { return (LonePair){lone_of(0, 0), lone_of(0, 0)}; }

ALWAYS_INLINE void add_lone_product(LonePair *sum, Lone a, Lone x)
{
    sum->straight += a * x;
    if (IS_COMPLEX) sum->crossed += a * lone_swapped(x);
}

/* The sum of the products a x, or of conj(a) x. */
ALWAYS_INLINE Scalar total_of(LonePair sum, bool conjugate)
{
    Scalar s = lone_scalar(sum.straight), c = lone_scalar(sum.crossed);
    if (!IS_COMPLEX) return s;
    return conjugate ? make_scalar(re(s) + im(s), re(c) - im(c))
                     : make_scalar(re(s) - im(s), re(c) + im(c));
}
