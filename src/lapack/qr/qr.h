/* The QR factorization, with Q = H1 H2 ... Hk kept as reflectors below the diagonal. tau is a vector
 * view of k elements. Any strides will do, and nothing here can run out of memory.
 *
 *     QL   qr(reversed(A), rows_reversed(tau))
 *     LQ   qr(transposed(A), tau), then conjugate tau
 *     RQ   both */
#pragma once

#include "core/matrix.h"

/* A = Q R, with k = min(rows, cols), and on the way B := Q^H B. B may have no columns. */
typedef struct {
    Matrix a, tau, b;
    bool nonnegative; /* whether R's diagonal is to be */
} QrProblem;

void factor_qr(const QrProblem *problem) TYPED(factor_qr);

static inline void qr(Matrix A, Matrix tau)
{
    factor_qr(&(QrProblem){A, tau, column_range(A, 0, 0), false});
}

static inline void qr_nonnegative(Matrix A, Matrix tau)
{
    factor_qr(&(QrProblem){A, tau, column_range(A, 0, 0), true});
}

/* Replaces A, whose first k <= cols <= rows columns hold the reflectors, by Q's leading columns. */
void form_q(Matrix A, Operand tau) TYPED(form_q);
#define form_q(A, tau) form_q(A, operand(tau))

/* C := Q C and C := C Q, or with Q^H unless trans is N. V's first k columns hold the reflectors. */
void multiply_q_left(char trans, Operand V, Operand tau, Matrix C) TYPED(multiply_q_left);
#define multiply_q_left(trans, V, tau, C) multiply_q_left(trans, operand(V), operand(tau), C)
#define multiply_q_right(trans, V, tau, C)                                                         \
    multiply_q_left(is(trans, 'N') ? 'C' : 'N', conjugated(V), conjugated(tau), transposed(C))
