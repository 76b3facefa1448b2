#pragma once

#include "lapack/symmetric_eigen/arguments.h"
#include "lapack/symmetric_eigen/reduction.h"

/** Reduces a Hermitian matrix to a real tridiagonal one: A = Q T Q^H.
 *  @fortran  ssytd2 dsytd2 chetd2 zhetd2
 *  @inout  a  triangle(uplo, n, lda)  The matrix; on return, T and beyond it Q's reflectors.
 *  @out    d  vector(n)  T's diagonal.
 *  @out    e  vector(n - 1)  T's off-diagonal.
 *  @out    tau  vector(n - 1)  The reflectors' factors.
 *  @info   0. */
static inline Index sytd2(Call *call, char uplo, Index n, Scalar *a, Index lda, Real *d, Real *e,
                          Scalar *tau)
{
    require_hermitian(call, uplo, n);
    Matrix A = matrix_argument(call, a, n, n, lda);
    if (stops(call)) return 0;

    tridiagonalize_triangle(uplo, A, d, e, tau);
    return 0;
}

/** Reduces a Hermitian matrix to a real tridiagonal one: A = Q T Q^H.
 *  @names  ssytrd dsytrd chetrd zhetrd
 *  @work   work lwork
 *  @flops  4 * n * n * n / 3
 *  @inout  a  triangle(uplo, n, lda)  The matrix; on return, T and beyond it Q's reflectors.
 *  @out    d  vector(n)  T's diagonal.
 *  @out    e  vector(n - 1)  T's off-diagonal.
 *  @out    tau  vector(n - 1)  The reflectors' factors.
 *  @info   0. */
static inline Index sytrd(Call *call, char uplo, Index n, Scalar *a, Index lda, Real *d, Real *e,
                          Scalar *tau)
{
    require_hermitian(call, uplo, n);
    Matrix A = matrix_argument(call, a, n, n, lda);
    require_work(call, lwork, 1);
    if (stops(call)) return 0;

    tridiagonalize_triangle(uplo, A, d, e, tau);
    return 0;
}

/** Reduces nb columns of a Hermitian matrix to tridiagonal form: the first if uplo is L, else the
 *  last. The rest is left to be updated by -V W^H - W V^H, where V is the reflectors.
 *  @fortran  ?latrd
 *  @inout  a  triangle(uplo, n, lda)  The matrix; on return, with V in the reduced columns.
 *  @out    e  vector(n - 1)  The off-diagonal elements of the reduced columns.
 *  @out    tau  vector(n - 1)  The factors of their reflectors.
 *  @out    w  general(n, nb, ldw)  W. */
static inline void latrd(char uplo, Index n, Index nb, Scalar *a, Index lda, Real *e, Scalar *tau,
                         Scalar *w, Index ldw)
{
    if (n <= 0 || nb <= 0) return;
    Matrix A = column_major(a, n, n, lda), W = column_major(w, n, nb, ldw), T = vector(tau, n - 1);
    RealMatrix E = vector(e, n - 1);
    if (is(uplo, 'U')) reduce_panel(reversed(A), rows_reversed(E), rows_reversed(T), reversed(W));
    else reduce_panel(A, E, T, W);
}

/** Forms the unitary factor Q of a reduction to tridiagonal form.
 *  @names  sorgtr dorgtr cungtr zungtr
 *  @work   work lwork
 *  @inout  a  triangle(uplo, n, lda)  The reflectors, from sytrd or hetrd.
 *  @out    a  general(n, n, lda)  Q.
 *  @in     tau  vector(n - 1)  Their factors.
 *  @info   0. */
static inline Index orgtr(Call *call, char uplo, Index n, Scalar *a, Index lda, const Scalar *tau)
{
    require_hermitian(call, uplo, n);
    Matrix A = matrix_argument(call, a, n, n, lda);
    require_work(call, lwork, max(1, n - 1));
    if (stops(call)) return 0;

    form_triangle_q(uplo, A, tau);
    return 0;
}

/** Multiplies C, from the left or the right, by the factor Q of a reduction to tridiagonal form, or
 *  by its adjoint.
 *  @names  sormtr dormtr cunmtr zunmtr
 *  @work   work lwork
 *  @in     a  triangle(uplo, is(side, 'L') ? m : n, lda)  The reflectors, from sytrd or hetrd.
 *  @in     tau  vector((is(side, 'L') ? m : n) - 1)  Their factors.
 *  @inout  c  general(m, n, ldc)  C; on return, the product.
 *  @info   0. */
static inline Index ormtr(Call *call, char side, char uplo, char trans, Index m, Index n,
                          const Scalar *a, Index lda, const Scalar *tau, Scalar *c, Index ldc)
{
    Index order = is(side, 'L') ? m : n;
    require_option(call, side, "LR");
    require_option(call, uplo, "UL");
    require_option(call, trans, IS_COMPLEX ? "NC" : "NT");
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    Operand A = matrix_argument(call, a, order, order, lda);
    Matrix C = matrix_argument(call, c, m, n, ldc);
    require_work(call, lwork, max(1, is(side, 'L') ? n : m));
    if (stops(call)) return 0;

    multiply_triangle_q(side, uplo, trans, A, tau, C);
    return 0;
}

/** Applies the reflector H = I - tau v v^H to both sides of a Hermitian matrix: C := H C H^H.
 *  @fortran  ?larfy
 *  @work   work
 *  @in     v  vector(n, incv)  The reflector's vector.
 *  @inout  c  triangle(uplo, n, ldc)  C; on return, the product. */
static inline void larfy(char uplo, Index n, const Scalar *v, Index incv, Scalar tau, Scalar *c,
                         Index ldc)
{
    if (n <= 0 || tau == 0) return;
    Operand V = vector_argument(v, n, incv);
    Matrix C = column_major(c, n, n, ldc);
    if (is(uplo, 'U')) C = reversed(C), V = rows_reversed(V);
    reflect_both_sides(conjugate(tau), V, C);
}
