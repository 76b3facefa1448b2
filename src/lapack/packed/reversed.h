#pragma once

#include "core/shaped.h"

/* reversed() for a square that may be packed. An upper triangle becomes a lower one. */
static inline Shaped shaped_reversed_if(bool wanted, Shaped A)
{
    Index n = A.matrix.rows;
    if (!wanted || n <= 0) return A;
    A.matrix.data = shaped_address(&A, n - 1, n - 1);
    A.matrix.row_stride = -A.matrix.row_stride - A.row_bend * (n - 2);
    A.matrix.col_stride = -A.matrix.col_stride - A.col_bend * (n - 2);
    SWAP(A.below, A.above);
    return A;
}
