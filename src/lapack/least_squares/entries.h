#pragma once

#include "core/arguments.h"
#include "lapack/least_squares/full_rank.h"

/** Solves A X = B, or A^H X = B unless trans is N, for an A of full rank: by least squares if there
 *  are more equations than unknowns, and with least norm if there are fewer.
 *  @names    ?gels
 *  @fortran  ?gelst
 *  @work     work lwork
 *  @unfailing
 *  @flops  2 * elimination_flops(m, n, fmin(m, n)) + (4 * m * n - fmin(m * m, n * n)) * nrhs
 *  @inout  a  general(m, n, lda)  The matrix; on return, as geqrf leaves it, or gelqf if m < n.
 *  @inout  b  general(max(m, n), nrhs, ldb)  The right-hand sides; on return, the solutions. Any rows
 *          below these have the norm of the residual.
 *  @info   0, or the position of a zero on the triangular factor's diagonal; nothing is then solved. */
static inline Index gels(Call *call, char trans, Index m, Index n, Index nrhs, Scalar *a, Index lda,
                         Scalar *b, Index ldb)
{
    require_option(call, trans, IS_COMPLEX ? "NC" : "NT");
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    require(call, nrhs, nrhs >= 0);
    Matrix A = matrix_argument(call, a, m, n, lda);
    Matrix B = matrix_argument(call, b, max(m, n), nrhs, ldb);
    require_work(call, lwork, max(min(m, n) + max(min(m, n), nrhs), 1));
    if (stops(call)) return 0;

    return solve_full_rank(!is(trans, 'N'), &A, &B);
}
