#pragma once

#include "core/boundary.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/quotient.h"

/** A property of the floating-point type: the unit roundoff (E), the least number with a reciprocal
 *  (S), the base (B), the spacing at 1 (P), the number of digits (N), whether it rounds (R), the
 *  least exponent (M) and normal number (U), or the greatest exponent (L) and number (O).
 *  @names  slamch dlamch - -
 *  @return The property, or 0 for any other letter. */
static inline Real lamch(char cmach)
{
    switch (cmach & ~0x20) {
    case 'E': return ROUNDOFF;
    case 'P': return ULP;
    case 'S':
    case 'U': return SAFE_MIN;
    case 'O': return REAL_MAX;
    case 'B': return FLT_RADIX;
    case 'R': return 1;
    case 'N': return IS_SINGLE ? FLT_MANT_DIG : DBL_MANT_DIG;
    case 'M': return IS_SINGLE ? FLT_MIN_EXP : DBL_MIN_EXP;
    case 'L': return IS_SINGLE ? FLT_MAX_EXP : DBL_MAX_EXP;
    default: return 0;
    }
}

/** Adds two numbers out of sight of the caller's optimizer.
 *  @fortran  slamc3 dlamc3 - -
 *  @return a + b. */
static inline Real lamc3(Real a, Real b) { return a + b; }

/** Narrows the range of numbers on machines with unbalanced exponents. IEEE arithmetic needs nothing.
 *  @fortran  slabad dlabad - -
 *  @inout  small  The underflow threshold, which is left as it is.
 *  @inout  large  The overflow threshold, likewise. */
static inline void labad(Real *small, Real *large) { (void)small, (void)large; }

/** Tests for NaN.
 *  @fortran  sisnan disnan - -
 *  @return Whether din is NaN. */
static inline bool isnan_entry(Real din) { return isnan(din); }

/** Compares two numbers out of sight of the caller's optimizer.
 *  @fortran  slaisnan dlaisnan - -
 *  @return Whether they differ, as NaN does from itself. */
static inline bool laisnan(Real din1, Real din2) { return din1 != din2; }

/** Tests whether arithmetic with infinity (ispec = 0), or also with NaN (1), follows IEEE 754. The
 *  caller passes 0 and 1, so that the compiler cannot work the answer out.
 *  @fortran  ieeeck
 *  @return 1 if it does, else 0. */
static inline Index ieeeck(Index ispec, float zero, float one)
{
    float infinity = one / zero, negative_zero = one / -infinity;
    bool has_infinity = infinity > one && negative_zero == zero && one / negative_zero < zero &&
                        -infinity * infinity < zero;
    if (ispec == 0 || !has_infinity) return has_infinity;
    return isnan(infinity - infinity) && isnan(infinity / infinity) && isnan(infinity * zero);
}

/** A workspace length as a floating-point number.
 *  @fortran  sroundup_lwork droundup_lwork - -
 *  @return The least one that is not below lwork. */
static inline Real roundup_lwork(Index lwork) { return length_as_real(lwork); }

/** The length of (x, y), with no overflow or underflow on the way.
 *  @names  slapy2 dlapy2 - -
 *  @in     x  scalar()  The first element.
 *  @in     y  scalar()  The second.
 *  @return The length. */
static inline Real lapy2(Real x, Real y) { return hypotenuse(x, y); }

/** The length of (x, y, z), with no overflow or underflow on the way.
 *  @names  slapy3 dlapy3 - -
 *  @in     x  scalar()  The first element.
 *  @in     y  scalar()  The second.
 *  @in     z  scalar()  The third.
 *  @return The length. */
static inline Real lapy3(Real x, Real y, Real z) { return hypotenuse(hypotenuse(x, y), z); }

/** A scale that keeps s C - A (s B) from overflowing, given the norms of the three matrices.
 *  @fortran  slarmm dlarmm - -
 *  @return s, in (0, 1]. */
static inline Real larmm(Real anorm, Real bnorm, Real cnorm)
{
    Real room = ULP / SAFE_MIN / 4 - cnorm;
    if (bnorm <= 1) return anorm * bnorm > room ? (Real)0.5 : 1;
    return anorm > room / bnorm ? (Real)0.5 / bnorm : 1;
}

/** Divides a + i b by c + i d, with no overflow or underflow on the way.
 *  @fortran  sladiv dladiv - -
 *  @out    p  The real part of the quotient.
 *  @out    q  Its imaginary part. */
static inline void ladiv(Real a, Real b, Real c, Real d, Real *p, Real *q)
{
    Quotient quotient = robust_quotient(a, b, c, d);
    *p = quotient.real, *q = quotient.imaginary;
}

/** Divides complex numbers, with no overflow or underflow on the way.
 *  @fortran  - - cladiv zladiv
 *  @return x / y. */
static inline Scalar complex_ladiv(Scalar x, Scalar y)
{
    Quotient quotient = robust_quotient(re(x), im(x), re(y), im(y));
    return make_scalar(quotient.real, quotient.imaginary);
}

/** Divides a + i b by c + i d, for |d| <= |c| and with no scaling.
 *  @fortran  sladiv1 dladiv1 - -
 *  @inout  a  The real part of the dividend; on return, its negative.
 *  @out    p  The real part of the quotient.
 *  @out    q  Its imaginary part. */
static inline void ladiv1(Real *a, Real b, Real c, Real d, Real *p, Real *q)
{
    Quotient quotient = smith_quotient(*a, b, c, d);
    *a = -*a, *p = quotient.real, *q = quotient.imaginary;
}

/** One part of a complex quotient, given r = d / c and t = 1 / (c + d r).
 *  @fortran  sladiv2 dladiv2 - -
 *  @return (a + b r) t. */
static inline Real ladiv2(Real a, Real b, Real c, Real d, Real r, Real t)
{
    return smith_part(a, b, c, d, r, t);
}
