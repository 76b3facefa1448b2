#include "lapack/qr/qr.h"

#include "blas/blas.h"
#include "lapack/qr/householder.h"

void factor_qr(const QrProblem *p)
{
    for (Index j = 0; j < min(p->a.rows, p->a.cols); j++) {
        Matrix x = block(p->a, j, j, p->a.rows - j, 1);
        Scalar tau = (p->nonnegative ? make_nonnegative_reflector
                                     : make_reflector)(x.data, row_range(x, 1, x.rows));
        element(p->tau, j) = tau;
        reflect_left(conjugate(tau), x, trailing(p->a, j, j + 1));
        reflect_left(conjugate(tau), x, trailing(p->b, j, 0));
    }
}

void(form_q)(Matrix A, Operand tau)
{
    fill(0, column_range(A, tau.rows, A.cols));
    fill(1, diagonal(trailing(A, tau.rows, tau.rows)));
    for (Index j = tau.rows - 1; j >= 0; j--) {
        Matrix v = block(A, j, j, A.rows - j, 1);
        reflect_left(value_at(tau, j, 0), v, trailing(A, j, j + 1));
        scale(-value_at(tau, j, 0), row_range(v, 1, v.rows));
        at(A, j, j) = 1 - value_at(tau, j, 0);
        fill(0, block(A, 0, j, j, 1));
    }
}

void(multiply_q_left)(char trans, Operand V, Operand tau, Matrix C)
{
    for (Index step = 0; step < tau.rows; step++) {
        Index j = is(trans, 'N') ? tau.rows - 1 - step : step;
        reflect_left(conjugate_if(!is(trans, 'N'), value_at(tau, j, 0)),
                     block(V, j, j, V.rows - j, 1), trailing(C, j, 0));
    }
}
