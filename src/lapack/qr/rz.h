/* An upper trapezoid as [R 0] Z, with Z = H1 H2 ... Hk. Reflector i is 1 in place i and zero elsewhere,
 * but for its tail: the last places, which are column i of `tails`. */
#pragma once

#include "core/matrix.h"

/* Factors [A1 A2], where A1 is upper triangular. R replaces A1, and the tails the rows of A2. */
void rz(Matrix A1, Matrix A2, Matrix tau) TYPED(rz);

/* Writes the upper triangle of the T for which Z = I - V T V^H. */
void form_rz_factor(Operand tails, Operand tau, Matrix T) TYPED(form_rz_factor);

/* C := Z C, or Z^H C unless trans is N, where the 1s meet the rows `heads` and the tails meet the
 * rows `ends`. For the right side, pass the opposite trans, conjugates and C's transpose. */
void reflect_rz_block(char trans, Operand tails, Operand T, Matrix heads, Matrix ends)
    TYPED(reflect_rz_block);
void multiply_z(char trans, Operand tails, Operand tau, Matrix heads, Matrix ends)
    TYPED(multiply_z);
