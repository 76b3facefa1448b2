#pragma once

#include "lapack/generalized/iteration_arguments.h"
#include "lapack/generalized/turning.h"
#include "lapack/kernels/pencil_steps.h"

/** Eigenvalues of a Hessenberg-triangular pencil (job E), or its Schur form too (S): H = Q S Z^H and
 *  T = Q P Z^H. Q is not wanted (compq N), is computed (I), or multiplies the matrix given (V);
 *  likewise Z. `rec` has no effect.
 *  @names    shgeqz dhgeqz - - with alpha=NULL
 *  @names    - - chgeqz zhgeqz with alphar=NULL alphai=NULL
 *  @work     work lwork complex.rwork
 *  @fortran  slaqz0 dlaqz0 - - with alpha=NULL
 *  @fortran  - - claqz0 zlaqz0 with alphar=NULL alphai=NULL
 *  @work     work lwork complex.rwork rec:Index
 *  @inout  h  general(n, n, ldh)  H, triangular outside rows ilo to ihi; on return, S or its diagonal blocks.
 *  @inout  t  general(n, n, ldt)  T; on return, P or its diagonal blocks.
 *  @out    alphar  vector(n) if (!IS_COMPLEX)  The real parts of the eigenvalues' numerators.
 *  @out    alphai  vector(n) if (!IS_COMPLEX)  Their imaginary parts; of a pair, the positive one first.
 *  @out    alpha  vector(n) if (IS_COMPLEX)  The numerators.
 *  @out    beta  vector(n)  The denominators, which are real and not negative.
 *  @in     q  general(n, n, ldq) if (is(compq, 'V'))  A matrix to multiply.
 *  @out    q  general(n, n, ldq) if (is_one_of(compq, "IV"))  Q, or the product.
 *  @in     z  general(n, n, ldz) if (is(compz, 'V'))  A matrix to multiply.
 *  @out    z  general(n, n, ldz) if (is_one_of(compz, "IV"))  Z, or the product.
 *  @info   0, or i if the eigenvalues from ilo to i were not found; they are NaN if H or T is not finite. */
static inline Index hgeqz(Call *call, char job, char compq, char compz, Index n, Index ilo,
                          Index ihi, Scalar *h, Index ldh, Scalar *t, Index ldt, Real *alphar,
                          Real *alphai, Scalar *alpha, Scalar *beta, Scalar *q, Index ldq,
                          Scalar *z, Index ldz)
{
    require_option(call, job, "ES");
    require_option(call, compq, "NIV");
    require_option(call, compz, "NIV");
    Range active = pencil_range_argument(call, n, ilo, ihi);
    require(call, ldh, ldh >= n);
    require(call, ldt, ldt >= n);
    Pencil p = {.A = matrix_in_layout(call, h, n, n, ldh),
                .B = matrix_in_layout(call, t, n, n, ldt)};
    p.Q = optional_matrix(call, !is(compq, 'N'), q, n, n, ldq);
    p.Z = optional_matrix(call, !is(compz, 'N'), z, n, n, ldz);
    require_work(call, lwork, max(n, 1));
    if (stops(call) || n == 0) return 0;

    start_pencil(compq, compz, &p);
    clear_below_subdiagonal(p.A, n);
    Qz qz = {p, ratios_argument(n, alphar, alphai, alpha, beta), is(job, 'S')};
    return find_pencil_schur_form(&qz, active);
}

/** A multiple of the first column of (beta2 M - sr2)(beta1 M - sr1) + si^2, for M = A B^-1. Either si
 *  is 0, or the two shifts are the same.
 *  @fortran  slaqz1 dlaqz1 - -
 *  @in     a  general(3, 2, lda)  The leading part of a Hessenberg matrix.
 *  @in     b  triangle('U', 2, ldb)  That of a triangular one.
 *  @out    v  vector(3)  The column. */
static inline void first_bulge_column(const Scalar *a, Index lda, const Scalar *b, Index ldb,
                                      Real sr1, Real sr2, Real si, Real beta1, Real beta2,
                                      Scalar *v)
{
    start_pencil_bulge(column_major(a, 3, 2, lda), column_major(b, 2, 2, ldb),
                       (BulgeShifts){{sr1, sr2}, {beta1, beta2}, si}, v);
}

/** Moves the bulge that lies under B(k, k) down one position, or out of a block that ends at ihi. It
 *  carries two real shifts or a complex one. Only rows from istartm and columns to istopm change.
 *  @fortran  slaqz2 dlaqz2 claqz1 zlaqz1
 *  @inout  a  general(ihi, istopm, lda)  A.
 *  @inout  b  general(ihi, istopm, ldb)  B.
 *  @inout  q  general(nq, nq, ldq) if (ilq)  Gathers the rows' rotations; its first column is for row qstart.
 *  @inout  z  general(nz, nz, ldz) if (ilz)  Gathers the columns'; its first column is for column zstart. */
static inline void move_bulge(bool ilq, bool ilz, Index k, Index istartm, Index istopm, Index ihi,
                              Scalar *a, Index lda, Scalar *b, Index ldb, Index nq, Index qstart,
                              Scalar *q, Index ldq, Index nz, Index zstart, Scalar *z, Index ldz)
{
    Pencil p = {column_major(a, ihi, istopm, lda), column_major(b, ihi, istopm, ldb),
                trailing(column_major(q, ilq ? nq : 0, nq, ldq), 0, 1 - qstart),
                trailing(column_major(z, ilz ? nz : 0, nz, ldz), 0, 1 - zstart)};
    Index shifts = BULGE_ORDER - 1, below = min(shifts, ihi - k - 1);
    clear_under_diagonal(&p, k - 1, shifts, (Range){istartm - 1, min(k + BULGE_ORDER, ihi)});
    if (below > 0) clear_under(&p, k, k - 1, below, istopm);
    if (below > 0 && below < shifts) clear_under_diagonal(&p, k, 1, (Range){istartm - 1, ihi});
}

static inline Qz auxiliary_qz(bool ilschur, bool ilq, bool ilz, Index n, Scalar *a, Index lda,
                              Scalar *b, Index ldb, Scalar *q, Index ldq, Scalar *z, Index ldz)
{
    return (Qz){{column_major(a, n, n, lda), column_major(b, n, n, ldb),
                 column_major(q, ilq ? n : 0, n, ldq), column_major(z, ilz ? n : 0, n, ldz)},
                .wants_form = ilschur};
}

/** Aggressive early deflation, in the last nw rows of the block from ilo to ihi.
 *  @fortran  slaqz3 dlaqz3 - - with alpha=NULL
 *  @fortran  - - claqz2 zlaqz2 with alphar=NULL alphai=NULL
 *  @work     qc:Scalar ldqc zc:Scalar ldzc work lwork complex.rwork rec:Index
 *  @inout  a  general(n, n, lda)  A Hessenberg matrix, which is kept right outside the block if ilschur.
 *  @inout  b  general(n, n, ldb)  A triangular one, likewise.
 *  @inout  q  general(n, n, ldq) if (ilq)  Multiplied by the transformation of the rows.
 *  @inout  z  general(n, n, ldz) if (ilz)  Multiplied by that of the columns.
 *  @out    ns  The number of shifts, which come just before the deflated eigenvalues.
 *  @out    nd  The number of those, which end at ihi.
 *  @out    alphar  vector(ihi) if (!IS_COMPLEX)  The real parts of the numerators of both.
 *  @out    alphai  vector(ihi) if (!IS_COMPLEX)  Their imaginary parts.
 *  @out    alpha  vector(ihi) if (IS_COMPLEX)  The numerators.
 *  @out    beta  vector(ihi)  The denominators.
 *  @info   0. */
static inline Index early_qz_deflation(Call *call, bool ilschur, bool ilq, bool ilz, Index n,
                                       Index ilo, Index ihi, Index nw, Scalar *a, Index lda,
                                       Scalar *b, Index ldb, Scalar *q, Index ldq, Scalar *z,
                                       Index ldz, Index *ns, Index *nd, Real *alphar, Real *alphai,
                                       Scalar *alpha, Scalar *beta)
{
    require_work(call, lwork, max(n, 1));
    if (stops(call)) return 0;

    Qz qz = auxiliary_qz(ilschur, ilq, ilz, n, a, lda, b, ldb, q, ldq, z, ldz);
    qz.w = ratios_argument(n, alphar, alphai, alpha, beta);
    Deflation found = deflate_pencil_early(&qz, (Range){ilo - 1, ihi}, nw);
    *ns = found.shifts, *nd = found.deflated;
    return 0;
}

/** One multishift QZ sweep over the block from ilo to ihi. nblock_desired exceeds nshifts, and has no
 *  other effect.
 *  @fortran  slaqz4 dlaqz4 - - with alpha=NULL
 *  @fortran  - - claqz3 zlaqz3 with sr=NULL si=NULL
 *  @work     qc:Scalar ldqc zc:Scalar ldzc work lwork
 *  @in     sr  vector(nshifts) if (!IS_COMPLEX)  The real parts of the shifts' numerators, with conjugates adjacent.
 *  @in     si  vector(nshifts) if (!IS_COMPLEX)  Their imaginary parts.
 *  @in     alpha  vector(nshifts) if (IS_COMPLEX)  The numerators.
 *  @in     beta  vector(nshifts)  The denominators.
 *  @inout  a  general(n, n, lda)  A Hessenberg matrix, which is kept right outside the block if ilschur.
 *  @inout  b  general(n, n, ldb)  A triangular one, likewise.
 *  @inout  q  general(n, n, ldq) if (ilq)  Multiplied by the transformation of the rows.
 *  @inout  z  general(n, n, ldz) if (ilz)  Multiplied by that of the columns.
 *  @info   0. */
static inline Index qz_sweep(Call *call, bool ilschur, bool ilq, bool ilz, Index n, Index ilo,
                             Index ihi, Index nshifts, Index nblock_desired, Real *sr, Real *si,
                             Scalar *alpha, Scalar *beta, Scalar *a, Index lda, Scalar *b,
                             Index ldb, Scalar *q, Index ldq, Scalar *z, Index ldz)
{
    require(call, nblock_desired, call->is_query || nblock_desired > nshifts);
    require_work(call, lwork, max(n, 1));
    if (stops(call) || nshifts < 1 || ilo < 1 || ihi <= ilo || ihi > n) return 0;

    Qz qz = auxiliary_qz(ilschur, ilq, ilz, n, a, lda, b, ldb, q, ldq, z, ldz);
    OPEN_SCRATCH(scratch);
    BulgeShifts *shifts = take(&scratch, BulgeShifts, nshifts);
    Index bulges = share_shifts(ratios_argument(nshifts, sr, si, alpha, beta), shifts);
    sweep_pencil(&qz, (Range){ilo - 1, ihi}, shifts, bulges);
    return 0;
}
