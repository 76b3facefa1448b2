#pragma once

#include "lapack/generalized/blocks.h"
#include "lapack/generalized/condition.h"
#include "lapack/generalized/reorder.h"
#include "lapack/schur/arguments.h"

/** Exchanges the adjacent diagonal blocks that start at row j1 of a generalized Schur form. In real
 *  arithmetic their orders are n1 and n2.
 *  @fortran  stgex2 dtgex2 - -
 *  @work     work lwork
 *  @fortran  - - ctgex2 ztgex2 with n1=1 n2=1
 *  @inout  a  general(n, n, lda)  The first matrix.
 *  @inout  b  general(n, n, ldb)  The second.
 *  @inout  q  general(n, n, ldq) if (wantq)  Multiplied by the transformation of the rows.
 *  @inout  z  general(n, n, ldz) if (wantz)  Multiplied by that of the columns.
 *  @info   0, or 1 if the exchange would be unstable and was not made. */
static inline Index tgex2(Call *call, bool wantq, bool wantz, Index n, Scalar *a, Index lda,
                          Scalar *b, Index ldb, Scalar *q, Index ldq, Scalar *z, Index ldz,
                          Index j1, Index n1, Index n2)
{
    call->lwork.least = max(max(n, 2 * (n1 + n2)) * (n1 + n2), 1);
    if (stops(call) || n1 <= 0 || n2 <= 0 || j1 + n1 + n2 - 1 > n) return 0;
    Pencil p = {matrix_in_layout(call, a, n, n, lda), matrix_in_layout(call, b, n, n, ldb),
                matrix_in_layout(call, q, wantq ? n : 0, n, ldq),
                matrix_in_layout(call, z, wantz ? n : 0, n, ldz)};
    return !swap_pencil_blocks(&p, j1 - 1, n1, n2);
}

static inline Pencil schur_form_argument(Call *call, bool wantq, bool wantz, Index n, Scalar *a,
                                         Index lda, Scalar *b, Index ldb, Scalar *q, Index ldq,
                                         Scalar *z, Index ldz)
{
    require(call, n, n >= 0);
    Matrix A = matrix_argument(call, a, n, n, lda), B = matrix_argument(call, b, n, n, ldb);
    Matrix Q = optional_matrix(call, wantq, q, n, n, ldq);
    return (Pencil){A, B, Q, optional_matrix(call, wantz, z, n, n, ldz)};
}

/** Moves the diagonal block at row ifst of a real generalized Schur form to row ilst.
 *  @names  stgexc dtgexc - -
 *  @work   work lwork
 *  @unfailing
 *  @inout  a  general(n, n, lda)  The first matrix.
 *  @inout  b  general(n, n, ldb)  The second.
 *  @inout  q  general(n, n, ldq) if (wantq)  Multiplied by the transformation of the rows.
 *  @inout  z  general(n, n, ldz) if (wantz)  Multiplied by that of the columns.
 *  @inout  ifst  A row of the block; on return, the first.
 *  @inout  ilst  Where it is to go; on return, the row at which it now starts.
 *  @info   0, or 1 if it stopped at a block too close to exchange with. */
static inline Index tgexc(Call *call, bool wantq, bool wantz, Index n, Scalar *a, Index lda,
                          Scalar *b, Index ldb, Scalar *q, Index ldq, Scalar *z, Index ldz,
                          Index *ifst, Index *ilst)
{
    Pencil p = schur_form_argument(call, wantq, wantz, n, a, lda, b, ldb, q, ldq, z, ldz);
    require(call, ifst, *ifst >= 1 && *ifst <= n);
    require(call, ilst, *ilst >= 1 && *ilst <= n);
    if (!IS_COMPLEX) require_work(call, lwork, n <= 1 ? 1 : 4 * n + 16);
    if (stops(call)) return 0;

    return !move_between_rows(swap_pencil_blocks, &p, ifst, ilst);
}

/** Moves the eigenvalue at row ifst of a complex generalized Schur form to row ilst.
 *  @fortran  - - ctgexc ztgexc
 *  @unfailing
 *  @inout  a  general(n, n, lda)  The first matrix.
 *  @inout  b  general(n, n, ldb)  The second.
 *  @inout  q  general(n, n, ldq) if (wantq)  Multiplied by the transformation of the rows.
 *  @inout  z  general(n, n, ldz) if (wantz)  Multiplied by that of the columns.
 *  @inout  ilst  Where it is to go. It is written only on failure, with the row that was reached.
 *  @info   0, or 1 if it stopped at an eigenvalue that it could not be exchanged with. */
static inline Index complex_tgexc(Call *call, bool wantq, bool wantz, Index n, Scalar *a, Index lda,
                                  Scalar *b, Index ldb, Scalar *q, Index ldq, Scalar *z, Index ldz,
                                  Index ifst, Index *ilst)
{
    Index reached = *ilst;
    Index info = tgexc(call, wantq, wantz, n, a, lda, b, ldb, q, ldq, z, ldz, &ifst, &reached);
    if (info) *ilst = reached;
    return info;
}

/** The same in C, where ilst is a value.
 *  @c      - - ctgexc ztgexc
 *  @unfailing
 *  @inout  a  general(n, n, lda)  The first matrix.
 *  @inout  b  general(n, n, ldb)  The second.
 *  @inout  q  general(n, n, ldq) if (wantq)  Multiplied by the transformation of the rows.
 *  @inout  z  general(n, n, ldz) if (wantz)  Multiplied by that of the columns.
 *  @info   0, or 1 if it stopped at an eigenvalue that it could not be exchanged with. */
static inline Index complex_tgexc_in_c(Call *call, bool wantq, bool wantz, Index n, Scalar *a,
                                       Index lda, Scalar *b, Index ldb, Scalar *q, Index ldq,
                                       Scalar *z, Index ldz, Index ifst, Index ilst)
{
    return tgexc(call, wantq, wantz, n, a, lda, b, ldb, q, ldq, z, ldz, &ifst, &ilst);
}

/** Brings selected eigenvalues to the top of a generalized Schur form. Also finds the reciprocal
 *  norms of the projections onto their deflating subspaces (ijob 1, 4 or 5), and the separations of
 *  those subspaces in the Frobenius norm (2 or 4) or the 1-norm (3 or 5).
 *  @names  stgsen dtgsen - - with alpha=NULL
 *  @names  - - ctgsen ztgsen with alphar=NULL alphai=NULL
 *  @work   work lwork iwork liwork
 *  @in     select  vector(n)  Which eigenvalues; either of a real pencil's pair selects both.
 *  @inout  a  general(n, n, lda)  The first matrix.
 *  @inout  b  general(n, n, ldb)  The second; on return its diagonal is real and not negative.
 *  @out    alphar  vector(n) if (!IS_COMPLEX)  The real parts of the numerators, in their new order.
 *  @out    alphai  vector(n) if (!IS_COMPLEX)  Their imaginary parts.
 *  @out    alpha  vector(n) if (IS_COMPLEX)  The numerators, in their new order.
 *  @out    beta  vector(n)  The denominators.
 *  @inout  q  general(n, n, ldq) if (wantq)  Multiplied by the transformation of the rows.
 *  @inout  z  general(n, n, ldz) if (wantz)  Multiplied by that of the columns.
 *  @out    m  How many are selected.
 *  @out    pl  For the left projection.
 *  @out    pr  For the right one.
 *  @out    dif  vector(2) if (ijob >= 2)  Estimates of Difu and Difl.
 *  @info   0, or 1 if two blocks were too close to exchange; pl, pr and dif are then 0. */
static inline Index tgsen(Call *call, Index ijob, bool wantq, bool wantz, Integers select, Index n,
                          Scalar *a, Index lda, Scalar *b, Index ldb, Real *alphar, Real *alphai,
                          Scalar *alpha, Scalar *beta, Scalar *q, Index ldq, Scalar *z, Index ldz,
                          Index *m, Real *pl, Real *pr, Real *dif)
{
    require(call, ijob, ijob >= 0 && ijob <= 5);
    Pencil p = schur_form_argument(call, wantq, wantz, n, a, lda, b, ldb, q, ldq, z, ldz);
    if (call->bad_argument) return 0;
    Separations kind = ijob < 2   ? NO_SEPARATIONS
                       : ijob % 2 ? ONE_NORM_SEPARATIONS
                                  : FROBENIUS_SEPARATIONS;
    bool by_one_norm = kind == ONE_NORM_SEPARATIONS, projects = ijob == 1 || ijob >= 4;
    Index count = call->is_query && ijob == 0 ? 0 : count_selected(operand(p.A), select);
    Index size = ijob == 0 ? 0 : 2 * count * (n - count);
    require_work(call, lwork, max(IS_COMPLEX ? 1 : 4 * n + 16, by_one_norm ? 2 * size : size));
    require_work(call, liwork, ijob == 0 ? 1 : max(n + (IS_COMPLEX ? 2 : 6), by_one_norm * size));
    if (!call->bad_argument) *m = count;
    if (stops(call)) return 0;

    Real projections[2];
    bool moved =
        reorder_pencil_cluster(&p, select, count, projects ? projections : NULL, kind, dif);
    if (projects) *pl = projections[0], *pr = projections[1];
    read_pencil_spectrum(
        p.A, p.B, 0, n,
        (PencilSpectrum){spectrum_argument(n, alphar, alphai, alpha), vector(beta, n)});
    return !moved;
}

/** Reciprocal condition numbers of a generalized Schur form's eigenvalues (job E), eigenvectors (V)
 *  or both (B): of all (howmny A) or of those selected (S).
 *  @names  ?tgsna
 *  @work   work lwork iwork
 *  @in     select  vector(n) if (is(howmny, 'S'))  Which; either of a real pencil's pair selects both.
 *  @in     a  general(n, n, lda)  The first matrix.
 *  @in     b  general(n, n, ldb)  The second.
 *  @in     vl  general(n, mm, ldvl) if (is_one_of(job, "EB"))  Their left eigenvectors, as from tgevc.
 *  @in     vr  general(n, mm, ldvr) if (is_one_of(job, "EB"))  Their right eigenvectors.
 *  @out    s  vector(mm) if (is_one_of(job, "EB"))  The conditions of the eigenvalues; -1 for 0 / 0.
 *  @out    dif  vector(mm) if (is_one_of(job, "VB"))  Estimates of those of the eigenvectors.
 *  @out    m  How many there are.
 *  @info   0. */
static inline Index tgsna(Call *call, char job, char howmny, Integers select, Index n,
                          const Scalar *a, Index lda, const Scalar *b, Index ldb, const Scalar *vl,
                          Index ldvl, const Scalar *vr, Index ldvr, Real *s, Real *dif, Index mm,
                          Index *m)
{
    require_option(call, job, "EVB");
    require_option(call, howmny, "AS");
    require(call, n, n >= 0);
    Operand A = matrix_argument(call, a, n, n, lda), B = matrix_argument(call, b, n, n, ldb);
    Operand VL = matrix_in_layout(call, vl, n, mm, ldvl),
            VR = matrix_in_layout(call, vr, n, mm, ldvr);
    require(call, ldvl, is(job, 'V') || ldvl >= (call->row_major ? mm : n));
    require(call, ldvr, is(job, 'V') || ldvr >= (call->row_major ? mm : n));
    if (call->bad_argument) return 0;
    Index count = is(howmny, 'S') ? count_selected(A, select) : n;
    require(call, mm, mm >= count);
    require_work(call, lwork,
                 n == 0 || is(job, 'E') ? max(n, 1)
                 : IS_COMPLEX           ? 2 * n * n
                                        : 2 * n * (n + 2) + 16);
    if (!call->bad_argument) *m = count;
    if (stops(call)) return 0;

    pencil_eigenpair_conditions(job, A, B, is(howmny, 'S') ? &select : NULL, VL, VR, s, dif);
    return 0;
}
