#pragma once

#include "blas/blas.h"
#include "core/boundary.h"
#include "core/settings.h"
#include "lapack/least_squares/full_rank.h"
#include "lapack/qr/compact_arguments.h"
#include "lapack/qr/tall_skinny.h"

/** QR factorization of a matrix with m >= n, in slabs of mb rows and blocks of nb reflectors.
 *  @fortran  ?latsqr
 *  @work     work lwork
 *  @inout  a  general(m, n, lda)  The matrix; on return, R on top of the reflectors.
 *  @out    t  general(nb, n * (mb <= n || mb >= m ? 1 : ceil_div(m - n, mb - n)), ldt)  The
 *          triangular factors: n columns for each slab.
 *  @info   0. */
static inline Index latsqr(Call *call, Index m, Index n, Index mb, Index nb, Scalar *a, Index lda,
                           Scalar *t, Index ldt)
{
    require(call, m, m >= 0);
    require(call, n, n >= 0 && n <= m);
    require(call, mb, mb >= 1);
    require_block_size(call, nb, n);
    Matrix A = matrix_argument(call, a, m, n, lda);
    Matrix T = matrix_argument(call, t, nb, n * slab_count(m, n, mb), ldt);
    require_work(call, lwork, n * nb);
    if (stops(call)) return 0;

    fill(0, T);
    tall_qr(A, mb, T, false);
    return 0;
}

/** LQ factorization of a matrix with m <= n, in slabs of nb columns and blocks of mb reflectors.
 *  @fortran  ?laswlq
 *  @work     work lwork
 *  @inout  a  general(m, n, lda)  The matrix; on return, L beside the reflectors.
 *  @out    t  general(mb, m * (nb <= m || nb >= n ? 1 : ceil_div(n - m, nb - m)), ldt)  The
 *          triangular factors: m columns for each slab.
 *  @info   0. */
static inline Index laswlq(Call *call, Index m, Index n, Index mb, Index nb, Scalar *a, Index lda,
                           Scalar *t, Index ldt)
{
    require(call, m, m >= 0);
    require(call, n, n >= m);
    require_block_size(call, mb, m);
    require(call, nb, nb >= 0);
    Matrix A = matrix_argument(call, a, m, n, lda);
    Matrix T = matrix_argument(call, t, mb, m * slab_count(n, m, nb), ldt);
    require_work(call, lwork, m * mb);
    if (stops(call)) return 0;

    fill(0, T);
    tall_qr(transposed(A), nb, T, true);
    return 0;
}

/** Multiplies C on the left (L) or right (R) by the Q of latsqr or laswlq, or by its adjoint.
 *  @fortran  ?lamtsqr with is_lq=false
 *  @fortran  ?lamswlq with is_lq=true
 *  @work     work lwork
 *  @in     a  trapezoid('L', is(side, 'L') ? m : n, k, lda, 'U') if (!is_lq)  The k reflectors.
 *  @in     a  trapezoid('U', k, is(side, 'L') ? m : n, lda, 'U') if (is_lq)
 *  @in     t  general(nb, k * (mb <= k ? 1 : max(ceil_div((is(side, 'L') ? m : n) - k, mb - k), 1)),
 *          ldt) if (!is_lq)  The triangular factors.
 *  @in     t  general(mb, k * (nb <= k ? 1 : max(ceil_div((is(side, 'L') ? m : n) - k, nb - k), 1)),
 *          ldt) if (is_lq)
 *  @inout  c  general(m, n, ldc)  The matrix; on return, the product.
 *  @info   0. */
static inline Index lamtsqr(Call *call, bool is_lq, char side, char trans, Index m, Index n,
                            Index k, Index mb, Index nb, const Scalar *a, Index lda,
                            const Scalar *t, Index ldt, Scalar *c, Index ldc)
{
    Index order = require_product(call, side, trans, m, n);
    Index height = is_lq ? nb : mb, block_size = is_lq ? mb : nb;
    require(call, k, k >= 0);
    require_named(call, is(side, 'L') ? "m" : "n", order >= k);
    if (is_lq) require_block_size(call, mb, k);
    else require_block_size(call, nb, k);
    Operand V = reflectors_argument(call, is_lq, a, order, k, lda);
    Operand T = matrix_argument(call, t, block_size, k * slab_count(order, k, height), ldt);
    Matrix C = on_side(side, matrix_argument(call, c, m, n, ldc));
    require_work(call, lwork, max((is(side, 'L') ? n : is_lq ? m : min(m, mb)) * block_size, 1));
    if (stops(call)) return 0;

    multiply_tall_q(left_factor(is_lq, side, trans, V, T), height, C);
    return 0;
}

/* The array t of geqr and gelq starts with its own length and latsqr's or laswlq's mb and nb. */
enum { STORED_LENGTH, STORED_MB, STORED_NB, HEADER_LENGTH = 5, LEAST_SIZE_QUERY = -2 };

/* -1 unless it is a size. */
static inline Index stored_size(const Scalar *t, Index which)
{
    return re(t[which]) >= 0 && re(t[which]) < (Real)0x1p62 ? (Index)re(t[which]) : -1;
}

/** QR or LQ factorization whose blocking the library chooses. With tsize = -1 or -2 it only puts the
 *  best or the least tsize in t(1).
 *  @names  ?geqr with is_lq=false
 *  @names  ?gelq with is_lq=true
 *  @work   work lwork
 *  @inout  a  general(m, n, lda)  The matrix; on return, R or L, and the reflectors.
 *  @out    t  vector(max(tsize, 5))  The rest of Q, for gemqr or gemlq.
 *  @info   0. */
static inline Index geqr(Call *call, bool is_lq, Index m, Index n, Scalar *a, Index lda, Scalar *t,
                         Index tsize)
{
    bool wants_least = tsize == LEAST_SIZE_QUERY ||
                       (call->lwork.given == LEAST_SIZE_QUERY && tsize != WORKSPACE_QUERY);
    call->is_query |= tsize == WORKSPACE_QUERY || wants_least;
    Index k = min(m, n), least_tsize = HEADER_LENGTH + (is_lq ? m : n);
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    Matrix A = transposed_if(is_lq, matrix_argument(call, a, m, n, lda));
    require(call, tsize, call->is_query || tsize >= least_tsize);
    require_work(call, lwork, max(is_lq ? k : n, 1));
    if (call->bad_argument) return 0;

    /* qr() deals with tall matrices by itself, so one slab is best. */
    Index room = wants_least ? 1 : call->is_query ? k : (tsize - HEADER_LENGTH) / max(k, 1);
    Index block_size = max(min(min(k, room), tuned(32, 5)), 1);
    fill(0, vector(t, call->is_query ? HEADER_LENGTH : tsize));
    t[STORED_LENGTH] = length_as_real(max(HEADER_LENGTH + block_size * k, least_tsize));
    t[is_lq ? STORED_NB : STORED_MB] = length_as_real(A.rows);
    t[is_lq ? STORED_MB : STORED_NB] = (Real)block_size;
    if (call->is_query) return 0;

    tall_qr(A, A.rows, column_major(t + HEADER_LENGTH, block_size, k, block_size), is_lq);
    return 0;
}

/** Multiplies C on the left (L) or right (R) by the Q of geqr or gelq, or by its adjoint.
 *  @names  ?gemqr with is_lq=false
 *  @names  ?gemlq with is_lq=true
 *  @work   work lwork
 *  @in     a  trapezoid('L', is(side, 'L') ? m : n, k, lda, 'U') if (!is_lq)  The k reflectors.
 *  @in     a  trapezoid('U', k, is(side, 'L') ? m : n, lda, 'U') if (is_lq)
 *  @in     t  vector(tsize)  The rest of Q.
 *  @inout  c  general(m, n, ldc)  The matrix; on return, the product.
 *  @info   0. */
static inline Index gemqr(Call *call, bool is_lq, char side, char trans, Index m, Index n, Index k,
                          const Scalar *a, Index lda, const Scalar *t, Index tsize, Scalar *c,
                          Index ldc)
{
    Index order = require_product(call, side, trans, m, n);
    require(call, k, k >= 0 && k <= order);
    Operand V = reflectors_argument(call, is_lq, a, order, k, lda);
    require(call, tsize, tsize >= HEADER_LENGTH);
    Matrix C = on_side(side, matrix_argument(call, c, m, n, ldc));
    require_work(call, lwork, max(is(side, 'L') || is_lq ? C.cols : min(m, k), 1));
    if (stops(call) || k == 0 || C.cols == 0) return 0;

    Index height = stored_size(t, is_lq ? STORED_NB : STORED_MB);
    Index block_size = stored_size(t, is_lq ? STORED_MB : STORED_NB);
    Index columns = k * slab_count(order, k, height);
    require(call, t, height >= 1 && block_size >= 1);
    if (stops(call)) return 0;

    Operand T = column_major(t + HEADER_LENGTH, block_size, columns, block_size);
    multiply_tall_q(left_factor(is_lq, side, trans, V, T), height, C);
    return 0;
}

/** Solves A X = B, or A^H X = B unless trans is N, for an A of full rank, as gels does. An lwork of
 *  -2 is a query too.
 *  @names  ?getsls
 *  @work   work lwork
 *  @inout  a  general(m, n, lda)  The matrix; on return, R, or L if m < n, and the reflectors.
 *  @inout  b  general(max(m, n), nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0, or the position of a zero on the triangular factor's diagonal; nothing is then solved. */
static inline Index getsls(Call *call, char trans, Index m, Index n, Index nrhs, Scalar *a,
                           Index lda, Scalar *b, Index ldb)
{
    call->is_query |= call->lwork.given == LEAST_SIZE_QUERY;
    require_option(call, trans, IS_COMPLEX ? "NC" : "NT");
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    require(call, nrhs, nrhs >= 0);
    Matrix A = matrix_argument(call, a, m, n, lda);
    Matrix B = matrix_argument(call, b, max(m, n), nrhs, ldb);
    require_work(call, lwork, HEADER_LENGTH + min(m, n) + max(max(min(m, n), nrhs), 1));
    if (stops(call)) return 0;

    return solve_full_rank(!is(trans, 'N'), &A, &B);
}

/** Forms the first n columns of the Q of latsqr.
 *  @fortran  sorgtsqr dorgtsqr cungtsqr zungtsqr with by_slabs=false
 *  @names    sorgtsqr_row dorgtsqr_row cungtsqr_row zungtsqr_row with by_slabs=true
 *  @work     work lwork
 *  @inout  a  general(m, n, lda)  The reflectors; on return, the columns of Q.
 *  @in     t  general(min(nb, n), n * (mb <= n || mb >= m ? 1 : ceil_div(m - n, mb - n)), ldt)  The
 *          triangular factors.
 *  @info   0. */
static inline Index orgtsqr(Call *call, bool by_slabs, Index m, Index n, Index mb, Index nb,
                            Scalar *a, Index lda, const Scalar *t, Index ldt)
{
    require(call, m, m >= 0);
    require(call, n, n >= 0 && n <= m);
    require(call, mb, mb > n);
    require(call, nb, nb >= 1);
    nb = min(nb, n);
    Matrix A = matrix_argument(call, a, m, n, lda);
    Operand T = matrix_argument(call, t, nb, n * slab_count(m, n, mb), ldt);
    require_work(call, lwork, by_slabs ? 1 : max((m + nb) * n, 2));
    if (stops(call)) return 0;

    form_tall_q(A, mb, T);
    return 0;
}

/** Applies a block of k reflectors from the left to an upper trapezoid A on top of B, whose first k
 *  columns count as zero. The reflectors lie in those columns of B and, unless ident is I, below
 *  A's diagonal.
 *  @fortran  ?larfb_gett
 *  @work     work ldwork
 *  @in     t  triangle('U', k, ldt)  The triangular factor.
 *  @inout  a  trapezoid(is(ident, 'I') ? 'U' : 'A', k, n, lda)  On return, the top of the product.
 *  @inout  b  general(m, n, ldb)  On return, the rest of it. */
static inline void larfb_gett(Call *call, char ident, Index m, Index n, Index k, const Scalar *t,
                              Index ldt, Scalar *a, Index lda, Scalar *b, Index ldb)
{
    if (stops(call) || m < 0 || k <= 0 || k > n) return;
    reflect_over_own_storage(is(ident, 'I'), column_major(t, k, k, ldt), column_major(a, k, n, lda),
                             column_major(b, m, n, ldb));
}

/** Finds reflectors, as geqrt would leave them, whose Q times diag(d) starts with the given
 *  orthonormal columns.
 *  @fortran  sorhr_col dorhr_col cunhr_col zunhr_col
 *  @inout  a  general(m, n, lda)  The columns; on return, the reflectors, below the U of
 *          A - diag(d) = V U.
 *  @out    t  general(min(nb, n), n, ldt)  The triangular factors.
 *  @out    d  vector(n)  The signs.
 *  @info   0. */
static inline Index orhr_col(Call *call, Index m, Index n, Index nb, Scalar *a, Index lda,
                             Scalar *t, Index ldt, Scalar *d)
{
    require(call, m, m >= 0);
    require(call, n, n >= 0 && n <= m);
    require(call, nb, nb >= 1);
    Matrix A = matrix_argument(call, a, m, n, lda);
    Matrix T = matrix_argument(call, t, min(nb, n), n, ldt);
    if (stops(call)) return 0;

    reconstruct_reflectors(A, T, d);
    return 0;
}

/** A - diag(d) = L U with no pivoting, for signs d that keep each pivot away from 0.
 *  @fortran  slaorhr_col_getrfnp dlaorhr_col_getrfnp claunhr_col_getrfnp zlaunhr_col_getrfnp
 *  @fortran  slaorhr_col_getrfnp2 dlaorhr_col_getrfnp2 claunhr_col_getrfnp2 zlaunhr_col_getrfnp2
 *  @unfailing
 *  @inout  a  general(m, n, lda)  The matrix; on return, L and U.
 *  @out    d  vector(min(m, n))  The signs.
 *  @info   0. */
static inline Index laorhr_col_getrfnp(Call *call, Index m, Index n, Scalar *a, Index lda,
                                       Scalar *d)
{
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    Matrix A = matrix_argument(call, a, m, n, lda);
    if (stops(call)) return 0;

    sign_shifted_lu(A, d);
    return 0;
}

/** QR factorization of a matrix with m >= n, as geqrt leaves it for blocks of nb2 reflectors. That is
 *  what a tall-skinny QR and a reconstruction of its reflectors would give, so mb1 and nb1 are only
 *  checked.
 *  @names  ?getsqrhrt
 *  @work   work lwork
 *  @inout  a  general(m, n, lda)  The matrix; on return, R on top of the reflectors.
 *  @out    t  general(min(nb2, n), n, ldt)  The triangular factors.
 *  @info   0. */
static inline Index getsqrhrt(Call *call, Index m, Index n, Index mb1, Index nb1, Index nb2,
                              Scalar *a, Index lda, Scalar *t, Index ldt)
{
    require(call, m, m >= 0);
    require(call, n, n >= 0 && n <= m);
    require(call, mb1, mb1 > n);
    require(call, nb1, nb1 >= 1);
    require(call, nb2, nb2 >= 1);
    Matrix A = matrix_argument(call, a, m, n, lda);
    Matrix T = matrix_argument(call, t, min(nb2, n), n, ldt);
    Index nb = min(nb1, n), factors = slab_count(m, n, mb1) * n * nb;
    require_work(call, lwork, max(factors + n * n + max(nb * max(nb, n - nb), n), 1));
    if (stops(call)) return 0;

    fill(0, T);
    compact_qr(A, T);
    return 0;
}
