/* The 1-norm of a matrix that is known only by its products with vectors. */
#pragma once

#include "core/integers.h"
#include "core/matrix.h"

/* Overwrites each column k of X with its product by matrix number which[k], or by its adjoint. */
typedef void Products(const void *context, bool by_adjoint, Matrix X, const Index *which);

/* Lower bounds on the 1-norms of `count` matrices of order n, nearly always within a factor of 3.
 * A bound is infinite if a product is not finite. */
void estimate_norms(Index n, Index count, Products *products, const void *context, Real *norms)
    TYPED(estimate_norms);

/* 1 / (divisor |A^-1|), for one matrix A of about the given norm: `solve` overwrites x with
 * A^-1 x, or with A^-H x. It is 0 if the condition number overflows. */
typedef void Product(const void *context, bool by_adjoint, Matrix x);
Real estimate_inverse(Index n, Product *solve, const void *context, Real norm, Real divisor)
    TYPED(estimate_inverse);

/* The same, a step at a time. The values are those of lacn2's KASE. */
typedef enum { FINISHED, WANTS_PRODUCT, WANTS_ADJOINT_PRODUCT } Request;

typedef struct {
    Index stage, column, round; /* all 0 at the start */
    Index n;
    Scalar *x;      /* the caller overwrites it with the product requested */
    Scalar *best;   /* the product that gave the estimate, or NULL */
    Integers signs; /* n of them, in real arithmetic only */
    Real estimate;
} Estimator;

Request advance_estimator(Estimator *e) TYPED(advance_estimator);
