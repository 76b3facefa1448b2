#pragma once

#include "blas/level3/level3.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/scaling.h"
#include "lapack/qr/qr.h"
#include "lapack/svd/reduction.h"

static inline Bidiagonalization upright_reduction(Matrix A, Real *d, Real *e, Scalar *tauq,
                                                  Scalar *taup)
{
    if (A.rows >= A.cols) return (Bidiagonalization){A, d, e, tauq, taup};
    return (Bidiagonalization){transposed(A), d, e, taup, tauq};
}

/** Reduces A to the real bidiagonal Q^H A P, which is upper if m >= n and otherwise lower.
 *  @names    ?gebrd with blocked=true
 *  @work     work lwork
 *  @fortran  ?gebd2 with blocked=false
 *  @work     work
 *  @flops  4 * elimination_flops(m, n, fmin(m, n))
 *  @inout  a     general(m, n, lda)  The matrix; on return, the bidiagonal one, with Q's reflectors
 *                below it and P's above.
 *  @out    d     vector(min(m, n))  The diagonal.
 *  @out    e     vector(min(m, n) - 1)  The off-diagonal.
 *  @out    tauq  vector(min(m, n))  The weights of Q's reflectors.
 *  @out    taup  vector(min(m, n))  The weights of P's.
 *  @info   0. */
static inline Index gebrd(Call *call, bool blocked, Index m, Index n, Scalar *a, Index lda, Real *d,
                          Real *e, Scalar *tauq, Scalar *taup)
{
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    Matrix A = matrix_argument(call, a, m, n, lda);
    if (blocked) require_work(call, lwork, max(max(m, n), 1));
    Index k = min(m, n);
    if (stops(call) || k == 0) return 0;

    Scaling scaling = scaling_for_squaring(largest_modulus(WHOLE, A));
    apply_scaling(scaling, WHOLE, A);
    Bidiagonalization b = upright_reduction(A, d, e, tauq, taup);
    bidiagonalize(&b);
    undo_scaling_of_reals(scaling, d, k);
    undo_scaling_of_reals(scaling, e, k - 1);
    for (Index i = 0; i < k; i++) at(A, i, i) = d[i], taup[i] = conjugate(taup[i]);
    for (Index i = 0; i < k - 1; i++) at(b.A, i, i + 1) = e[i];
    return 0;
}

/** Reduces the first nb rows and columns of A as gebrd does. With V and U for the columns and the rows
 *  that then hold the reflectors, the rest of A is still to become A - V Y^H - X U.
 *  @fortran  ?labrd
 *  @inout  a     general(m, n, lda)  The matrix; on return, with the reflectors and their ones.
 *  @out    d     vector(nb)  The diagonal.
 *  @out    e     vector(min(nb, min(m, n) - 1))  The off-diagonal.
 *  @out    tauq  vector(nb)  The weights of Q's reflectors.
 *  @out    taup  vector(nb)  The weights of P's.
 *  @out    x     general(m, nb, ldx)  X.
 *  @out    y     general(n, nb, ldy)  Y. */
static inline void labrd(Index m, Index n, Index nb, Scalar *a, Index lda, Real *d, Real *e,
                         Scalar *tauq, Scalar *taup, Scalar *x, Index ldx, Scalar *y, Index ldy)
{
    if (m <= 0 || n <= 0 || nb <= 0) return;
    Matrix X = column_major(x, m, nb, ldx), Y = column_major(y, n, nb, ldy);
    Bidiagonalization b = upright_reduction(column_major(a, m, n, lda), d, e, tauq, taup);
    fill(0, X);
    fill(0, Y);
    bidiagonalize_panel(&b, m >= n ? X : Y, m >= n ? Y : X, false);
    for (Index j = 0; IS_COMPLEX && j < nb; j++) {
        taup[j] = conjugate(taup[j]);
        for (Index i = 0; i < n; i++) at(Y, i, j) = conjugate(at(Y, i, j));
    }
}

/** Forms the first columns of gebrd's Q (vect Q), for a matrix that had k columns, or the first rows of
 *  its P^H (vect P), for one that had k rows.
 *  @names  sorgbr dorgbr cungbr zungbr
 *  @work   work lwork
 *  @unfailing
 *  @inout  a    general(m, n, lda)  The reflectors; on return, Q or P^H.
 *  @in     tau  vector(min(is(vect, 'Q') ? m : n, k))  Their weights.
 *  @info   0. */
static inline Index orgbr(Call *call, char vect, Index m, Index n, Index k, Scalar *a, Index lda,
                          const Scalar *tau)
{
    bool is_p = is(vect, 'P');
    Index order = is_p ? n : m, count = is_p ? m : n;
    require_option(call, vect, "QP");
    require(call, m, m >= 0);
    require(call, n, n >= 0 && count <= order && count >= min(order, k));
    require(call, k, k >= 0);
    Matrix A = matrix_argument(call, a, m, n, lda);
    require_work(call, lwork, max(min(m, n), 1));
    if (stops(call) || m == 0 || n == 0) return 0;

    Operand weights = conjugated_if(is_p, vector(tau, min(order, k)));
    if (order >= k + is_p) form_q(transposed_if(is_p, A), weights);
    else form_bordered_q(transposed_if(is_p, A), weights);
    return 0;
}

/** Multiplies C, on the left (L) or the right (R), by gebrd's Q or P, or by its adjoint. The matrix
 *  that was reduced had k columns (vect Q) or k rows (vect P).
 *  @names  sormbr dormbr cunmbr zunmbr
 *  @work   work lwork
 *  @unfailing
 *  @in     a    general(is(side, 'L') ? m : n, min(is(side, 'L') ? m : n, k), lda) if (is(vect, 'Q'))  Q's reflectors.
 *  @in     a    general(min(is(side, 'L') ? m : n, k), is(side, 'L') ? m : n, lda) if (!is(vect, 'Q'))  P's reflectors.
 *  @in     tau  vector(min(is(side, 'L') ? m : n, k))  Their weights.
 *  @inout  c    general(m, n, ldc)  The matrix; on return, the product.
 *  @info   0. */
static inline Index ormbr(Call *call, char vect, char side, char trans, Index m, Index n, Index k,
                          const Scalar *a, Index lda, const Scalar *tau, Scalar *c, Index ldc)
{
    bool is_p = is(vect, 'P'), on_left = is(side, 'L');
    Index order = on_left ? m : n, count = min(order, k);
    require_option(call, vect, "QP");
    require_option(call, side, "LR");
    require_option(call, trans, IS_COMPLEX ? "NC" : "NT");
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    require(call, k, k >= 0);
    Operand A = matrix_argument(call, a, is_p ? count : order, is_p ? order : count, lda);
    Matrix C = matrix_argument(call, c, m, n, ldc);
    require_work(call, lwork, max(on_left ? n : m, 1));
    if (stops(call) || m == 0 || n == 0) return 0;

    Index border = order < k + is_p;
    Operand V = conjugated_if(
        is_p, block(transposed_if(is_p, A), border, 0, order - border, count - border));
    if (on_left) multiply_q_left(trans, V, vector(tau, V.cols), row_range(C, border, m));
    else multiply_q_right(trans, V, vector(tau, V.cols), column_range(C, border, n));
    return 0;
}

/** Reduces a band matrix to the real upper bidiagonal Q^H A P. vect asks for Q, P, both (B) or
 *  neither (N).
 *  @names  ?gbbrd
 *  @work   work complex.rwork
 *  @inout  ab  band(m, n, kl, ku, ldab)  The matrix, which may be destroyed.
 *  @out    d   vector(min(m, n))  The diagonal.
 *  @out    e   vector(min(m, n) - 1)  The superdiagonal.
 *  @out    q   general(m, m, ldq) if (is(vect, 'Q') || is(vect, 'B'))  Q.
 *  @out    pt  general(n, n, ldpt) if (is(vect, 'P') || is(vect, 'B'))  P^H.
 *  @inout  c   general(m, ncc, ldc) if (ncc > 0)  A matrix; on return, Q^H C.
 *  @info   0. */
static inline Index gbbrd(Call *call, char vect, Index m, Index n, Index ncc, Index kl, Index ku,
                          Scalar *ab, Index ldab, Real *d, Real *e, Scalar *q, Index ldq,
                          Scalar *pt, Index ldpt, Scalar *c, Index ldc)
{
    Index of_q = is_one_of(vect, "QB") ? m : 0, of_p = is_one_of(vect, "PB") ? n : 0;
    require_option(call, vect, "NQPB");
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    require(call, ncc, ncc >= 0);
    require(call, kl, kl >= 0);
    require(call, ku, ku >= 0);
    Band A = band_argument(call, ab, m, n, kl, ku, ldab);
    Matrix Q = matrix_argument(call, q, of_q, of_q, ldq);
    Matrix PT = matrix_argument(call, pt, of_p, of_p, ldpt);
    Matrix C = matrix_argument(call, c, ncc > 0 ? m : 0, ncc, ldc);
    if (stops(call)) return 0;

    set_identity(Q);
    set_identity(PT);
    bidiagonalize_band(band_operand(A), d, e, Q, PT, C);
    return 0;
}
