#pragma once

#include "core/dispatch.h"
#include "lapack/qr/qr.h"

/* The operations of qr.h, for a matrix with at most strip_row_limit() rows and no empty side. */
void factor_by_strips(const QrProblem *problem) KERNEL(factor_by_strips);
void form_q_by_strips(const Matrix *A, const Operand *tau) KERNEL(form_q_by_strips);
void multiply_q_by_strips(bool is_adjoint, const Operand *V, const Operand *tau, const Matrix *C)
    KERNEL(multiply_q_by_strips);

Index strip_row_limit(void) KERNEL(strip_row_limit);
