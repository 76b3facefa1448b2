/* Condition numbers, refinement and the expert driver, for any kind of linear system. */
#pragma once

#include "core/call.h"
#include "core/integers.h"
#include "core/shaped.h"

typedef struct System System;

struct System {
    /* reciprocal_condition() reads only its order, whether it is mirrored, and its diagonal, where
     * it looks for zero pivots unless told that there are none: give the factors. */
    Shaped A;

    /* B := op(A)^-1 B, by the factors. If A is mirrored, `trans` is always N. */
    void (*solve)(const System *system, char trans, Matrix B);

    /* Copies A to the factors' place, factors it and returns info. Only the drivers call it. */
    Index (*factor)(const System *system);

    /* Optional: the norm of the inverse of a mirrored A, where it can be had without estimating. */
    Real (*inverse_norm)(const System *system);

    /* For the functions above, to use as they like. */
    Operand factors;
    Integers pivots;
    const void *context;

    bool is_nonsingular;
};

/* The factors of a driver, which owns them. */
static inline Matrix writable_factors(const System *system) { return writable(system->factors); }

/* An estimate of 1 / (|A| |A^-1|) in the norm 1 (or O) or I, given |A|. It is 1 for order 0, and 0
 * if |A| is 0, the factors are singular or the condition number overflows. It is NaN
 * if the factors are not finite. */
Real reciprocal_condition(const System *system, char norm, Real anorm) TYPED(reciprocal_condition);

/* Improves the solutions X of op(A) X = B, and bounds each one's forward and backward error. */
void refine(const System *system, char trans, Operand B, Matrix X, Real *ferr, Real *berr)
    TYPED(refine);
#define refine(system, trans, B, X, ferr, berr) refine(system, trans, operand(B), X, ferr, berr)

/* The bounds alone. */
void bound_errors(const System *system, char trans, Operand B, Operand X, Real *ferr, Real *berr)
    TYPED(bound_errors);

/* What an expert driver gives back. */
typedef struct {
    Matrix X;
    Real *rcond, *ferr, *berr;
} Answer;

/* Factors unless `fact` is F, estimates the condition, solves and refines. Returns 0, the
 * factorization's info, or n + 1 if A is singular to working precision. */
Index expert_solve(const System *system, char fact, char trans, Operand B, Answer answer)
    TYPED(expert_solve);

/* A driver's equilibration arguments. For a mirrored matrix, rows and columns are one array. */
typedef struct {
    char *equed;
    Real *rows, *columns;
} Scales;

/* Checks `equed`, and `r` and `c` or `s`, where `fact` is F and makes them input. */
void require_scales(Call *call, char fact, Index n, Scales scales, bool is_mirrored)
    TYPED(require_scales);

/* expert_solve() on the equilibrated system. It may overwrite A, and B, with their scaled forms. */
Index equilibrated_solve(const System *system, char fact, char trans, Scales scales, Matrix B,
                         Answer answer) TYPED(equilibrated_solve);

/* max |A| / max |U|, over the columns that an LU driver with this info got through. */
Real reciprocal_pivot_growth(Shaped A, Shaped U, Index info) TYPED(reciprocal_pivot_growth);
