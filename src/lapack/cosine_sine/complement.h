/* Vectors orthogonal to the orthonormal columns of Q. Both come as a top and a bottom part. */
#pragma once

#include "blas/level1/level1.h"
#include "lapack/auxiliary/norms.h"

static inline Real stacked_norm(const Matrix x[2]) { return hypotenuse(norm2(x[0]), norm2(x[1])); }

/* Removes from x what lies in Q's span. If that leaves only rounding errors, x becomes 0 and the
 * result is false. */
bool project_out(const Operand Q[2], const Matrix x[2]) TYPED(project_out);

/* The same, but in place of 0 it gives some vector of the complement, if there is one. */
void move_into_complement(const Operand Q[2], const Matrix x[2]) TYPED(move_into_complement);
