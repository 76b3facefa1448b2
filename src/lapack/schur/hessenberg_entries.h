#pragma once

#include "blas/blas.h"
#include "lapack/qr/qr.h"
#include "lapack/schur/arguments.h"

/** Reduces a matrix, triangular outside rows ilo to ihi, to Hessenberg form: A = Q H Q^H.
 *  @names    ?gehrd with blocked=true
 *  @work     work lwork
 *  @fortran  ?gehd2 with blocked=false
 *  @work     work
 *  @inout  a  general(n, n, lda)  The matrix; on return, H with Q's reflectors below it.
 *  @out    tau  vector(max(n - 1, 0))  Their weights.
 *  @info   0. */
static inline Index gehrd(Call *call, bool blocked, Index n, Index ilo, Index ihi, Scalar *a,
                          Index lda, Scalar *tau)
{
    require(call, n, n >= 0);
    Range active = active_argument(call, n, ilo, ihi);
    Matrix A = matrix_argument(call, a, n, n, lda);
    if (blocked) require_work(call, lwork, max(n, 1));
    if (stops(call)) return 0;

    for (Index k = 0; blocked && k < n - 1; k++) tau[k] = 0;
    reduce_to_hessenberg(A, active, tau);
    return 0;
}

/** Reduces nb columns, so that they are zero below the k-th subdiagonal, by I - V T V^H. The
 *  deprecated lahrd also multiplies the first k rows of those columns.
 *  @fortran  ?lahr2 with updates_top=false
 *  @fortran  ?lahrd with updates_top=true
 *  @inout  a  general(n, n - k + 1, lda)  The matrix; on return, the reduced columns and V.
 *  @out    tau  vector(nb)  The reflectors' weights.
 *  @out    t  triangle('U', nb, ldt)  T.
 *  @out    y  general(n, nb, ldy)  A V T. */
static inline void lahr2(Call *call, bool updates_top, Index n, Index k, Index nb, Scalar *a,
                         Index lda, Scalar *tau, Scalar *t, Index ldt, Scalar *y, Index ldy)
{
    if (n <= 1 || nb < 1) return;
    OPEN_SCRATCH(scratch);
    Matrix A = matrix_in_layout(call, a, n, n - k + 1, lda), V = new_matrix(&scratch, n - k, nb);
    Matrix Y = column_major(y, n, nb, ldy);
    reduce_hessenberg_panel(A, k, tau, V, column_major(t, nb, nb, ldt), Y);
    if (updates_top)
        gemm(-1, row_range(Y, 0, k), adjoint(row_range(V, 0, nb - 1)), 1,
             block(A, 0, 1, k, nb - 1));
}

/** Forms the Q of a reduction to Hessenberg form.
 *  @names  sorghr dorghr cunghr zunghr
 *  @work   work lwork
 *  @unfailing
 *  @inout  a  general(n, n, lda)  The reflectors, from gehrd; on return, Q.
 *  @in     tau  vector(max(n - 1, 0))  Their weights.
 *  @info   0. */
static inline Index orghr(Call *call, Index n, Index ilo, Index ihi, Scalar *a, Index lda,
                          const Scalar *tau)
{
    require(call, n, n >= 0);
    Range active = active_argument(call, n, ilo, ihi);
    Matrix A = matrix_argument(call, a, n, n, lda);
    require_work(call, lwork, max(ihi - ilo, 1));
    if (stops(call)) return 0;

    form_hessenberg_q(A, active, tau, A);
    return 0;
}

/** Multiplies C, on the left (L) or the right (R), by the Q of a reduction to Hessenberg form, or
 *  by its adjoint.
 *  @names  sormhr dormhr cunmhr zunmhr
 *  @work   work lwork
 *  @unfailing
 *  @in     a  general(is(side, 'L') ? m : n, is(side, 'L') ? m : n, lda)  The reflectors, from gehrd.
 *  @in     tau  vector(max((is(side, 'L') ? m : n) - 1, 0))  Their weights.
 *  @inout  c  general(m, n, ldc)  The matrix; on return, the product.
 *  @info   0. */
static inline Index ormhr(Call *call, char side, char trans, Index m, Index n, Index ilo, Index ihi,
                          const Scalar *a, Index lda, const Scalar *tau, Scalar *c, Index ldc)
{
    Index order = is(side, 'L') ? m : n, count = ihi - ilo;
    require_option(call, side, "LR");
    require_option(call, trans, IS_COMPLEX ? "NC" : "NT");
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    active_argument(call, order, ilo, ihi);
    Operand A = matrix_argument(call, a, order, order, lda);
    Matrix C = matrix_argument(call, c, m, n, ldc);
    require_work(call, lwork, max(is(side, 'L') ? n : m, 1));
    if (stops(call) || count < 1 || m == 0 || n == 0) return 0;

    Operand V = block(A, ilo, ilo - 1, count, count), weights = vector(tau + ilo - 1, count);
    if (is(side, 'L')) multiply_q_left(trans, V, weights, row_range(C, ilo, ihi));
    else multiply_q_right(trans, V, weights, column_range(C, ilo, ihi));
    return 0;
}
