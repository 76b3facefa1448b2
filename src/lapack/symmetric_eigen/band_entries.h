#pragma once

#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/scaling.h"
#include "lapack/symmetric_eigen/arguments.h"
#include "lapack/symmetric_eigen/band_eigen.h"
#include "lapack/symmetric_eigen/band_reduction.h"

/** Reduces a Hermitian band matrix to a real tridiagonal one: A = Q T Q^H.
 *  @names  ssbtrd dsbtrd chbtrd zhbtrd
 *  @work   work
 *  @inout  ab  half_band(uplo, n, kd, ldab)  The matrix; on return, with T in its first diagonals.
 *  @out    d  vector(n)  T's diagonal.
 *  @out    e  vector(n - 1)  T's off-diagonal.
 *  @inout  q  general(n, n, ldq) if (is(vect, 'U'))  A matrix X; on return, X Q.
 *  @out    q  general(n, n, ldq) if (is(vect, 'V'))  Q.
 *  @info   0. */
static inline Index sbtrd(Call *call, char vect, char uplo, Index n, Index kd, Scalar *ab,
                          Index ldab, Real *d, Real *e, Scalar *q, Index ldq)
{
    require_option(call, vect, "NVU");
    Band A = hermitian_band_argument(call, uplo, n, kd, ab, ldab);
    Matrix Q = basis_argument(call, !is(vect, 'N'), n, q, ldq);
    if (stops(call)) return 0;

    if (is(vect, 'V')) set_identity(Q);
    if (n > 0) band_to_tridiagonal(lower_half(A), d, e, Q);
    Matrix T = transposed_if(is(uplo, 'U'), A.matrix);
    for (Index i = 0; i < n; i++) at(T, i, i) = d[i];
    for (Index i = 0; kd > 0 && i < n - 1; i++) at(T, i + 1, i) = e[i];
    return 0;
}

static inline void require_band_divide_work(Call *call, char jobz, Index n)
{
    require_divide_work(call, jobz, n, IS_COMPLEX ? n : 2 * n,
                        2 * n * n + (IS_COMPLEX ? 0 : 1 + 5 * n));
}

/** Eigenvalues and, if jobz is V, eigenvectors of a Hermitian band matrix: by the QL/QR iteration, or
 *  in sbevd by divide and conquer.
 *  @names  ssbev dsbev chbev zhbev with divides=false
 *  @work   work complex.rwork
 *  @names  ssbevd dsbevd chbevd zhbevd with divides=true
 *  @work   work lwork complex.rwork complex.lrwork iwork liwork
 *  @inout  ab  half_band(uplo, n, kd, ldab)  The matrix, which may be destroyed.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @out    z  general(n, n, ldz) if (is(jobz, 'V'))  The orthonormal eigenvectors, as columns.
 *  @info   0; or a positive value, with NaN for every result, if the matrix is not finite. */
static inline Index sbev(Call *call, bool divides, char jobz, char uplo, Index n, Index kd,
                         Scalar *ab, Index ldab, Real *w, Scalar *z, Index ldz)
{
    require_option(call, jobz, "NV");
    Band A = hermitian_band_argument(call, uplo, n, kd, ab, ldab);
    Matrix Z = vectors_argument(call, jobz, n, select_all(n), z, ldz);
    if (divides) require_band_divide_work(call, jobz, n);
    if (stops(call)) return 0;

    set_identity(Z);
    return band_eigen(divides, lower_half(A), w, Z);
}

/** Eigenvalues, selected as in syevx, and if jobz is V eigenvectors of a Hermitian band matrix.
 *  @names  ssbevx dsbevx chbevx zhbevx
 *  @work   work complex.rwork iwork before ifail
 *  @inout  ab  half_band(uplo, n, kd, ldab)  The matrix, which may be destroyed.
 *  @out    q  general(n, n, ldq) if (is(jobz, 'V'))  The unitary matrix that makes it tridiagonal.
 *  @in     vl  scalar() if (is(range, 'V'))  The lower bound.
 *  @in     vu  scalar() if (is(range, 'V'))  The upper bound.
 *  @in     abstol  scalar()  The absolute error allowed in an eigenvalue, or 0 for the default.
 *  @out    m  How many were found.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @out    z  general(n, is(range, 'I') ? iu - il + 1 : n, ldz) if (is(jobz, 'V'))  Their orthonormal vectors.
 *  @out    ifail  vector(n) if (is(jobz, 'V'))  m zeros, or the vectors that were not found.
 *  @info   0; or a positive value, with NaN for every result, if the matrix is not finite. */
static inline Index sbevx(Call *call, char jobz, char range, char uplo, Index n, Index kd,
                          Scalar *ab, Index ldab, Scalar *q, Index ldq, Real vl, Real vu, Index il,
                          Index iu, Real abstol, Index *m, Real *w, Scalar *z, Index ldz,
                          Integers ifail)
{
    require_option(call, jobz, "NV");
    require_option(call, range, "AVI");
    Band A = hermitian_band_argument(call, uplo, n, kd, ab, ldab);
    Matrix Q = basis_argument(call, is(jobz, 'V'), n, q, ldq);
    Selection s = selection_argument(call, range, n, vl, vu, il, iu, abstol);
    Matrix Z = vectors_argument(call, jobz, n, s, z, ldz);
    if (stops(call)) return 0;

    set_identity(Q);
    Index failed = band_selected(s, lower_half(A), Q, m, w, Z);
    return report_failures(failed, *m, Z, ifail);
}

/** Split Cholesky factorization of a Hermitian positive definite band matrix: B = S^H S, where S's
 *  first (n + kd) / 2 rows and columns are upper triangular, and its other rows lower triangular.
 *  @names  ?pbstf
 *  @inout  ab  half_band(uplo, n, kd, ldab)  B; on return, each element of S or its mirror image.
 *  @info   0, or the position of a pivot that is not positive. */
static inline Index pbstf(Call *call, char uplo, Index n, Index kd, Scalar *ab, Index ldab)
{
    Band B = hermitian_band_argument(call, uplo, n, kd, ab, ldab);
    if (stops(call)) return 0;

    return split_cholesky(B);
}

typedef struct {
    Band a, b;
} BandPencil;

static inline BandPencil band_pencil_argument(Call *call, char uplo, Index n, Index ka, Index kb,
                                              Scalar *ab, Index ldab, Scalar *bb, Index ldbb)
{
    require_hermitian(call, uplo, n);
    require(call, ka, ka >= 0);
    require(call, kb, kb >= 0 && kb <= ka);
    Band A = half_band_argument(call, uplo, ab, n, ka, ldab);
    return (BandPencil){A, half_band_argument(call, uplo, bb, n, kb, ldbb)};
}

/** Reduces the band pencil A x = w B x to a Hermitian matrix X^H A X that is as narrow as A.
 *  @names  ssbgst dsbgst chbgst zhbgst
 *  @work   work complex.rwork
 *  @inout  ab  half_band(uplo, n, ka, ldab)  A; on return, the reduced matrix.
 *  @in     bb  half_band(uplo, n, kb, ldbb)  B's factor, from pbstf.
 *  @out    x  general(n, n, ldx) if (is(vect, 'V'))  X, for which X^H B X = I.
 *  @info   0. */
static inline Index sbgst(Call *call, char vect, char uplo, Index n, Index ka, Index kb, Scalar *ab,
                          Index ldab, const Scalar *bb, Index ldbb, Scalar *x, Index ldx)
{
    require_option(call, vect, "NV");
    BandPencil P = band_pencil_argument(call, uplo, n, ka, kb, ab, ldab, (Scalar *)bb, ldbb);
    Matrix X = matrix_argument(call, x, is(vect, 'V') ? n : 0, is(vect, 'V') ? n : 0, ldx);
    if (stops(call)) return 0;

    reduce_band_pencil(P.a, band_operand(P.b), X);
    return 0;
}

/** Solves A x = w B x for Hermitian band matrices, of which B is positive definite: by the QL/QR
 *  iteration, or in sbgvd by divide and conquer.
 *  @names  ssbgv dsbgv chbgv zhbgv with divides=false
 *  @work   work complex.rwork
 *  @names  ssbgvd dsbgvd chbgvd zhbgvd with divides=true
 *  @work   work lwork complex.rwork complex.lrwork iwork liwork
 *  @inout  ab  half_band(uplo, n, ka, ldab)  A, which is destroyed.
 *  @inout  bb  half_band(uplo, n, kb, ldbb)  B; on return, its factor as from pbstf.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @out    z  general(n, n, ldz) if (is(jobz, 'V'))  The eigenvectors Z, with Z^H B Z = I.
 *  @info   0; at most n if A is not finite; or n plus the position of a pivot of B that is not positive. */
static inline Index sbgv(Call *call, bool divides, char jobz, char uplo, Index n, Index ka,
                         Index kb, Scalar *ab, Index ldab, Scalar *bb, Index ldbb, Real *w,
                         Scalar *z, Index ldz)
{
    require_option(call, jobz, "NV");
    BandPencil P = band_pencil_argument(call, uplo, n, ka, kb, ab, ldab, bb, ldbb);
    Matrix Z = vectors_argument(call, jobz, n, select_all(n), z, ldz);
    if (divides && IS_COMPLEX && n == 1) { /* Netlib asks for more than it documents */
        require_work(call, lwork, 2);
        require_work(call, lrwork, 2);
        require_work(call, liwork, 1);
    } else if (divides) {
        require_band_divide_work(call, jobz, n);
    }
    if (stops(call)) return 0;

    Index indefinite = factor_and_reduce_band_pencil(P.a, P.b, w, Z);
    if (indefinite) return indefinite;

    /* A tiny B makes Z huge, and the iteration needs it of moderate size. */
    Scaling scaling = scaling_into(largest_modulus(WHOLE, Z), 0, 0x1p20F);
    apply_scaling(scaling, WHOLE, Z);
    Index failed = band_eigen(divides, lower_half(P.a), w, Z);
    undo_scaling(scaling, WHOLE, Z);
    return failed;
}

/** Solves the problem of sbgv, for eigenvalues that are selected as in syevx.
 *  @names  ssbgvx dsbgvx chbgvx zhbgvx
 *  @work   work complex.rwork iwork before ifail
 *  @inout  ab  half_band(uplo, n, ka, ldab)  A, which is destroyed.
 *  @inout  bb  half_band(uplo, n, kb, ldbb)  B; on return, its factor as from pbstf.
 *  @out    q  general(n, n, ldq) if (is(jobz, 'V'))  Q, which makes Q^H A Q tridiagonal and Q^H B Q = I.
 *  @in     vl  scalar() if (is(range, 'V'))  The lower bound.
 *  @in     vu  scalar() if (is(range, 'V'))  The upper bound.
 *  @in     abstol  scalar()  The absolute error allowed in an eigenvalue, or 0 for the default.
 *  @out    m  How many were found.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @out    z  general(n, is(range, 'I') ? iu - il + 1 : n, ldz) if (is(jobz, 'V'))  Their vectors Z, with Z^H B Z = I.
 *  @out    ifail  vector(n) if (is(jobz, 'V'))  m zeros, or the vectors that were not found.
 *  @info   0; at most n if A is not finite; or n plus the position of a pivot of B that is not positive. */
static inline Index sbgvx(Call *call, char jobz, char range, char uplo, Index n, Index ka, Index kb,
                          Scalar *ab, Index ldab, Scalar *bb, Index ldbb, Scalar *q, Index ldq,
                          Real vl, Real vu, Index il, Index iu, Real abstol, Index *m, Real *w,
                          Scalar *z, Index ldz, Integers ifail)
{
    require_option(call, jobz, "NV");
    require_option(call, range, "AVI");
    BandPencil P = band_pencil_argument(call, uplo, n, ka, kb, ab, ldab, bb, ldbb);
    Matrix Q = matrix_argument(call, q, is(jobz, 'V') ? n : 0, is(jobz, 'V') ? n : 0, ldq);
    Selection s = selection_argument(call, range, n, vl, vu, il, iu, abstol);
    Matrix Z = vectors_argument(call, jobz, n, s, z, ldz);
    if (stops(call)) return 0;

    *m = 0;
    Index indefinite = factor_and_reduce_band_pencil(P.a, P.b, w, Q);
    if (indefinite) return indefinite;
    Index failed = band_selected(s, lower_half(P.a), Q, m, w, Z);
    return report_failures(failed, *m, Z, ifail);
}
