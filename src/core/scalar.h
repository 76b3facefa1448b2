/* The number types of this translation unit. The build defines one of PRECISION_S, _D, _C, _Z. */
#pragma once

#include "core/base.h"

#include <float.h>
#include <tgmath.h>
#undef I

#if defined(PRECISION_S)
#define PICK(s, d, c, z) s
#elif defined(PRECISION_D)
#define PICK(s, d, c, z) d
#elif defined(PRECISION_C)
#define PICK(s, d, c, z) c
#elif defined(PRECISION_Z)
#define PICK(s, d, c, z) z
#endif

#define IS_COMPLEX PICK(0, 0, 1, 1)
#define IS_SINGLE PICK(1, 0, 1, 0)

typedef PICK(float, double, float, double) Real;
typedef PICK(float, double, float _Complex, double _Complex) Scalar;
typedef PICK(float, float, float _Complex, float _Complex) SingleScalar;
typedef PICK(double, double, double _Complex, double _Complex) DoubleScalar;

/* Follow a declaration, to give each precision's copy its own linker name. REAL_TYPED is for
 * functions of Real alone, which a *_real.c file defines and the complex precision shares. */
#define TYPED(name) LINK_AS(PICK("s_", "d_", "c_", "z_") #name)
#define REAL_TYPED(name) LINK_AS(PICK("s_", "d_", "s_", "d_") #name)

#define REALS_PER_SCALAR (1 + IS_COMPLEX)

#define ULP PICK(FLT_EPSILON, DBL_EPSILON, FLT_EPSILON, DBL_EPSILON) /* the spacing at 1 */
#define ROUNDOFF (ULP / 2)
#define REAL_MAX PICK(FLT_MAX, DBL_MAX, FLT_MAX, DBL_MAX)
#define SAFE_MIN PICK(FLT_MIN, DBL_MIN, FLT_MIN, DBL_MIN) /* its reciprocal does not overflow */
#define SAFE_MAX (1 / SAFE_MIN)

/* Whether a matrix's other triangle is the transpose of the stored one, or its adjoint. */
typedef enum { SYMMETRIC, HERMITIAN } Symmetry;

#if IS_COMPLEX
static inline Real re(Scalar x) { return __real__ x; }
static inline Real im(Scalar x) { return __imag__ x; }

static inline Scalar make_scalar(Real real, Real imaginary)
{
    Scalar x;
    __real__ x = real;
    __imag__ x = imaginary;
    return x;
}

static inline Scalar conjugate(Scalar x) { return make_scalar(re(x), -im(x)); }
static inline Real abs1(Scalar x) { return fabs(re(x)) + fabs(im(x)); }
static inline Real abs_squared(Scalar x) { return re(x) * re(x) + im(x) * im(x); }

static inline Real modulus(Scalar x)
{
    Real squared = abs_squared(x);
    return squared > SAFE_MIN / ULP && squared < REAL_MAX ? sqrt(squared) : hypot(re(x), im(x));
}

/* For inner loops: C's own complex product may call the run-time library. */
static inline Scalar mul(Scalar a, Scalar b)
{
    return make_scalar(re(a) * re(b) - im(a) * im(b), re(a) * im(b) + im(a) * re(b));
}

/* a / b with no overflow or underflow on the way. Never divide by a complex number with `/`. */
Scalar divide(Scalar a, Scalar b) TYPED(divide);
#else
static inline Real re(Scalar x) { return x; }
static inline Real im(Scalar x) { return (void)x, 0; }
static inline Scalar make_scalar(Real real, Real imaginary) { return (void)imaginary, real; }
static inline Scalar conjugate(Scalar x) { return x; }
static inline Real abs1(Scalar x) { return fabs(x); }
static inline Real abs_squared(Scalar x) { return x * x; }
static inline Real modulus(Scalar x) { return fabs(x); }
static inline Scalar mul(Scalar a, Scalar b) { return a * b; }
static inline Scalar divide(Scalar a, Scalar b) { return a / b; }
#endif

static inline Scalar conjugate_if(bool wanted, Scalar x) { return wanted ? conjugate(x) : x; }
static inline bool is_nan(Scalar x) { return isnan(re(x)) || isnan(im(x)); }
static inline bool is_finite(Scalar x) { return isfinite(re(x)) && isfinite(im(x)); }
static inline Real square(Real x) { return x * x; }

/* Unlike fmax and fmin, these keep a NaN from either side. */
static inline Real larger(Real a, Real b) { return a > b || isnan(a) ? a : b; }
static inline Real smaller(Real a, Real b) { return a < b || isnan(a) ? a : b; }

/* Unlike abs1, it cannot overflow. */
static inline Real largest_part(Scalar x) { return larger(fabs(re(x)), fabs(im(x))); }

static inline Scalar times_power_of_two(Scalar x, int exponent)
{
    return make_scalar(scalbn(re(x), exponent), scalbn(im(x), exponent));
}

/* Whether multiplying by 1 / x is as good as dividing by x. */
static inline bool has_safe_reciprocal(Scalar x)
{
    return abs1(x) >= REALS_PER_SCALAR * SAFE_MIN && abs1(x) <= SAFE_MAX / REALS_PER_SCALAR;
}
