/* LU with complete pivoting, for small systems that must be solved however singular they are. */
#pragma once

#include "core/integers.h"
#include "core/matrix.h"

/* A = P L U Q, with 1-based interchanges. A pivot that is too small to divide by is replaced with
 * one that is not. Returns 0, or the position of the last such. */
Index complete_lu(Matrix A, Integers row_pivots, Integers column_pivots) TYPED(complete_lu);

/* x := A^-1 (scale x). Returns the scale, at most 1, which is chosen against overflow. */
Real complete_lu_solve(Operand LU, Integers row_pivots, Integers column_pivots, Matrix x)
    TYPED(complete_lu_solve);
