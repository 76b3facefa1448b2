/* QR factorizations that keep the triangular factor of each block of reflectors (compact WY).
 *
 * The factors lie side by side in T, which has one column for each reflector, and as many rows as a
 * block has reflectors. An LQ factorization is the QR of the transpose, with T conjugated. */
#pragma once

#include "core/matrix.h"

/* Q = H1 H2 ... Hk, or its adjoint, ready to multiply from the left. */
typedef struct {
    Operand V, T;
    bool is_adjoint;
} CompactQ;

/* C Q is the transpose of Q^T C^T. */
static inline CompactQ transposed_q(CompactQ Q)
{
    return (CompactQ){conjugated(Q.V), conjugated(Q.T), !Q.is_adjoint};
}

/* The triangle of the block that starts at reflector j. */
#define factor_at(T, j) block(T, 0, j, min((T).rows, (T).cols - (j)), min((T).rows, (T).cols - (j)))

/* Of `count` factors, the one that acts at the given step. */
static inline Index factor_in_turn(CompactQ Q, Index step, Index count)
{
    return Q.is_adjoint ? step : count - 1 - step;
}

/* A = Q R. Only the triangles of T are written. */
void compact_qr(Matrix A, Matrix T) TYPED(compact_qr);

/* C := Q C */
void multiply_compact_q(CompactQ Q, Matrix C) TYPED(multiply_compact_q);

/* The QR factorization of an upper triangular A on top of a pentagon B, which is a rectangle on top
 * of an upper trapezoid of l rows. The reflectors are the identity on top of V, which replaces B. */
void pentagon_qr(Matrix A, Matrix B, Index l, Matrix T) TYPED(pentagon_qr);

/* (A; B) := Q (A; B), for such a Q. The second is for a single block. */
void multiply_pentagon_q(CompactQ Q, Index l, Matrix A, Matrix B) TYPED(multiply_pentagon_q);
void reflect_pentagon(CompactQ Q, Index l, Matrix A, Matrix B) TYPED(reflect_pentagon);

void conjugate_factors(Matrix T) TYPED(conjugate_factors);
