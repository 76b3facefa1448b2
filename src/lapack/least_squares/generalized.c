#include "lapack/least_squares/generalized.h"

#include "blas/blas.h"
#include "lapack/qr/qr.h"

static void rq(Matrix A, Matrix tau)
{
    qr(transposed(reversed(A)), rows_reversed(tau));
    conjugate_in_place(tau);
}

/* C := C Q^H, for the Q of rq(A). */
static void times_rq_adjoint(Matrix A, Matrix tau, Matrix C)
{
    multiply_q_left('C', transposed(reversed(A)), conjugated(rows_reversed(tau)),
                    rows_reversed(transposed(C)));
}

/* C := Q^H C. */
static void rq_adjoint_times(Matrix A, Matrix tau, Matrix C)
{
    multiply_q_left('N', adjoint(reversed(A)), rows_reversed(tau), rows_reversed(C));
}

void generalized_qr(Matrix A, Matrix tau_a, Matrix B, Matrix tau_b)
{
    qr(A, tau_a);
    multiply_q_left('C', A, tau_a, B);
    rq(B, tau_b);
}

void generalized_rq(Matrix A, Matrix tau_a, Matrix B, Matrix tau_b)
{
    rq(A, tau_a);
    times_rq_adjoint(A, tau_a, B);
    qr(B, tau_b);
}

/* x := R^-1 b, and b := x, unless the upper triangle R is singular. */
static bool solve_upper(Matrix R, Matrix b, Matrix x)
{
    if (first_zero_on_diagonal(R)) return false;
    trsv(upper(R), b);
    copy(b, x);
    return true;
}

Index solve_gauss_markov(Matrix A, Matrix B, Matrix d, Matrix x, Matrix y)
{
    Index n = A.rows, m = A.cols, p = B.cols, unforced = p - (n - m);
    OPEN_SCRATCH(scratch);
    Matrix tau_a = new_vector(&scratch, m), tau_b = new_vector(&scratch, min(n, p));
    generalized_qr(A, tau_a, B, tau_b);
    multiply_q_left('C', A, tau_a, d);

    /* The equations that x cannot reach fix the end of Z y, and its start is best left 0. */
    Matrix d1 = row_range(d, 0, m), forced = row_range(y, unforced, p);
    if (!solve_upper(trailing(B, m, unforced), row_range(d, m, n), forced)) return 1;
    fill(0, row_range(y, 0, unforced));
    gemv(-1, block(B, 0, unforced, m, n - m), forced, 1, d1);
    if (!solve_upper(row_range(A, 0, m), d1, x)) return 2;
    rq_adjoint_times(B, tau_b, y);
    return 0;
}

Index solve_constrained(Matrix A, Matrix B, Matrix c, Matrix d, Matrix x)
{
    Index m = A.rows, n = A.cols, p = B.rows, unforced = n - p, k = min(m, n);
    OPEN_SCRATCH(scratch);
    Matrix tau_b = new_vector(&scratch, p), tau_a = new_vector(&scratch, k);
    generalized_rq(B, tau_b, A, tau_a);
    multiply_q_left('C', A, tau_a, c);

    /* The constraints fix the end of Q x, and its start solves a triangular system exactly. */
    Matrix c1 = row_range(c, 0, unforced), forced = row_range(x, unforced, n);
    if (!solve_upper(trailing(B, 0, unforced), d, forced)) return 1;
    gemv(-1, block(A, 0, unforced, unforced, p), forced, 1, c1);
    if (!solve_upper(block(A, 0, 0, unforced, unforced), c1, row_range(x, 0, unforced))) return 2;

    /* The residual is what the rest of the trapezoid leaves of c. */
    for (Index j = unforced; j < n; j++)
        axpy(-element(x, j), block(A, unforced, j, min(j + 1, k) - unforced, 1),
             row_range(c, unforced, min(j + 1, k)));
    rq_adjoint_times(B, tau_b, x);
    return 0;
}
