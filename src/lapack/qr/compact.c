#include "lapack/qr/compact.h"

#include "blas/blas.h"
#include "core/settings.h"
#include "lapack/qr/householder.h"
#include "lapack/qr/qr.h"

void compact_qr(Matrix A, Matrix T)
{
    if (T.cols <= 1) {
        if (T.cols) qr(A, row_vector(T, 0));
        return;
    }
    OPEN_SCRATCH(scratch);
    Matrix tau = new_vector(&scratch, T.cols);
    qr(A, tau);
    for (Index j = 0; j < T.cols; j += T.rows) {
        Matrix factor = factor_at(T, j);
        form_block_factor(block(A, j, j, A.rows - j, factor.cols),
                          row_range(tau, j, j + factor.cols), factor);
    }
}

void multiply_compact_q(CompactQ Q, Matrix C)
{
    Index blocks = ceil_div(Q.T.cols, Q.T.rows);
    for (Index step = 0; step < blocks; step++) {
        Index j = factor_in_turn(Q, step, blocks) * Q.T.rows;
        Operand factor = factor_at(Q.T, j);
        reflect_block_left(Q.is_adjoint ? 'C' : 'N', block(Q.V, j, j, C.rows - j, factor.cols),
                           factor, trailing(C, j, 0));
    }
}

void conjugate_factors(Matrix T)
{
    for (Index j = 0; IS_COMPLEX && j < T.cols; j++)
        for (Index i = 0; i <= j % T.rows; i++) at(T, i, j) = conjugate(at(T, i, j));
}
