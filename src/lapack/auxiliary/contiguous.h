/* Working on a copy whose columns are contiguous. */
#pragma once

#include "blas/level3/level3.h"

/* A contiguous copy of A, unless it is contiguous already. */
static inline Matrix contiguous(Scratch *scratch, Matrix A)
{
    if (A.row_stride == 1 || A.rows == 0 || A.cols == 0) return A;
    Matrix copied = new_matrix(scratch, A.rows, A.cols);
    copy(A, copied);
    return copied;
}

static inline void put_back(Matrix copied, Matrix A)
{
    if (copied.data != A.data) copy(copied, A);
}
