#pragma once

#include "blas/blas.h"
#include "core/arguments.h"
#include "core/packed.h"
#include "lapack/cholesky/cholesky.h"
#include "lapack/rfp/rfp.h"

#define PLAIN_OR_ADJOINT (IS_COMPLEX ? "NC" : "NT")

static inline Operand rectangle_argument(Call *call, char transr, char uplo, Index n,
                                         const Scalar *a)
{
    require_option(call, transr, PLAIN_OR_ADJOINT);
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
    return rfp_rectangle(transr, n, a, call->row_major);
}

static inline Rfp rfp_argument(Call *call, char transr, char uplo, Index n, const Scalar *a)
{
    return rfp_view(uplo, n, rectangle_argument(call, transr, uplo, n, a));
}

/* A small triangle is cheaper to put together than to take in three parts. */
static inline Matrix rfp_unpacked(Scratch *scratch, char uplo, Index n, Operand R)
{
    Matrix A = new_matrix(scratch, n, n);
    Shaped half = shaped_half(uplo, A, n);
    rfp_copy(OUT_OF_RFP, &R, &half);
    return A;
}

/** Cholesky factorization of a Hermitian positive definite matrix in RFP storage.
 *  @names  ?pftrf
 *  @unfailing
 *  @inout  a  rfp(transr, uplo, n)  The matrix; on return, its factor.
 *  @info   0, or the order of the first leading minor that is not positive. */
static inline Index pftrf(Call *call, char transr, char uplo, Index n, Scalar *a)
{
    Rfp A = rfp_argument(call, transr, uplo, n, a);
    if (stops(call)) return 0;

    return rfp_cholesky(A);
}

/** Solves A X = B, given the Cholesky factor of A in RFP storage.
 *  @names  ?pftrs
 *  @unfailing
 *  @in     a  rfp(transr, uplo, n)  The factor, from pftrf.
 *  @inout  b  general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0. */
static inline Index pftrs(Call *call, char transr, char uplo, Index n, Index nrhs, const Scalar *a,
                          Scalar *b, Index ldb)
{
    Operand R = rectangle_argument(call, transr, uplo, n, a);
    require(call, nrhs, nrhs >= 0);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    if (stops(call)) return 0;

    if (n <= tuned(64, 8)) {
        OPEN_SCRATCH(scratch);
        Matrix F = rfp_unpacked(&scratch, uplo, n, R);
        cholesky_solve(is(uplo, 'U') ? adjoint(F) : operand(F), B);
    } else {
        rfp_solve(false, 'N', 1, rfp_view(uplo, n, R), B);
        rfp_solve(true, 'N', 1, rfp_view(uplo, n, R), B);
    }
    return 0;
}

/** Inverts a Hermitian positive definite matrix, given its Cholesky factor in RFP storage.
 *  @names  ?pftri
 *  @unfailing
 *  @inout  a  rfp(transr, uplo, n)  The factor, from pftrf; on return, the inverse.
 *  @info   0, or the position of the first zero on the diagonal; A is then unchanged. */
static inline Index pftri(Call *call, char transr, char uplo, Index n, Scalar *a)
{
    Rfp L = rfp_argument(call, transr, uplo, n, a);
    if (stops(call)) return 0;

    Index zero = rfp_invert('N', L);
    if (!zero) rfp_multiply_by_own_adjoint(L);
    return zero;
}

/** Inverts a triangular matrix in RFP storage.
 *  @names  ?tftri
 *  @unfailing
 *  @inout  a  rfp(transr, uplo, n, diag)  The matrix; on return, its inverse.
 *  @info   0, or the position of the first zero on the diagonal; A is then unchanged. */
static inline Index tftri(Call *call, char transr, char uplo, char diag, Index n, Scalar *a)
{
    require_option(call, transr, PLAIN_OR_ADJOINT);
    require_option(call, uplo, "UL");
    require_option(call, diag, "NU");
    Rfp L = rfp_argument(call, transr, uplo, n, a);
    if (stops(call)) return 0;

    return rfp_invert(diag, L);
}

/** Solves op(A) X = alpha B, or X op(A) = alpha B, for a triangular A in RFP storage.
 *  @names  ?tfsm
 *  @unfailing
 *  @in     alpha  scalar()  With 0, neither A nor B is read.
 *  @in     a  rfp(transr, uplo, is(side, 'L') ? m : n, diag) if (alpha != 0)  The matrix.
 *  @in     b  general(m, n, ldb) if (alpha != 0)  The right-hand sides.
 *  @out    b  general(m, n, ldb)  The solutions. */
static inline void tfsm(Call *call, char transr, char side, char uplo, char trans, char diag,
                        Index m, Index n, Scalar alpha, const Scalar *a, Scalar *b, Index ldb)
{
    require_option(call, transr, PLAIN_OR_ADJOINT);
    require_option(call, side, "LR");
    require_option(call, uplo, "UL");
    require_option(call, trans, PLAIN_OR_ADJOINT);
    require_option(call, diag, "NU");
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    Matrix B = matrix_argument(call, b, m, n, ldb);
    if (stops(call)) return;

    if (alpha == 0) {
        fill(0, B);
        return;
    }

    bool on_right = is(side, 'R'), by_adjoint = is(uplo, 'U') == is(trans, 'N');
    Index order = on_right ? n : m;
    Operand R = rfp_rectangle(transr, order, a, call->row_major);
    if (order <= 64) { /* the result is then trsm's to the last bit */
        OPEN_SCRATCH(scratch);
        Triangle T = triangle_op(
            trans, triangle_argument(uplo, diag, rfp_unpacked(&scratch, uplo, order, R)));
        trsm_right(alpha, on_right ? T : triangle_op('T', T), transposed_if(!on_right, B));
        return;
    }

    /* X T = B is conj(T^H) X^T = B^T. */
    Rfp L = rfp_view(uplo, order, R);
    rfp_solve(by_adjoint != on_right, diag, alpha, rfp_conjugated_if(on_right, L),
              transposed_if(on_right, B));
}

/** C := alpha op(A) op(A)^H + beta C, for a Hermitian C in RFP storage.
 *  @names  ssfrk dsfrk chfrk zhfrk
 *  @unfailing
 *  @in     alpha  scalar()  With 0, A is not read.
 *  @in     a  general(is(trans, 'N') ? n : k, is(trans, 'N') ? k : n, lda)  op(A) is n by k.
 *  @in     beta  scalar()  With 0, C is not read.
 *  @inout  c  rfp(transr, uplo, n)  The matrix to update. */
static inline void hfrk(Call *call, char transr, char uplo, char trans, Index n, Index k,
                        Real alpha, const Scalar *a, Index lda, Real beta, Scalar *c)
{
    require_option(call, transr, PLAIN_OR_ADJOINT);
    require_option(call, uplo, "UL");
    require_option(call, trans, PLAIN_OR_ADJOINT);
    Operand R = rectangle_argument(call, transr, uplo, n, c);
    require(call, k, k >= 0);
    Operand A = matrix_argument(call, a, is(trans, 'N') ? n : k, is(trans, 'N') ? k : n, lda);
    if (stops(call) || ((alpha == 0 || k == 0) && beta == 1)) return;

    if (n > tuned(16, 4)) {
        rfp_rank_update(alpha, op(trans, A), beta, rfp_view(uplo, n, R));
        return;
    }
    OPEN_SCRATCH(scratch);
    Matrix C = rfp_unpacked(&scratch, uplo, n, R);
    Shaped half = shaped_half(uplo, C, n);
    syrk(HERMITIAN, alpha, conjugated_if(is(uplo, 'U'), op(trans, A)), beta,
         transposed_if(is(uplo, 'U'), C));
    rfp_copy(INTO_RFP, &R, &half);
}

/** A norm of a Hermitian matrix in RFP storage: M for the largest modulus, 1, O or I for the largest
 *  column sum, F or E for the Frobenius norm.
 *  @fortran  slansf dlansf clanhf zlanhf
 *  @work   work:Real
 *  @in     a  rfp(transr, uplo, n)  The matrix.
 *  @return The norm. */
static inline Real lanhf(Call *call, char norm, char transr, char uplo, Index n, const Scalar *a)
{
    return n <= 0 ? 0
                  : rfp_norm(norm, rfp_view(uplo, n, rfp_rectangle(transr, n, a, call->row_major)));
}

/** Copies a triangle from full to RFP storage.
 *  @names  ?trttf
 *  @unfailing
 *  @in     a  triangle(uplo, n, lda)  The triangle.
 *  @out    arf  rfp(transr, uplo, n)  Its copy.
 *  @info   0. */
static inline Index trttf(Call *call, char transr, char uplo, Index n, const Scalar *a, Index lda,
                          Scalar *arf)
{
    Operand R = rectangle_argument(call, transr, uplo, n, arf);
    Operand A = matrix_argument(call, a, n, n, lda);
    Shaped other = shaped_half(uplo, A, n);
    if (!stops(call)) rfp_copy(INTO_RFP, &R, &other);
    return 0;
}

/** Copies a triangle from RFP to full storage.
 *  @names  ?tfttr
 *  @unfailing
 *  @in     arf  rfp(transr, uplo, n)  The triangle.
 *  @out    a  triangle(uplo, n, lda)  Its copy.
 *  @info   0. */
static inline Index tfttr(Call *call, char transr, char uplo, Index n, const Scalar *arf, Scalar *a,
                          Index lda)
{
    Operand R = rectangle_argument(call, transr, uplo, n, arf);
    Matrix A = matrix_argument(call, a, n, n, lda);
    Shaped other = shaped_half(uplo, A, n);
    if (!stops(call)) rfp_copy(OUT_OF_RFP, &R, &other);
    return 0;
}

/** Copies a triangle from packed to RFP storage.
 *  @names  ?tpttf
 *  @unfailing
 *  @in     ap  packed(uplo, n)  The triangle.
 *  @out    arf  rfp(transr, uplo, n)  Its copy.
 *  @info   0. */
static inline Index tpttf(Call *call, char transr, char uplo, Index n, const Scalar *ap,
                          Scalar *arf)
{
    Operand R = rectangle_argument(call, transr, uplo, n, arf);
    Shaped other = packed_argument(call, uplo, ap, n);
    if (!stops(call)) rfp_copy(INTO_RFP, &R, &other);
    return 0;
}

/** Copies a triangle from RFP to packed storage.
 *  @names  ?tfttp
 *  @unfailing
 *  @in     arf  rfp(transr, uplo, n)  The triangle.
 *  @out    ap  packed(uplo, n)  Its copy.
 *  @info   0. */
static inline Index tfttp(Call *call, char transr, char uplo, Index n, const Scalar *arf,
                          Scalar *ap)
{
    Operand R = rectangle_argument(call, transr, uplo, n, arf);
    Shaped other = packed_argument(call, uplo, ap, n);
    if (!stops(call)) rfp_copy(OUT_OF_RFP, &R, &other);
    return 0;
}
