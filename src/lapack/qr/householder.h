/* Householder reflectors H = I - tau v v^H, and blocks of them H1 H2 ... Hk = I - V T V^H.
 *
 * A reflector's first element is 1, and is never read: v is passed whole, and V as a unit lower
 * trapezoid, so that either may share its storage with R. Reflectors kept in rows, or ending in
 * their 1, are the same thing on a transposed or reversed view. None of this can run out of memory
 * while a block has at most a few hundred reflectors. */
#pragma once

#include "core/matrix.h"

/* Finds H with H^H (head, tail) = (beta, 0) and beta real, for any finite input. Leaves beta in
 * head and the rest of v in tail, and returns tau. The second gives beta >= 0. */
Scalar make_reflector(Scalar *head, Matrix tail) TYPED(make_reflector);
Scalar make_nonnegative_reflector(Scalar *head, Matrix tail) TYPED(make_nonnegative_reflector);

/* The same, for a vector that holds both. */
static inline Scalar annihilate(Matrix x)
{
    return make_reflector(x.data, row_range(x, 1, x.rows));
}

/* C := H C, for v = (head, tail) with any first element. */
void reflect_by_parts(Scalar tau, Scalar head, Operand tail, Matrix C) TYPED(reflect_by_parts);

/* The same for v = (1, tail), where C's first row, given upright, lies apart from the rest. */
void reflect_apart(Scalar tau, Operand tail, Matrix top, Matrix rest) TYPED(reflect_apart);

/* C := H C and C := C H. For H^H, pass conjugate(tau). */
static inline void reflect_left(Scalar tau, Operand v, Matrix C)
{
    reflect_by_parts(tau, 1, row_range(v, 1, v.rows), C);
}
#define reflect_left(tau, v, C) reflect_left(tau, operand(v), C)
#define reflect_right(tau, v, C) reflect_left(tau, conjugated(v), transposed(C))

/* Writes the upper triangle of T, given V and the vector tau. */
void form_block_factor(Operand V, Operand tau, Matrix T) TYPED(form_block_factor);
#define form_block_factor(V, tau, T) form_block_factor(operand(V), operand(tau), T)

/* Completes T, whose diagonal blocks are the factors of V's first k columns and of the others. */
void join_block_factors(Operand V, Index k, Matrix T) TYPED(join_block_factors);
#define join_block_factors(V, k, T) join_block_factors(operand(V), k, T)

/* C := Q C and C := C Q for Q = I - V T V^H, or with Q^H unless trans is N. Only T's upper triangle
 * is read. */
void reflect_block_left(char trans, Operand V, Operand T, Matrix C) TYPED(reflect_block_left);
#define reflect_block_left(trans, V, T, C) reflect_block_left(trans, operand(V), operand(T), C)
#define reflect_block_right(trans, V, T, C)                                                        \
    reflect_block_left(is(trans, 'N') ? 'C' : 'N', conjugated(V), conjugated(T), transposed(C))

/* Whether a sum of squares has lost nothing to underflow, and is well short of overflow. */
static inline bool is_safe_square(Real x)
{
    return x >= SAFE_MIN / (ULP * ULP * ULP) && x <= REAL_MAX / 8;
}
