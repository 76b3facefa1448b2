/* The factorization as the expert routines see it, in full and in packed storage. */
#pragma once

#include "lapack/expert/system.h"
#include "lapack/indefinite/ldl.h"

/* A is the triangle of the matrix of which F has, or is to have, the factors. */
System indefinite_system(Shaped A, const Ldl *F) TYPED(indefinite_system);

static inline Real ldl_reciprocal_condition(const Ldl *F, Real anorm)
{
    if (ldl_singular_row(F)) return 0;
    OPEN_SCRATCH(scratch);
    Ldl held = with_unbroken_columns(&scratch, F);
    System system = indefinite_system(shaped_dense(WHOLE, held.A), &held);
    system.is_nonsingular = true;
    return reciprocal_condition(&system, '1', anorm);
}

/* Powers of two that make the row sums of |diag(s) A diag(s)| nearly 1, for the matrix whose lower
 * triangle A holds. Returns 0, or the first row, from 1, that is zero or not finite. */
Index binormalize(Operand A, Real *s, Real *scond, Real *amax) TYPED(binormalize);
