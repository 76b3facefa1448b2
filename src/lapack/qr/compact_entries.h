#pragma once

#include "blas/blas.h"
#include "lapack/auxiliary/lenient.h"
#include "lapack/qr/compact_arguments.h"

/** QR or LQ factorization that keeps the triangular factor of each block of nb reflectors.
 *  @names    ?geqrt with is_lq=false
 *  @fortran  ?gelqt with is_lq=true
 *  @work     work
 *  @flops  2 * elimination_flops(m, n, fmin(m, n))
 *  @inout  a  general(m, n, lda)  The matrix; on return, as geqrf or gelqf leaves it.
 *  @out    t  general(nb, min(m, n), ldt)  The upper triangular factors, side by side.
 *  @info   0. */
static inline Index geqrt(Call *call, bool is_lq, Index m, Index n, Index nb, Scalar *a, Index lda,
                          Scalar *t, Index ldt)
{
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    require_block_size(call, nb, min(m, n));
    Matrix A = matrix_argument(call, a, m, n, lda);
    Matrix T = matrix_argument(call, t, nb, min(m, n), ldt);
    if (stops(call)) return 0;

    fill(0, T);
    compact_qr(transposed_if(is_lq, A), T);
    if (is_lq) conjugate_factors(T);
    return 0;
}

/** QR factorization of a matrix with m >= n, with Q = I - V T V^H.
 *  @names  ?geqrt2 ?geqrt3
 *  @inout  a  general(m, n, lda)  The matrix; on return, R on top of V.
 *  @out    t  triangle('U', n, ldt)  The factor T.
 *  @info   0. */
static inline Index geqrt3(Call *call, Index m, Index n, Scalar *a, Index lda, Scalar *t, Index ldt)
{
    require(call, n, n >= 0);
    require(call, m, m >= n);
    Matrix A = matrix_argument(call, a, m, n, lda);
    Matrix T = matrix_argument(call, t, n, n, ldt);
    if (stops(call)) return 0;

    compact_qr(A, T);
    return 0;
}

/** LQ factorization of a matrix with m <= n, with Q^H = I - V^H T V.
 *  @fortran  ?gelqt3
 *  @inout  a  general(m, n, lda)  The matrix; on return, L beside V.
 *  @out    t  triangle('U', m, ldt)  The factor T.
 *  @info   0. */
static inline Index gelqt3(Call *call, Index m, Index n, Scalar *a, Index lda, Scalar *t, Index ldt)
{
    require(call, m, m >= 0);
    require(call, n, n >= m);
    Matrix A = matrix_argument(call, a, m, n, lda);
    Matrix T = matrix_argument(call, t, m, m, ldt);
    if (stops(call)) return 0;

    compact_qr(transposed(A), T);
    conjugate_factors(T);
    return 0;
}

/** Multiplies C on the left (L) or right (R) by the Q of geqrt or gelqt, or by its adjoint.
 *  @names    ?gemqrt with is_lq=false
 *  @fortran  ?gemlqt with is_lq=true
 *  @work     work
 *  @in     v  trapezoid('L', is(side, 'L') ? m : n, k, ldv, 'U') if (!is_lq)  The k reflectors.
 *  @in     v  trapezoid('U', k, is(side, 'L') ? m : n, ldv, 'U') if (is_lq)
 *  @in     t  general(nb, k, ldt)  The triangular factors.
 *  @inout  c  general(m, n, ldc)  The matrix; on return, the product.
 *  @info   0. */
static inline Index gemqrt(Call *call, bool is_lq, char side, char trans, Index m, Index n, Index k,
                           Index nb, const Scalar *v, Index ldv, const Scalar *t, Index ldt,
                           Scalar *c, Index ldc)
{
    Index order = require_product(call, side, trans, m, n);
    require(call, k, k >= 0 && k <= order);
    require_block_size(call, nb, k);
    Operand V = reflectors_argument(call, is_lq, v, order, k, ldv);
    Operand T = matrix_argument(call, t, nb, k, ldt);
    Matrix C = matrix_argument(call, c, m, n, ldc);
    if (stops(call)) return 0;

    multiply_compact_q(left_factor(is_lq, side, trans, V, T), on_side(side, C));
    return 0;
}

static inline void require_pentagon(Call *call, Index m, Index n, Index l)
{
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    require(call, l, l >= 0 && l <= min(m, n));
}

static inline void factor_pentagon(bool is_lq, Matrix A, Matrix B, Index l, Matrix T)
{
    if (B.rows == 0 || B.cols == 0) {
        fill_part(UPPER, 0, T);
        return;
    }
    pentagon_qr(transposed_if(is_lq, A), transposed_if(is_lq, B), l, T);
    if (is_lq) conjugate_factors(T);
}

/** QR factorization of an upper triangle A on top of B, whose last l rows are upper trapezoidal; or LQ
 *  factorization of a lower triangle A beside B, whose last l columns are lower trapezoidal.
 *  @names    ?tpqrt with is_lq=false
 *  @fortran  ?tplqt with is_lq=true
 *  @work     work
 *  @inout  a  triangle(is_lq ? 'L' : 'U', is_lq ? m : n, lda)  The triangle; on return, R or L.
 *  @inout  b  general(m, n, ldb)  The pentagon; on return, the reflectors, in the same shape.
 *  @out    t  general(nb, is_lq ? m : n, ldt)  The factor of each block of nb reflectors.
 *  @info   0. */
static inline Index tpqrt(Call *call, bool is_lq, Index m, Index n, Index l, Index nb, Scalar *a,
                          Index lda, Scalar *b, Index ldb, Scalar *t, Index ldt)
{
    Index k = is_lq ? m : n;
    require_pentagon(call, m, n, l);
    require_block_size(call, nb, k);
    Matrix A = matrix_argument(call, a, k, k, lda);
    Matrix B = matrix_argument(call, b, m, n, ldb);
    Matrix T = matrix_argument(call, t, nb, k, ldt);
    if (stops(call)) return 0;

    fill(0, T);
    factor_pentagon(is_lq, A, B, l, T);
    return 0;
}

/** The same as tpqrt or tplqt, with all reflectors in one block.
 *  @names    ?tpqrt2 with is_lq=false
 *  @fortran  ?tplqt2 with is_lq=true
 *  @inout  a  triangle(is_lq ? 'L' : 'U', is_lq ? m : n, lda)  The triangle; on return, R or L.
 *  @inout  b  general(m, n, ldb)  The pentagon; on return, the reflectors, in the same shape.
 *  @out    t  general(is_lq ? m : n, is_lq ? m : n, ldt)  The upper triangular factor.
 *  @info   0. */
static inline Index tpqrt2(Call *call, bool is_lq, Index m, Index n, Index l, Scalar *a, Index lda,
                           Scalar *b, Index ldb, Scalar *t, Index ldt)
{
    return tpqrt(call, is_lq, m, n, l, max(is_lq ? m : n, 1), a, lda, b, ldb, t, ldt);
}

/** Multiplies A on top of B from the left (L), or A beside B from the right (R), by the Q of tpqrt or
 *  tplqt, or by its adjoint.
 *  @names    ?tpmqrt with is_lq=false
 *  @fortran  ?tpmlqt with is_lq=true
 *  @work     work
 *  @in     v  general(is(side, 'L') ? m : n, k, ldv) if (!is_lq)  The k reflectors.
 *  @in     v  general(k, is(side, 'L') ? m : n, ldv) if (is_lq)
 *  @in     t  general(nb, k, ldt)  The triangular factors.
 *  @inout  a  general(is(side, 'L') ? k : m, is(side, 'L') ? n : k, lda)  The first block.
 *  @inout  b  general(m, n, ldb)  The second block.
 *  @info   0. */
static inline Index tpmqrt(Call *call, bool is_lq, char side, char trans, Index m, Index n, Index k,
                           Index l, Index nb, const Scalar *v, Index ldv, const Scalar *t,
                           Index ldt, Scalar *a, Index lda, Scalar *b, Index ldb)
{
    Index order = require_product(call, side, trans, m, n);
    require(call, k, k >= 0);
    require(call, l, l >= 0 && l <= k);
    require_block_size(call, nb, k);
    Operand V = is_lq && k == 0 && ldv == 0 ? column_major(v, k, order, ldv)
                                            : reflectors_argument(call, is_lq, v, order, k, ldv);
    Operand T = matrix_argument(call, t, nb, k, ldt);
    Matrix A = matrix_argument(call, a, is(side, 'L') ? k : m, is(side, 'L') ? n : k, lda);
    Matrix B = matrix_argument(call, b, m, n, ldb);
    if (stops(call) || m == 0 || n == 0) return 0;

    multiply_pentagon_q(left_factor(is_lq, side, trans, V, T), min(l, order), on_side(side, A),
                        on_side(side, B));
    return 0;
}

/** Applies one block of k reflectors, each part identity and part pentagon, or its adjoint. Forward
 *  (F) they act on A followed by B, as in tpmqrt; backward (B), everything is in reverse order.
 *  @names  ?tprfb
 *  @work   work ldwork
 *  @in     v  general(is(side, 'L') ? m : n, k, ldv) if (is(storev, 'C'))  The pentagon, whose
 *          reflectors are its columns (C) or its rows (R).
 *  @in     v  general(k, is(side, 'L') ? m : n, ldv) if (!is(storev, 'C'))
 *  @in     t  triangle(is(direct, 'F') ? 'U' : 'L', k, ldt)  The triangular factor.
 *  @inout  a  general(is(side, 'L') ? k : m, is(side, 'L') ? n : k, lda)  The block that the
 *          identity meets.
 *  @inout  b  general(m, n, ldb)  The block that the pentagon meets. */
static inline void tprfb(Call *call, char side, char trans, char direct, char storev, Index m,
                         Index n, Index k, Index l, const Scalar *v, Index ldv, const Scalar *t,
                         Index ldt, Scalar *a, Index lda, Scalar *b, Index ldb)
{
    bool left = is(side, 'L'), by_columns = is(storev, 'C');
    Index order = left ? m : n;
    Operand V = lenient_matrix(call, v, by_columns ? order : k, by_columns ? k : order, ldv);
    Operand T = lenient_matrix(call, t, k, k, ldt);
    Matrix A = on_side(side, lenient_matrix(call, a, left ? k : m, left ? n : k, lda));
    Matrix B = on_side(side, lenient_matrix(call, b, m, n, ldb));
    if (stops(call) || m <= 0 || n <= 0 || k <= 0 || l < 0) return;

    if (!by_columns) V = adjoint(V);
    if (!is(direct, 'F'))
        V = reversed(V), T = reversed(T), A = rows_reversed(A), B = rows_reversed(B);
    reflect_pentagon(left_factor(false, side, trans, V, T), min(l, min(k, order)), A, B);
}
