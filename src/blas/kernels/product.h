#pragma once

#include "core/matrix.h"

/* C := alpha A B + beta C, on one part of C. */
typedef struct {
    Operand a, b;
    Matrix c;
    Scalar alpha, beta;
    Part part;
    Index diagonal; /* i - j on the edge of a triangular part */
} MatrixProduct;
