/* Matrix norms. `which` is LAPACK's letter: M for the largest modulus, 1 or O for the largest
 * column sum, I for the largest row sum, F or E for Frobenius. A NaN anywhere gives NaN. */
#pragma once

#include "core/shaped.h"
#include "lapack/kernels/magnitudes.h"

Real shaped_norm(char which, Shaped A) TYPED(shaped_norm);

#define general_norm(which, A) shaped_norm(which, shaped_dense(WHOLE, A))
#define band_norm(which, A, below, above) shaped_norm(which, shaped_band(A, below, above))
#define hessenberg_norm(which, A) band_norm(which, A, 1, (A).cols)

/* Of the matrix whose lower triangle A holds. */
#define symmetric_norm(symmetry, which, A)                                                         \
    shaped_norm(which, with_mirror_image(symmetry, shaped_dense(LOWER, A)))

/* T may be a trapezoid. */
static inline Real triangle_norm(char which, Triangle T)
{
    return shaped_norm(which, shaped_of_triangle(T));
}

/* The M norm of a part of A, by the shortest way when A is small. */
ALWAYS_INLINE Real largest_modulus(Part part, Operand A)
{
    if (A.row_stride != 1) A = transposed(A), part = transposed_part(part);
    if (A.row_stride == 1 && A.rows * A.cols <= tuned(1 << 15, 64)) {
        Real largest = kernel(largest_in_part)(part, A.data, A.rows, A.cols, A.col_stride);
        if (!IS_COMPLEX || largest >= 0) return largest;
    }
    return shaped_norm('M', shaped_dense(part, A));
}
#define largest_modulus(part, A) largest_modulus(part, operand(A))

/* Of tridiagonal matrices with diagonal d, and n - 1 elements below it and above it. */
Real general_tridiagonal_norm(char which, Index n, const Scalar *below, const Scalar *d,
                              const Scalar *above) TYPED(general_tridiagonal_norm);
Real hermitian_tridiagonal_norm(char which, Index n, const Real *d, const Scalar *e)
    TYPED(hermitian_tridiagonal_norm);

/* The real precision's Hermitian form, which the complex precision can call too. */
Real tridiagonal_norm(char which, Index n, const Real *d, const Real *e)
    REAL_TYPED(hermitian_tridiagonal_norm);

/* The largest magnitude of n reals. */
static inline Real largest_magnitude(const Real *x, Index n)
{
    Real largest = 0;
    for (Index i = 0; i < n; i++) largest = larger(largest, fabs(x[i]));
    return largest;
}

/* sqrt(x^2 + y^2) with no overflow or underflow on the way. Unlike hypot, it keeps every NaN. */
static inline Real hypotenuse(Real x, Real y)
{
    Real squared = x * x + y * y;
    if (squared > SAFE_MIN / ULP && squared < REAL_MAX) return sqrt(squared);
    return isnan(squared) ? squared : hypot(x, y);
}
