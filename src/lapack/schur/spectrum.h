/* Eigenvalues and eigenvectors are complex in every precision. A real matrix keeps a conjugate pair
 * as a 2 by 2 block, and a complex vector as two columns. */
#pragma once

#include "blas/level1/level1.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/quotient.h"

typedef PICK(float _Complex, double _Complex, float _Complex, double _Complex) Complex;

/* The least divisor that leaves room for rounding errors. */
#define TINY (SAFE_MIN / ULP)

/* Whether products of six numbers of this size are in range, so that they need no scaling. */
static inline bool is_moderate(Real size)
{
    const Real limit = PICK(0x1p20F, 0x1p160, 0x1p20F, 0x1p160);
    return size < limit && size > 1 / limit;
}

static inline Complex complex_of(Real real, Real imaginary)
{
    Complex z;
    __real__ z = real;
    __imag__ z = imaginary;
    return z;
}

static inline Real real_part(Complex z) { return __real__ z; }
static inline Real imaginary_part(Complex z) { return __imag__ z; }
static inline Real complex_abs1(Complex z) { return fabs(__real__ z) + fabs(__imag__ z); }
static inline Complex complex_conjugate(Complex z) { return complex_of(__real__ z, -__imag__ z); }
static inline Scalar as_scalar(Complex z) { return make_scalar(__real__ z, __imag__ z); }

static inline Real complex_modulus(Complex z) { return hypotenuse(__real__ z, __imag__ z); }

static inline Complex complex_product(Complex a, Complex b)
{
    return complex_of(__real__ a * __real__ b - __imag__ a * __imag__ b,
                      __real__ a * __imag__ b + __imag__ a * __real__ b);
}

static inline Complex complex_quotient(Complex a, Complex b)
{
    Real c = __real__ b, d = __imag__ b, squared = c * c + d * d;
    if (d == 0) return complex_of(__real__ a / c, __imag__ a / c);
    if (squared > TINY && squared < 1 / TINY)
        return complex_product(a, complex_of(c / squared, -d / squared));
    Quotient q = robust_quotient(__real__ a, __imag__ a, c, d);
    return complex_of(q.real, q.imaginary);
}

/* Element i of a vector that has one column, or its real and imaginary parts in two. */
static inline Complex component(Matrix x, Index i)
{
    return !IS_COMPLEX && x.cols == 2 ? complex_of(re(at(x, i, 0)), re(at(x, i, 1))) : at(x, i, 0);
}

static inline void set_component(Matrix x, Index i, Complex z)
{
    at(x, i, 0) = as_scalar(z);
    if (!IS_COMPLEX && x.cols == 2) at(x, i, 1) = imaginary_part(z);
}

/* Such vectors are often so short that the calls of level 1 would cost more than the work. */
enum { SHORT_VECTOR = 16 };

ALWAYS_INLINE void scale_vector(Real factor, Matrix x)
{
    for (Index j = 0; j < x.cols; j++) {
        if (x.rows > SHORT_VECTOR) scale_by_real(factor, column(x, j));
        else
            for (Index i = 0; i < x.rows; i++) at(x, i, j) *= factor;
    }
}

ALWAYS_INLINE Real vector_length(Operand x)
{
    Real sum = 0;
    for (Index j = 0; x.rows <= SHORT_VECTOR && j < x.cols; j++)
        for (Index i = 0; i < x.rows; i++) sum += abs_squared(at(x, i, j));
    if (sum > TINY && sum < REAL_MAX) return sqrt(sum);
    return x.cols == 2 ? hypotenuse(norm2(column(x, 0)), norm2(column(x, 1))) : norm2(x);
}
#define vector_length(x) vector_length(operand(x))

/* A list of eigenvalues, as such a vector. */
typedef Matrix Spectrum;

/* From a real routine's two arrays, or from a complex routine's one. */
static inline Spectrum spectrum_argument(Index n, Real *wr, Real *wi, Scalar *w)
{
    if (IS_COMPLEX) return vector(w, n);
    return matrix_view((Scalar *)wr, n, 2, 1, ((intptr_t)wi - (intptr_t)wr) / (Index)sizeof(Real));
}

static inline Spectrum new_spectrum(Scratch *scratch, Index n)
{
    return new_matrix(scratch, n, IS_COMPLEX ? 1 : 2);
}

/* The number of columns that an eigenvalue's vector takes. */
static inline Index columns_for(Complex eigenvalue)
{
    return 1 + (!IS_COMPLEX && imaginary_part(eigenvalue) != 0);
}

/* In a Schur form, the order of the diagonal block that starts at k, or that ends just before k. */
#define order_at(T, k) (1 + (!IS_COMPLEX && (k) + 1 < (T).rows && at(T, (k) + 1, k) != 0))
#define order_before(T, k) (1 + (!IS_COMPLEX && (k) > 1 && at(T, (k)-1, (k)-2) != 0))

/* k, or the position before it if k lies inside a block. */
#define block_start(T, k) ((k) + 1 - order_before(T, (k) + 1))

/* Of the block that starts at k; for a pair, the one above the real axis. */
static inline Complex eigenvalue_at(Operand T, Index k)
{
    if (order_at(T, k) == 1) return at(T, k, k);
    return complex_of(re(at(T, k, k)), sqrt(abs1(at(T, k, k + 1))) * sqrt(abs1(at(T, k + 1, k))));
}
#define eigenvalue_at(T, k) eigenvalue_at(operand(T), k)

static inline void read_spectrum(Matrix T, Index from, Index to, Spectrum w)
{
    for (Index k = from; k < to; k++) {
        Complex value = eigenvalue_at(T, k);
        set_component(w, k, value);
        if (order_at(T, k) == 2) set_component(w, ++k, complex_conjugate(value));
    }
}

/* The largest modulus in a Schur form. */
static inline Real schur_form_size(Operand T)
{
    Real size = largest_modulus(UPPER, T);
    for (Index k = 1; !IS_COMPLEX && k < T.rows; k++) size = larger(size, abs1(at(T, k, k - 1)));
    return size;
}
