#pragma once

#include "blas/blas.h"
#include "lapack/packed/unpacked.h"
#include "lapack/symmetric_eigen/arguments.h"
#include "lapack/symmetric_eigen/definite_pencil.h"
#include "lapack/symmetric_eigen/eigen.h"
#include "lapack/symmetric_eigen/reduction.h"

/** Reduces a packed Hermitian matrix to a real tridiagonal one: A = Q T Q^H.
 *  @names  ssptrd dsptrd chptrd zhptrd
 *  @inout  ap  packed(uplo, n)  The matrix; on return, T and beyond it Q's reflectors.
 *  @out    d  vector(n)  T's diagonal.
 *  @out    e  vector(n - 1)  T's off-diagonal.
 *  @out    tau  vector(n - 1)  The reflectors' factors.
 *  @info   0. */
static inline Index sptrd(Call *call, char uplo, Index n, Scalar *ap, Real *d, Real *e, Scalar *tau)
{
    require_hermitian(call, uplo, n);
    if (stops(call)) return 0;

    OPEN_SCRATCH(scratch);
    Shaped packed = packed_argument(call, uplo, ap, n);
    Matrix A = unpacked(&scratch, packed);
    tridiagonalize_triangle(uplo, A, d, e, tau);
    pack_triangle(A, packed);
    return 0;
}

/** Forms the unitary factor Q of a packed matrix's reduction to tridiagonal form.
 *  @names  sopgtr dopgtr cupgtr zupgtr
 *  @work   work
 *  @in     ap  packed(uplo, n)  The reflectors, from sptrd or hptrd.
 *  @in     tau  vector(n - 1)  Their factors.
 *  @out    q  general(n, n, ldq)  Q.
 *  @info   0. */
static inline Index opgtr(Call *call, char uplo, Index n, const Scalar *ap, const Scalar *tau,
                          Scalar *q, Index ldq)
{
    require_hermitian(call, uplo, n);
    Matrix Q = matrix_argument(call, q, n, n, ldq);
    if (stops(call)) return 0;

    unpack_triangle(packed_argument(call, uplo, ap, n), Q);
    form_triangle_q(uplo, Q, tau);
    return 0;
}

/** Multiplies C, from the left or the right, by the factor Q of a packed matrix's reduction to
 *  tridiagonal form, or by its adjoint.
 *  @names  sopmtr dopmtr cupmtr zupmtr
 *  @work   work
 *  @in     ap  packed(uplo, is(side, 'L') ? m : n)  The reflectors, from sptrd or hptrd.
 *  @in     tau  vector((is(side, 'L') ? m : n) - 1)  Their factors.
 *  @inout  c  general(m, n, ldc)  C; on return, the product.
 *  @info   0. */
static inline Index opmtr(Call *call, char side, char uplo, char trans, Index m, Index n,
                          const Scalar *ap, const Scalar *tau, Scalar *c, Index ldc)
{
    require_option(call, side, "LR");
    require_option(call, uplo, "UL");
    require_option(call, trans, IS_COMPLEX ? "NC" : "NT");
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    Matrix C = matrix_argument(call, c, m, n, ldc);
    if (stops(call) || m == 0 || n == 0) return 0;

    OPEN_SCRATCH(scratch);
    Matrix A = unpacked(&scratch, packed_argument(call, uplo, ap, is(side, 'L') ? m : n));
    multiply_triangle_q(side, uplo, trans, operand(A), tau, C);
    return 0;
}

/** Reduces a packed definite pencil to a Hermitian matrix, as sygst does.
 *  @names  sspgst dspgst chpgst zhpgst
 *  @inout  ap  packed(uplo, n)  A; on return, the reduced matrix.
 *  @in     bp  packed(uplo, n)  B's factor, from pptrf.
 *  @info   0. */
static inline Index spgst(Call *call, Index itype, char uplo, Index n, Scalar *ap, const Scalar *bp)
{
    require(call, itype, itype >= 1 && itype <= 3);
    require_hermitian(call, uplo, n);
    if (stops(call)) return 0;

    OPEN_SCRATCH(scratch);
    Shaped packed = packed_argument(call, uplo, ap, n);
    Matrix A = unpacked(&scratch, packed),
           B = unpacked(&scratch, packed_argument(call, uplo, bp, n));
    reduce_pencil(itype, uplo, A, operand(B));
    pack_triangle(A, packed);
    return 0;
}

/* Checks and solves the problem for all eigenvalues. Without `bp` it is the standard one. */
static inline Index packed_eigen(Call *call, bool divides, Index itype, char jobz, char uplo,
                                 Index n, Scalar *ap, Scalar *bp, Real *w, Scalar *z, Index ldz)
{
    require(call, itype, itype >= 1 && itype <= 3);
    require_option(call, jobz, "NV");
    require_hermitian(call, uplo, n);
    Matrix Z = vectors_argument(call, jobz, n, select_all(n), z, ldz);
    if (divides)
        require_divide_work(call, jobz, n, IS_COMPLEX ? n : 2 * n,
                            IS_COMPLEX ? 2 * n : 1 + 6 * n + (bp ? 2 : 1) * n * n);
    if (stops(call) || n == 0) return 0;

    OPEN_SCRATCH(scratch);
    bool vectors = is(jobz, 'V');
    Matrix A = vectors ? Z : new_matrix(&scratch, n, n), B = {0};
    unpack_triangle(packed_argument(call, uplo, ap, n), A);
    if (bp) {
        B = unpacked(&scratch, packed_argument(call, uplo, bp, n));
        Index indefinite = factor_and_reduce_pencil(itype, uplo, A, B, w);
        pack_triangle(B, packed_argument(call, uplo, bp, n));
        if (indefinite) return indefinite;
    }
    Index failed = (divides ? hermitian_divide : hermitian_eigen)(vectors, uplo, A, w);
    if (bp && vectors) recover_pencil_vectors(itype, uplo, operand(B), Z);
    return failed;
}

/** Eigenvalues and, if jobz is V, eigenvectors of a packed Hermitian matrix: by the QL/QR iteration,
 *  or in spevd by divide and conquer.
 *  @names  sspev dspev chpev zhpev with divides=false
 *  @work   work complex.rwork
 *  @names  sspevd dspevd chpevd zhpevd with divides=true
 *  @work   work lwork complex.rwork complex.lrwork iwork liwork
 *  @inout  ap  packed(uplo, n)  The matrix, which may be destroyed.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @out    z  general(n, n, ldz) if (is(jobz, 'V'))  The orthonormal eigenvectors, as columns.
 *  @info   0; or a positive value, with NaN for every result, if the matrix is not finite. */
static inline Index spev(Call *call, bool divides, char jobz, char uplo, Index n, Scalar *ap,
                         Real *w, Scalar *z, Index ldz)
{
    return packed_eigen(call, divides, 1, jobz, uplo, n, ap, NULL, w, z, ldz);
}

/** Solves the problems of sygv for packed matrices: by the QL/QR iteration, or in spgvd by divide and
 *  conquer.
 *  @names  sspgv dspgv chpgv zhpgv with divides=false
 *  @work   work complex.rwork
 *  @names  sspgvd dspgvd chpgvd zhpgvd with divides=true
 *  @work   work lwork complex.rwork complex.lrwork iwork liwork
 *  @inout  ap  packed(uplo, n)  A, which may be destroyed.
 *  @inout  bp  packed(uplo, n)  B; on return, its Cholesky factor.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @out    z  general(n, n, ldz) if (is(jobz, 'V'))  The eigenvectors, normalized as by sygv.
 *  @info   0; at most n if A is not finite; or n plus the order of a minor of B that is not positive. */
static inline Index spgv(Call *call, bool divides, Index itype, char jobz, char uplo, Index n,
                         Scalar *ap, Scalar *bp, Real *w, Scalar *z, Index ldz)
{
    return packed_eigen(call, divides, itype, jobz, uplo, n, ap, bp, w, z, ldz);
}

/** Eigenvalues, selected as in syevx, and if jobz is V eigenvectors of a packed Hermitian matrix.
 *  @names  sspevx dspevx chpevx zhpevx
 *  @work   work complex.rwork iwork before ifail
 *  @inout  ap  packed(uplo, n)  The matrix, which may be destroyed.
 *  @in     vl  scalar() if (is(range, 'V'))  The lower bound.
 *  @in     vu  scalar() if (is(range, 'V'))  The upper bound.
 *  @in     abstol  scalar()  The absolute error allowed in an eigenvalue, or 0 for the default.
 *  @out    m  How many were found.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @out    z  general(n, is(range, 'I') ? iu - il + 1 : n, ldz) if (is(jobz, 'V'))  Their orthonormal vectors.
 *  @out    ifail  vector(n) if (is(jobz, 'V'))  m zeros, or the vectors that were not found.
 *  @info   0; or a positive value, with NaN for every result, if the matrix is not finite. */
static inline Index spevx(Call *call, char jobz, char range, char uplo, Index n, Scalar *ap,
                          Real vl, Real vu, Index il, Index iu, Real abstol, Index *m, Real *w,
                          Scalar *z, Index ldz, Integers ifail)
{
    require_option(call, jobz, "NV");
    require_option(call, range, "AVI");
    require_hermitian(call, uplo, n);
    Selection s = selection_argument(call, range, n, vl, vu, il, iu, abstol);
    Matrix Z = vectors_argument(call, jobz, n, s, z, ldz);
    if (stops(call)) return 0;

    OPEN_SCRATCH(scratch);
    Matrix A = unpacked(&scratch, packed_argument(call, uplo, ap, n));
    Index failed = hermitian_selected(s, uplo, A, m, w, Z);
    return report_failures(failed, *m, Z, ifail);
}

/** Solves the problems of sygv for packed matrices, for eigenvalues that are selected as in syevx.
 *  @names  sspgvx dspgvx chpgvx zhpgvx
 *  @work   work complex.rwork iwork before ifail
 *  @inout  ap  packed(uplo, n)  A, which may be destroyed.
 *  @inout  bp  packed(uplo, n)  B; on return, its Cholesky factor.
 *  @in     vl  scalar() if (is(range, 'V'))  The lower bound.
 *  @in     vu  scalar() if (is(range, 'V'))  The upper bound.
 *  @in     abstol  scalar()  The absolute error allowed in an eigenvalue, or 0 for the default.
 *  @out    m  How many were found.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @out    z  general(n, is(range, 'I') ? iu - il + 1 : n, ldz) if (is(jobz, 'V'))  Their vectors, normalized as by sygv.
 *  @out    ifail  vector(n) if (is(jobz, 'V'))  m zeros, or the vectors that were not found.
 *  @info   0; at most n if A is not finite; or n plus the order of a minor of B that is not positive. */
static inline Index spgvx(Call *call, Index itype, char jobz, char range, char uplo, Index n,
                          Scalar *ap, Scalar *bp, Real vl, Real vu, Index il, Index iu, Real abstol,
                          Index *m, Real *w, Scalar *z, Index ldz, Integers ifail)
{
    require(call, itype, itype >= 1 && itype <= 3);
    require_option(call, jobz, "NV");
    require_option(call, range, "AVI");
    require_hermitian(call, uplo, n);
    /* Here an il beyond n is blamed on iu first. */
    require(call, iu, !is(range, 'I') || il < 1 || (iu >= min(n, il) && iu <= n));
    Selection s = selection_argument(call, range, n, vl, vu, il, iu, abstol);
    Matrix Z = vectors_argument(call, jobz, n, s, z, ldz);
    if (stops(call)) return 0;

    OPEN_SCRATCH(scratch);
    Shaped factor = packed_argument(call, uplo, bp, n);
    Matrix A = unpacked(&scratch, packed_argument(call, uplo, ap, n)),
           B = unpacked(&scratch, factor);
    Index indefinite = factor_and_reduce_pencil(itype, uplo, A, B, w);
    pack_triangle(B, factor);
    *m = 0;
    if (indefinite) return indefinite;
    Index failed = hermitian_selected(s, uplo, A, m, w, Z);
    if (Z.rows > 0) recover_pencil_vectors(itype, uplo, operand(B), column_range(Z, 0, *m));
    return report_failures(failed, *m, Z, ifail);
}
