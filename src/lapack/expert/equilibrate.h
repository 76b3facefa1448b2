/* Scaling rows and columns so that a matrix's elements are of like size. */
#pragma once

#include "core/shaped.h"

#include <string.h>

typedef enum { ANY_FACTORS, POWERS_OF_TWO } Factors;

/* The contract of geequ and geequb: factors that bring the largest element of each row, and then of
 * each column, to 1. Returns 0, the first zero row, or m + the first zero column, counted from 1. */
Index find_scales(Shaped A, Factors kind, Real *r, Real *c, Real *rowcnd, Real *colcnd, Real *amax)
    TYPED(find_scales);

/* That of poequ and poequb: factors that bring the diagonal to 1. Returns 0, or the first diagonal
 * element that is not positive. */
Index find_diagonal_scales(const Shaped *A, Factors kind, Real *s, Real *scond, Real *amax)
    TYPED(find_diagonal_scales);

/* Those of laqge and laqsy: overwrite A with its scaled form if that is worthwhile; give EQUED. */
char apply_scales(Shaped A, const Real *r, const Real *c, Real rowcnd, Real colcnd, Real amax)
    TYPED(apply_scales);
char apply_symmetric_scales(Shaped A, const Real *s, Real scond, Real amax)
    TYPED(apply_symmetric_scales);

/* A := diag(r) A diag(c). NULL stands for the identity. */
void scale_lines(Shaped A, const Real *r, const Real *c) TYPED(scale_lines);

static inline Real scale_ratio(Real least, Real most)
{
    return larger(least, SAFE_MIN) / smaller(most, SAFE_MAX);
}

/* The power of two next to x > 0, on the side of 1. */
static inline Real power_toward_one(Real x)
{
    if (unlikely(!(x >= SAFE_MIN))) return exp2(trunc(log2(x)));
    PICK(uint32_t, uint64_t, uint32_t, uint64_t) bits, exponent;
    memcpy(&bits, &x, sizeof x), memcpy(&exponent, &(Real){INFINITY}, sizeof x);
    bits = (x < 1 ? bits + (exponent & -exponent) - 1 : bits) & exponent;
    memcpy(&x, &bits, sizeof x);
    return x;
}
