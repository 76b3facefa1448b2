#pragma once

#include "blas/level1/level1.h"
#include "core/arguments.h"

/** y := alpha x + y.
 *  @names  ?axpy
 *  @flops  2 * n
 *  @in     x  vector(n, incx)  Not read if alpha is 0.
 *  @inout  y  vector(n, incy)  The vector that is added to. */
static inline void axpy_entry(Index n, Scalar alpha, const Scalar *x, Index incx, Scalar *y,
                              Index incy)
{
    if (n > 0 && alpha != 0) axpy(alpha, vector_argument(x, n, incx), vector_argument(y, n, incy));
}

/** y := alpha x + beta y.
 *  @names  ?axpby
 *  @flops  3 * n
 *  @in     x  vector(n, incx)  Not read if alpha is 0.
 *  @inout  y  vector(n, incy)  Not read if beta is 0. */
static inline void axpby_entry(Index n, Scalar alpha, const Scalar *x, Index incx, Scalar beta,
                               Scalar *y, Index incy)
{
    if (n > 0) axpby(alpha, vector_argument(x, n, incx), beta, vector_argument(y, n, incy));
}

/** y := x.
 *  @names  ?copy
 *  @in     x  vector(n, incx)  The source.
 *  @out    y  vector(n, incy)  The copy. */
static inline void copy_entry(Index n, const Scalar *x, Index incx, Scalar *y, Index incy)
{
    if (n > 0) copy_vector(vector_argument(x, n, incx), vector_argument(y, n, incy));
}

/** Exchanges two vectors.
 *  @names  ?swap
 *  @inout  x  vector(n, incx)  One vector.
 *  @inout  y  vector(n, incy)  The other. */
static inline void swap_entry(Index n, Scalar *x, Index incx, Scalar *y, Index incy)
{
    if (n > 0) swap_vectors(vector_argument(x, n, incx), vector_argument(y, n, incy));
}

/** x := alpha x. Zero times NaN or infinity is NaN.
 *  @names  ?scal
 *  @inout  x  vector(n, incx)  Left alone unless incx is positive. */
static inline void scal(Index n, Scalar alpha, Scalar *x, Index incx)
{
    if (n > 0 && incx > 0 && alpha != 1) scale(alpha, view(x, n, 1, incx, 0));
}

/** x := alpha x, for a complex x and a real alpha.
 *  @names  - - csscal zdscal
 *  @inout  x  vector(n, incx)  Left alone unless incx is positive. */
static inline void real_scal(Index n, Real alpha, Scalar *x, Index incx)
{
    if (n > 0 && incx > 0 && alpha != 1) scale_by_real(alpha, view(x, n, 1, incx, 0));
}

/** Dot product: x^T y, or x^H y for dotc.
 *  @names  sdot ddot cdotu zdotu with conjugates=false
 *  @names  - - cdotc zdotc with conjugates=true
 *  @flops  2 * n
 *  @in     x  vector(n, incx)  The first vector.
 *  @in     y  vector(n, incy)  The second.
 *  @return The product. */
static inline Scalar dot_entry(bool conjugates, Index n, const Scalar *x, Index incx,
                               const Scalar *y, Index incy)
{
    if (n <= 0) return 0;
    return dot(conjugated_if(conjugates, vector_argument(x, n, incx)), vector_argument(y, n, incy));
}

/** Dot product of single-precision vectors, summed in double precision.
 *  @names  dsdot
 *  @in     x  vector(n, incx)  The first vector.
 *  @in     y  vector(n, incy)  The second.
 *  @return The product. */
static inline double wide_dot(Index n, const float *x, Index incx, const float *y, Index incy)
{
    Index x_first = min((n - 1) * incx, 0), y_first = min((n - 1) * incy, 0);
    double sum = 0;
    for (Index i = 0; i < n; i++) sum += (double)x[i * incx - x_first] * y[i * incy - y_first];
    return sum;
}

/** alpha + x^T y for single-precision vectors, summed in double precision.
 *  @names  sdsdot
 *  @in     x  vector(n, incx)  The first vector.
 *  @in     y  vector(n, incy)  The second.
 *  @return The sum, rounded to single precision. */
static inline float shifted_wide_dot(Index n, float alpha, const float *x, Index incx,
                                     const float *y, Index incy)
{
    return (float)(alpha + wide_dot(n, x, incx, y, incy));
}

/** Euclidean norm, with no overflow or underflow on the way.
 *  @names  snrm2 dnrm2 scnrm2 dznrm2
 *  @in     x  vector(n, incx)  The vector.
 *  @return The norm. */
static inline Real nrm2(Index n, const Scalar *x, Index incx)
{
    return n > 0 ? norm2(vector_argument(x, n, incx)) : 0;
}

/** Sum of the magnitudes of the real and imaginary parts.
 *  @names  sasum dasum scasum dzasum
 *  @in     x  vector(n, incx)  The vector.
 *  @return The sum; 0 unless incx is positive. */
static inline Real asum(Index n, const Scalar *x, Index incx)
{
    return n > 0 && incx > 0 ? sum_abs1(view(x, n, 1, incx, 0)) : 0;
}

/** Finds the first element with the largest |real part| + |imaginary part|.
 *  @names  isamax idamax icamax izamax
 *  @in     x  vector(n, incx)  The vector. A NaN is chosen only if it comes first.
 *  @return Its position, from 1 in Fortran and from 0 in CBLAS; 0 unless n and incx are positive. */
static inline Index iamax(Index n, const Scalar *x, Index incx)
{
    return n > 0 && incx > 0 ? 1 + largest_abs1_at(view(x, n, 1, incx, 0)) : 0;
}

/** |real part| + |imaginary part|.
 *  @names  - - scabs1 dcabs1
 *  @in     z  The number.
 *  @return The sum. */
static inline Real cabs1(const Scalar *z) { return abs1(*z); }

/** Compares two letters, in either case.
 *  @fortran  lsame
 *  @return Whether they are the same. */
static inline bool same_letter(char ca, char cb)
{
    char capital = (char)(cb & ~0x20);
    return capital >= 'A' && capital <= 'Z' ? is(ca, capital) : ca == cb;
}

/** Calls xerbla with a name that is given as an array, for languages without Fortran's strings.
 *  @fortran  xerbla_array
 *  @in     name  vector(length)  The routine's name, of which 32 characters count.
 *  @in     position  That of the bad argument. */
static inline void report_by_array(Call *call, const char *name, Index length, Index position)
{
    char padded[33] = {0};
    for (Index i = 0; i < 32; i++) padded[i] = i < length ? name[i] : ' ';
    call_xerbla(call->symbol, (Text){padded, 32}, position);
}
