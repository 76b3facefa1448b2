/* A sum of squares that neither overflows nor underflows: tiny, middling and huge terms are added
 * apart, each at its own scale (Blue, ACM TOMS 4, 1978; Anderson, ACM TOMS 44, 2017). */
#pragma once

#include "core/scalar.h"

#define TINY_TERM PICK(0x1p-63f, 0x1p-511, 0x1p-63f, 0x1p-511)
#define HUGE_TERM PICK(0x1p44f, 0x1p480, 0x1p44f, 0x1p480)
#define TINY_TERM_SCALE PICK(0x1p86f, 0x1p563, 0x1p86f, 0x1p563)
#define HUGE_TERM_SCALE PICK(0x1p-84f, 0x1p-544, 0x1p-84f, 0x1p-544)

typedef struct {
    Real tiny, middling, huge;
} Squares;

/* Stands for scale^2 * sum. */
typedef struct {
    Real scale, sum;
} ScaledSquares;

static inline void add_real_square(Squares *squares, Real x)
{
    if (fabs(x) > HUGE_TERM) squares->huge += square(x * HUGE_TERM_SCALE);
    else if (fabs(x) < TINY_TERM) squares->tiny += square(x * TINY_TERM_SCALE);
    else squares->middling += square(x);
}

static inline void add_square(Squares *squares, Scalar x)
{
    add_real_square(squares, re(x));
    if (IS_COMPLEX) add_real_square(squares, im(x));
}

static inline void add_scaled_squares(Squares *squares, ScaledSquares term)
{
    Real root = fabs(term.scale) * sqrt(term.sum);
    Real huge = term.scale * HUGE_TERM_SCALE, tiny = term.scale * TINY_TERM_SCALE;
    if (root > HUGE_TERM) squares->huge += huge * (huge * term.sum);
    else if (root < TINY_TERM) squares->tiny += tiny * (tiny * term.sum);
    else squares->middling += term.scale * (term.scale * term.sum);
}

static inline Squares sum_of_both(Squares a, Squares b)
{
    return (Squares){a.tiny + b.tiny, a.middling + b.middling, a.huge + b.huge};
}

static inline ScaledSquares combined(Squares s)
{
    if (s.huge > 0)
        return (ScaledSquares){1 / HUGE_TERM_SCALE,
                               s.huge + s.middling * HUGE_TERM_SCALE * HUGE_TERM_SCALE};
    if (s.middling == 0 && s.tiny > 0) return (ScaledSquares){1 / TINY_TERM_SCALE, s.tiny};
    return (ScaledSquares){1, s.middling + s.tiny / TINY_TERM_SCALE / TINY_TERM_SCALE};
}

static inline Real root_of(Squares squares)
{
    ScaledSquares total = combined(squares);
    return total.scale * sqrt(total.sum);
}
