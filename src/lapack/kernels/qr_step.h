/* The scalars of a Householder step that works from the products of its unscaled column.
 *
 * Let that column be (head, x), another one (h, y), and u = conj(gap) h + x^H y. The step turns the
 * first into (beta, scale x), and the second into (h + u / beta, y + weight u x). */
#pragma once

#include "core/scalar.h"

/* Products of columns whose squared norms lie between these lose nothing to the range. */
#define LEAST_SAFE_SQUARE (SAFE_MIN / ULP)
#define GREATEST_SAFE_SQUARE (SAFE_MAX / 8)

typedef struct {
    Real beta, over_beta;
    Scalar tau, gap, scale, weight;
} Step;

/* Whether the column, safe at first, still is, and still has something to annihilate. */
ALWAYS_INLINE bool is_plain_step(Scalar head, Real tail_squared)
{
    return tail_squared + square(im(head)) > LEAST_SAFE_SQUARE;
}

/* Whether beta may also be positive: the gap is then not so small as to threaten the range. */
ALWAYS_INLINE bool allows_positive_step(Scalar head, Real tail_squared)
{
    return re(head) <= 0 || tail_squared > square(re(head)) / 1024;
}

/* The next column waits only for the square root and the first division. */
ALWAYS_INLINE Step plain_step(Scalar head, Real tail_squared, bool nonnegative)
{
    Real norm = sqrt(abs_squared(head) + tail_squared),
         beta = nonnegative ? norm : -copysign(norm, re(head));
    Scalar gap = head - beta;
    if (nonnegative && re(head) > 0) /* without cancellation */
        gap = make_scalar(-(tail_squared + square(im(head))) / (re(head) + norm), im(head));
    if (!IS_COMPLEX) {
        Real weight = 1 / (re(gap) * beta);
        return (Step){beta, weight * re(gap), -re(gap) / beta, gap, 1 / re(gap), weight};
    }
    Scalar scale = conjugate(gap) * (1 / abs_squared(gap));
    Real over_beta = 1 / beta;
    return (Step){beta, over_beta, gap * -over_beta, gap, scale, scale * over_beta};
}
