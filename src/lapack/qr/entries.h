/* QR, LQ, QL and RQ are one factorization, on a view that is transposed if the reflectors lie in
 * rows, and reversed if they run backwards. `blocked` only says whether the name takes an lwork. */
#pragma once

#include "blas/blas.h"
#include "core/arguments.h"
#include "lapack/auxiliary/extent.h"
#include "lapack/qr/qr.h"

#define as_qr(by_rows, backwards, A) transposed_if(by_rows, (backwards) ? reversed(A) : (A))
#define weights(backwards, tau, k) ((backwards) ? rows_reversed(vector(tau, k)) : vector(tau, k))

/** Factors A as Q R, L Q, Q L or R Q, where Q is unitary, R upper and L lower trapezoidal.
 *  @names    ?geqrf with by_rows=false backwards=false blocked=true
 *  @names    ?gelqf with by_rows=true backwards=false blocked=true
 *  @names    ?geqlf with by_rows=false backwards=true blocked=true
 *  @names    ?gerqf with by_rows=true backwards=true blocked=true
 *  @work     work lwork
 *  @names    ?geqr2 with by_rows=false backwards=false blocked=false
 *  @names    ?gelq2 with by_rows=true backwards=false blocked=false
 *  @fortran  ?geql2 with by_rows=false backwards=true blocked=false
 *  @fortran  ?gerq2 with by_rows=true backwards=true blocked=false
 *  @work     work
 *  @unfailing
 *  @flops  2 * elimination_flops(m, n, fmin(m, n))
 *  @inout  a  general(m, n, lda)  The matrix; on return, R or L, and beside it Q's reflectors.
 *  @out    tau  vector(min(m, n))  The reflectors' weights.
 *  @info   0. */
static inline Index geqrf(Call *call, bool by_rows, bool backwards, bool blocked, Index m, Index n,
                          Scalar *a, Index lda, Scalar *tau)
{
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    Matrix A = matrix_argument(call, a, m, n, lda);
    A = as_qr(by_rows, backwards, A);
    if (blocked)
        require_work(call, lwork, by_rows == backwards && A.rows == 0 ? 1 : max(A.cols, 1));
    if (stops(call)) return 0;

    qr(A, weights(backwards, tau, min(m, n)));
    if (by_rows) conjugate_in_place(vector(tau, min(m, n)));
    return 0;
}

/** Factors A as Q R, where Q is unitary, and R upper trapezoidal with a nonnegative diagonal.
 *  @names    ?geqrfp with blocked=true
 *  @work     work lwork
 *  @fortran  ?geqr2p with blocked=false
 *  @work     work
 *  @unfailing
 *  @inout  a  general(m, n, lda)  The matrix; on return, R, and below it Q's reflectors.
 *  @out    tau  vector(min(m, n))  The reflectors' weights.
 *  @info   0. */
static inline Index geqrfp(Call *call, bool blocked, Index m, Index n, Scalar *a, Index lda,
                           Scalar *tau)
{
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    Matrix A = matrix_argument(call, a, m, n, lda);
    if (blocked) require_work(call, lwork, max(n, 1));
    if (stops(call)) return 0;

    qr_nonnegative(A, vector(tau, min(m, n)));
    return 0;
}

/** Forms Q from k reflectors: its first columns after QR, first rows after LQ, last columns after QL
 *  and last rows after RQ.
 *  @names    sorgqr dorgqr cungqr zungqr with by_rows=false backwards=false blocked=true
 *  @names    sorglq dorglq cunglq zunglq with by_rows=true backwards=false blocked=true
 *  @names    sorgql dorgql cungql zungql with by_rows=false backwards=true blocked=true
 *  @names    sorgrq dorgrq cungrq zungrq with by_rows=true backwards=true blocked=true
 *  @work     work lwork
 *  @fortran  sorg2r dorg2r cung2r zung2r with by_rows=false backwards=false blocked=false
 *  @fortran  sorgl2 dorgl2 cungl2 zungl2 with by_rows=true backwards=false blocked=false
 *  @fortran  sorg2l dorg2l cung2l zung2l with by_rows=false backwards=true blocked=false
 *  @fortran  sorgr2 dorgr2 cungr2 zungr2 with by_rows=true backwards=true blocked=false
 *  @work     work
 *  @unfailing
 *  @flops  2 * elimination_flops(m, n, k)
 *  @inout  a  general(m, n, lda)  The reflectors, in those same columns or rows; on return, Q.
 *  @in     tau  vector(k)  Their weights.
 *  @info   0. */
static inline Index orgqr(Call *call, bool by_rows, bool backwards, bool blocked, Index m, Index n,
                          Index k, Scalar *a, Index lda, const Scalar *tau)
{
    require(call, m, m >= 0);
    require(call, n, n >= 0 && (by_rows ? m <= n : n <= m));
    require(call, k, k >= 0 && k <= min(m, n));
    Matrix A = matrix_argument(call, a, m, n, lda);
    if (blocked) require_work(call, lwork, max(min(m, n), 1));
    if (stops(call)) return 0;

    form_q(as_qr(by_rows, backwards, A), conjugated_if(by_rows, weights(backwards, tau, k)));
    return 0;
}

/** Multiplies C, on the left (L) or the right (R), by the Q of a QR, LQ, QL or RQ factorization, or
 *  by its adjoint.
 *  @names    sormqr dormqr cunmqr zunmqr with by_rows=false backwards=false blocked=true
 *  @names    sormlq dormlq cunmlq zunmlq with by_rows=true backwards=false blocked=true
 *  @names    sormql dormql cunmql zunmql with by_rows=false backwards=true blocked=true
 *  @names    sormrq dormrq cunmrq zunmrq with by_rows=true backwards=true blocked=true
 *  @work     work lwork
 *  @fortran  sorm2r dorm2r cunm2r zunm2r with by_rows=false backwards=false blocked=false
 *  @fortran  sorml2 dorml2 cunml2 zunml2 with by_rows=true backwards=false blocked=false
 *  @fortran  sorm2l dorm2l cunm2l zunm2l with by_rows=false backwards=true blocked=false
 *  @fortran  sormr2 dormr2 cunmr2 zunmr2 with by_rows=true backwards=true blocked=false
 *  @work     work
 *  @unfailing
 *  @flops  2 * k * (2 * m * n - k * (is(side, 'L') ? n : m))
 *  @in     a  general(is(side, 'L') ? m : n, k, lda) if (!by_rows)  The reflectors, after QR or QL.
 *  @in     a  general(k, is(side, 'L') ? m : n, lda) if (by_rows)  The reflectors, after LQ or RQ.
 *  @in     tau  vector(k)  Their weights.
 *  @inout  c  general(m, n, ldc)  The matrix; on return, the product.
 *  @info   0. */
static inline Index ormqr(Call *call, bool by_rows, bool backwards, bool blocked, char side,
                          char trans, Index m, Index n, Index k, const Scalar *a, Index lda,
                          const Scalar *tau, Scalar *c, Index ldc)
{
    Index order = is(side, 'L') ? m : n;
    require_option(call, side, "LR");
    require_option(call, trans, IS_COMPLEX ? "NC" : "NT");
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    require(call, k, k >= 0 && k <= order);
    Operand A = matrix_argument(call, a, by_rows ? k : order, by_rows ? order : k, lda);
    Matrix C = matrix_argument(call, c, m, n, ldc);
    if (blocked) require_work(call, lwork, max(is(side, 'L') ? n : m, 1));
    if (stops(call)) return 0;

    Operand V = as_qr(by_rows, backwards, A);
    Operand weight = conjugated_if(by_rows, weights(backwards, tau, k));
    /* ARPACK's C has only as many lines as the reflectors reach, whatever m and n say. */
    Index reach = k + last_nonzero_row(row_range(V, k, order));
    V = row_range(V, 0, reach);
    C = transposed_if(by_rows, C);
    if (is(side, 'L') != by_rows)
        multiply_q_left(trans, V, weight, row_range(backwards ? rows_reversed(C) : C, 0, reach));
    else
        multiply_q_right(trans, V, weight,
                         column_range(backwards ? columns_reversed(C) : C, 0, reach));
    return 0;
}
