/* Systems in double precision, solved by factoring in single precision and refining. */
#pragma once

#include "core/integers.h"
#include "core/matrix.h"

#if IS_COMPLEX ? HAS_SINGLE_COMPLEX : HAS_SINGLE
#define HAS_MIXED_PRECISION 1
#else
#define HAS_MIXED_PRECISION 0
#endif

/* Why refinement gave up, as ITER reports it. */
enum { OUT_OF_RANGE = -2, NOT_FACTORED = -3, NOT_CONVERGED = -31 };

/* X := A^-1 B by LU. If A is definite, by Cholesky: only its lower triangle is then read, and there
 * are no pivots. One of A's strides is 1. Returns the number of corrections made, or one of the reasons above. */
Index solve_in_mixed_precision(Operand A, bool is_definite, Integers pivots, Operand B, Matrix X)
    TYPED(solve_in_mixed_precision);

/* The half of the work that is compiled in single precision, and called from double. */
typedef struct {
    SingleScalar *data;
    Index rows, cols, row_stride, col_stride;
} SingleMatrix;

#define SINGLE_TYPED(name) LINK_AS(PICK("s_", "s_", "c_", "c_") #name)

Index factor_single(SingleMatrix A, bool is_definite, Integers pivots) SINGLE_TYPED(factor_single);
void solve_single(SingleMatrix A, bool is_definite, Integers pivots, SingleMatrix B)
    SINGLE_TYPED(solve_single);
