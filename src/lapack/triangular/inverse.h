#pragma once

#include "core/matrix.h"

/* The contract of trtri: returns the position of the first zero pivot, or else inverts. */
Index invert_triangle(char uplo, char diag, Matrix T) TYPED(invert_triangle);

/* U := U U^H, in the upper triangle. For L := L^H L pass transposed(L). */
void multiply_by_own_adjoint(Matrix U) TYPED(multiply_by_own_adjoint);

/* The contract of potri: overwrites a Cholesky factor with that triangle of the inverse. */
static inline Index invert_from_cholesky(char uplo, Matrix F)
{
    Index zero = invert_triangle(uplo, 'N', F);
    if (!zero) multiply_by_own_adjoint(transposed_if(is(uplo, 'L'), F));
    return zero;
}
