/* Scaling that overflows or underflows only if its result must. */
#pragma once

#include "core/matrix.h"

/* A := (to / from) A, for the elements with -above <= i - j <= below. `from` is not 0. */
void rescale_band(Real from, Real to, Matrix A, Index below, Index above) TYPED(rescale_band);

static inline void rescale(Part part, Real from, Real to, Matrix A)
{
    rescale_band(from, to, A, part == UPPER ? 0 : A.rows, part == LOWER ? 0 : A.cols);
}

void rescale_reals(Real from, Real to, Real *x, Index n) REAL_TYPED(rescale_reals);

/* x := x / divisor, for a vector or a matrix. */
static inline void divide_by_real(Real divisor, Matrix x) { rescale(WHOLE, divisor, 1, x); }

/* What a driver does to input of extreme size, and later undoes:
 *
 *     Scaling scaling = scaling_for_solving(largest_modulus(WHOLE, A));
 *     apply_scaling(scaling, WHOLE, A); */
typedef struct {
    Real from, to;
} Scaling;

/* Brings a norm into [low, high]. It leaves 0, infinity and NaN alone. */
static inline Scaling scaling_into(Real norm, Real low, Real high)
{
    if (unlikely(norm < low && norm > 0)) return (Scaling){norm, low};
    if (unlikely(norm > high && norm <= REAL_MAX)) return (Scaling){norm, high};
    return (Scaling){1, 1};
}

/* Leaves room for rounding errors: for factorizations and least squares. */
static inline Scaling scaling_for_solving(Real norm)
{
    return scaling_into(norm, SAFE_MIN / ULP, ULP / SAFE_MIN);
}

/* Leaves room for their squares too: for eigenvalues and singular values. */
static inline Scaling scaling_for_squaring(Real norm)
{
    return scaling_into(norm, sqrt(SAFE_MIN) / ULP, ULP / sqrt(SAFE_MIN));
}

static inline bool is_scaled(Scaling scaling) { return unlikely(scaling.from != scaling.to); }

static inline void apply_scaling(Scaling scaling, Part part, Matrix A)
{
    if (is_scaled(scaling)) rescale(part, scaling.from, scaling.to, A);
}

static inline void undo_scaling(Scaling scaling, Part part, Matrix A)
{
    if (is_scaled(scaling)) rescale(part, scaling.to, scaling.from, A);
}

/* Turns the solution of a system with scaled A and B into that of the original. */
static inline void unscale_solution(Scaling of_a, Scaling of_b, Matrix X)
{
    if (is_scaled(of_a) && is_scaled(of_b) && of_a.to == of_b.to) {
        /* Undone one after the other, the two could leave the range on the way. */
        rescale(WHOLE, of_a.from, of_b.from, X);
    } else {
        apply_scaling(of_a, WHOLE, X);
        undo_scaling(of_b, WHOLE, X);
    }
}

static inline void apply_scaling_to_reals(Scaling scaling, Real *x, Index n)
{
    if (is_scaled(scaling)) rescale_reals(scaling.from, scaling.to, x, n);
}

static inline void undo_scaling_of_reals(Scaling scaling, Real *x, Index n)
{
    if (is_scaled(scaling)) rescale_reals(scaling.to, scaling.from, x, n);
}
