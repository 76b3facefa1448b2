#pragma once

#include "core/boundary.h"
#include "lapack/qr/householder.h"
#include "lapack/symmetric_eigen/arguments.h"
#include "lapack/symmetric_eigen/band_eigen.h"
#include "lapack/symmetric_eigen/band_reduction.h"
#include "lapack/symmetric_eigen/reduction.h"
#include "lapack/symmetric_eigen/two_stage_lengths.h"

/* Returns the band, which stays in A. */
static inline BandOperand first_stage(char uplo, Matrix A, Index kd, Scalar *tau)
{
    /* The transpose of the upper triangle is the lower triangle of the conjugate matrix. */
    bool is_upper = is(uplo, 'U');
    reduce_to_width(transposed_if(is_upper, A), max(kd, 1), tau);
    for (Index i = 0; is_upper && i < A.rows - max(kd, 1); i++) tau[i] = conjugate(tau[i]);
    return operand_band(operand(A), is_upper ? 0 : kd, is_upper ? kd : 0);
}

/** Reduces a Hermitian matrix to a band matrix: A = Q B Q^H.
 *  @fortran  ssytrd_sy2sb dsytrd_sy2sb chetrd_he2hb zhetrd_he2hb
 *  @work   work lwork
 *  @inout  a  triangle(uplo, n, lda)  The matrix; on return, B and beyond it Q's reflectors.
 *  @out    ab  half_band(uplo, n, kd, ldab)  B. Unless n is at most 1, kd is at least 1.
 *  @out    tau  vector(n - kd)  The reflectors' factors.
 *  @info   0. */
static inline Index sytrd_sy2sb(Call *call, char uplo, Index n, Index kd, Scalar *a, Index lda,
                                Scalar *ab, Index ldab, Scalar *tau)
{
    require_hermitian(call, uplo, n);
    require(call, kd, kd >= 0);
    Matrix A = matrix_argument(call, a, n, n, lda);
    Band B = half_band_argument(call, uplo, ab, n, kd, ldab);
    require_work(call, lwork, two_stage_lengths(FIRST_STAGE, n, kd).work);
    require(call, kd, kd > 0 || n <= 1);
    if (stops(call)) return 0;

    if (n > kd) tau[0] = 0;
    BandOperand reduced = first_stage(uplo, A, kd, tau);
    copy_band(reduced, B.matrix);
    return 0;
}

/* Moves the reflector that annihilates x to v, and returns its factor. Both are for the conjugate of
 * x if that is asked. */
static inline Scalar extract_reflector(bool conjugates, Matrix x, Matrix v)
{
    Scalar tau = annihilate(x);
    element(v, 0) = 1;
    for (Index i = 1; i < x.rows; i++)
        element(v, i) = conjugate_if(conjugates, element(x, i)), element(x, i) = 0;
    return conjugate_if(conjugates, tau);
}

/** One task of a sweep that chases a bulge down a band of width nb, on rows and columns st to ed. Type
 *  1 annihilates column st - 1 and applies its reflector to both sides of the diagonal block; type 3
 *  applies a reflector that is there already; type 2 applies it to the next block, and annihilates
 *  that block's first column. wantz, ib and ldvt make no difference.
 *  @fortran  ssb2st_kernels dsb2st_kernels chb2st_kernels zhb2st_kernels
 *  @work   work
 *  @inout  a  general(2 * nb + 1, n, lda)  The band, stored as one of width 2 nb.
 *  @inout  v  vector(2 * n)  The reflectors by their first rows: an odd sweep's, then an even one's.
 *  @inout  tau  vector(2 * n)  Their factors, in the same places. */
static inline void sb2st_kernels(char uplo, UNUSED bool wantz, Index ttype, Index st, Index ed,
                                 Index sweep, Index n, Index nb, UNUSED Index ib, Scalar *a,
                                 Index lda, Scalar *v, Scalar *tau, UNUSED Index ldvt)
{
    bool is_upper = is(uplo, 'U');
    Matrix A = is_upper ? view(a + 2 * nb, n, n, lda - 1, 1) : view(a, n, n, 1, lda - 1);
    Index top = st - 1, length = ed - top, beneath = min(nb, n - ed), half = (sweep - 1) % 2 * n;
    Matrix V = vector(v + half, n), own = row_range(V, top, ed);
    tau += half;
    if (ttype == 1) tau[top] = extract_reflector(is_upper, block(A, top, top - 1, length, 1), own);
    Scalar factor = conjugate_if(is_upper, tau[top]);
    if (ttype == 1 || ttype == 3)
        reflect_both_sides(factor, conjugated_if(is_upper, own),
                           block(A, top, top, length, length));
    if (ttype != 2 || beneath <= 0) return;

    Matrix B = block(A, ed, top, beneath, length), next = row_range(V, ed, ed + beneath);
    reflect_right(factor, conjugated_if(is_upper, own), B);
    tau[ed] = extract_reflector(is_upper, column(B, 0), next);
    reflect_left(conjugate_if(!is_upper, tau[ed]), conjugated_if(is_upper, next),
                 column_range(B, 1, length));
}

/* A query for either length answers both. */
static inline void require_stage_lengths(Call *call, TwoStageLengths least, const char *name,
                                         Scalar *hous, Index lhous)
{
    call->is_query |= lhous == WORKSPACE_QUERY;
    require_named(call, name, call->is_query || lhous >= least.reflectors);
    require_work(call, lwork, least.work);
    if (!call->bad_argument) hous[0] = length_as_real(least.reflectors);
}

/** Reduces a Hermitian band matrix to a real tridiagonal one. vect must be N; stage1 is N or Y.
 *  @fortran  ssytrd_sb2st dsytrd_sb2st chetrd_hb2st zhetrd_hb2st
 *  @work   work lwork
 *  @inout  ab  half_band(uplo, n, kd, ldab)  The matrix, which may be destroyed.
 *  @out    d  vector(n)  The diagonal.
 *  @out    e  vector(n - 1)  The off-diagonal.
 *  @out    hous  vector(max(lhous, 1))  Its first element is the least lhous.
 *  @info   0. */
static inline Index sytrd_sb2st(Call *call, char stage1, char vect, char uplo, Index n, Index kd,
                                Scalar *ab, Index ldab, Real *d, Real *e, Scalar *hous, Index lhous)
{
    require_option(call, stage1, "NY");
    require_option(call, vect, "N");
    Band A = hermitian_band_argument(call, uplo, n, kd, ab, ldab);
    require_stage_lengths(call, two_stage_lengths(SECOND_STAGE, n, kd), "lhous", hous, lhous);
    if (stops(call)) return 0;

    band_to_tridiagonal(lower_half(A), d, e, (Matrix){0});
    return 0;
}

/** Reduces a Hermitian matrix to a real tridiagonal one, by way of a band whose width kd is given by
 *  ilaenv2stage. vect must be N.
 *  @fortran  ssytrd_2stage dsytrd_2stage chetrd_2stage zhetrd_2stage
 *  @work   work lwork
 *  @inout  a  triangle(uplo, n, lda)  The matrix; on return, the band and the first stage's reflectors.
 *  @out    d  vector(n)  The diagonal.
 *  @out    e  vector(n - 1)  The off-diagonal.
 *  @out    tau  vector(n - 1)  The n - kd factors of those reflectors.
 *  @out    hous2  vector(max(lhous2, 1))  Its first element is the least lhous2.
 *  @info   0. */
static inline Index sytrd_2stage(Call *call, char vect, char uplo, Index n, Scalar *a, Index lda,
                                 Real *d, Real *e, Scalar *tau, Scalar *hous2, Index lhous2)
{
    require_option(call, vect, "N");
    require_hermitian(call, uplo, n);
    Matrix A = matrix_argument(call, a, n, n, lda);
    Index kd = two_stage_bandwidth(n);
    require_stage_lengths(call, two_stage_lengths(BOTH_STAGES, n, kd), "lhous2", hous2, lhous2);
    if (stops(call)) return 0;

    BandOperand B = first_stage(uplo, A, max(kd, 1), tau);
    band_to_tridiagonal(lower_half(B), d, e, (Matrix){0});
    return 0;
}
