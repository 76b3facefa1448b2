/* How far a matrix reaches, less the lines of zeros at its end. */
#pragma once

#include "core/matrix.h"

static inline Index last_nonzero_column(Operand A)
{
    for (Index j = A.cols - 1; j >= 0; j--)
        for (Index i = 0; i < A.rows; i++)
            if (at(A, i, j) != 0) return j + 1;
    return 0;
}

static inline Index last_nonzero_row(Operand A) { return last_nonzero_column(transposed(A)); }
