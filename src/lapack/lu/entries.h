#pragma once

#include "core/arguments.h"
#include "lapack/lu/lu.h"
#include "offload/offload.h"

/** LU factorization with partial pivoting: P A = L U.
 *  @names  ?getrf ?getrf2 ?getf2
 *  @unfailing
 *  @flops  elimination_flops(m, n, fmin(m, n))
 *  @inout  a  general(m, n, lda)  The matrix; on return U, and L below its unit diagonal.
 *  @out    ipiv  vector(min(m, n))  Row i was exchanged with row ipiv(i), counting from 1.
 *  @info   0, or the position of the first zero on the diagonal of U. The factors are complete. */
ALWAYS_INLINE Index getrf(Call *call, Index m, Index n, Scalar *a, Index lda, Integers ipiv)
{
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    Matrix A = matrix_argument(call, a, m, n, lda);
    if (stops(call)) return 0;

    return offloads(call, m, n, min(m, n)) ? offload(GETRF_JOB, A, .pivots = ipiv) : lu(A, ipiv);
}

/** Solves op(A) X = B, given the LU factors of A.
 *  @names  ?getrs
 *  @unfailing
 *  @flops  2 * n * n * nrhs
 *  @in     trans  op(A) is A (N), its transpose (T) or its adjoint (C).
 *  @in     a  general(n, n, lda)  The factors, from getrf.
 *  @in     ipiv  vector(n)  The pivots, from getrf.
 *  @inout  b  general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0. */
static inline Index getrs(Call *call, char trans, Index n, Index nrhs, const Scalar *a, Index lda,
                          Integers ipiv, Scalar *b, Index ldb)
{
    require_option(call, trans, "NTC");
    require(call, n, n >= 0);
    require(call, nrhs, nrhs >= 0);
    Operand A = matrix_argument(call, a, n, n, lda);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    if (stops(call)) return 0;

    lu_solve(trans, A, ipiv, B);
    return 0;
}

/** Solves A X = B, by LU factorization with partial pivoting.
 *  @names  ?gesv
 *  @unfailing
 *  @flops  2 * n * n * (n / 3 + nrhs)
 *  @inout  a  general(n, n, lda)  The matrix; on return, its factors as from getrf.
 *  @out    ipiv  vector(n)  Row i was exchanged with row ipiv(i), counting from 1.
 *  @inout  b  general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0, or the position of the first zero on the diagonal of U; B is then unchanged. */
ALWAYS_INLINE Index gesv(Call *call, Index n, Index nrhs, Scalar *a, Index lda, Integers ipiv,
                         Scalar *b, Index ldb)
{
    require(call, n, n >= 0);
    require(call, nrhs, nrhs >= 0);
    Matrix A = matrix_argument(call, a, n, n, lda);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    if (stops(call)) return 0;

    return offloads(call, n, n, max(n, nrhs)) ? offload_gesv(A, ipiv, B) : lu_and_solve(A, ipiv, B);
}

/** Exchanges each of the rows k1 to k2 of a matrix with another, in turn.
 *  @names  ?laswp
 *  @unfailing
 *  @in     ipiv  vector(k1 + (k2 - k1) * labs(incx))  Row k1 + i goes with row ipiv(k1 + i |incx|).
 *  @in     incx  If negative, the exchanges are made from last to first; if 0, none is.
 *  @inout  a  general(rows_exchanged(k1, k2, ipiv, incx), n, lda) unchecked  The matrix. */
static inline void laswp(Call *call, Index n, Scalar *a, Index lda, Index k1, Index k2,
                         Integers ipiv, Index incx)
{
    require(call, lda, !call->row_major || lda >= n);
    if (stops(call) || incx == 0 || n <= 0) return;

    Matrix A = matrix_in_layout(call, a, k2, n, lda);
    Index spacing = max(incx, -incx);
    if (spacing == 1) {
        swap_rows(A, ipiv, k1 - 1, k2, incx < 0);
        return;
    }
    for (Index done = 0; done <= k2 - k1; done++) {
        Index i = incx > 0 ? done : k2 - k1 - done;
        swap_rows(A, integers_from(ipiv, i * (spacing - 1)), k1 - 1 + i, k1 + i, false);
    }
}
