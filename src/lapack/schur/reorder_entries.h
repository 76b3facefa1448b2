#pragma once

#include "lapack/schur/arguments.h"
#include "lapack/schur/condition.h"
#include "lapack/schur/reorder.h"

/** The Schur form of a real 2 by 2 matrix [a b; c d], by the rotation [cs -sn; sn cs].
 *  @fortran  slanv2 dlanv2 - -
 *  @inout  a  On return, equal to d if the eigenvalues are complex.
 *  @inout  b  On return, of the opposite sign to c if they are.
 *  @inout  c  On return, 0 if they are real.
 *  @inout  d  The last element.
 *  @out    rt1r  The real part of the first eigenvalue.
 *  @out    rt1i  Its imaginary part, which is not negative.
 *  @out    rt2r  The real part of the second.
 *  @out    rt2i  Its imaginary part.
 *  @out    cs  The cosine.
 *  @out    sn  The sine. */
static inline void lanv2(Real *a, Real *b, Real *c, Real *d, Real *rt1r, Real *rt1i, Real *rt2r,
                         Real *rt2i, Real *cs, Real *sn)
{
    StandardBlock s = standard_form(*a, *b, *c, *d);
    *rt1r = *a = s.a, *b = s.b, *c = s.c, *rt2r = *d = s.d, *cs = s.cosine, *sn = s.sine;
    *rt1i = s.c == 0 ? 0 : sqrt(fabs(s.b)) * sqrt(fabs(s.c));
    *rt2i = 0 - *rt1i;
}

/** Exchanges the adjacent diagonal blocks, of orders n1 and n2, that start at row j1 of a real
 *  Schur form.
 *  @fortran  slaexc dlaexc - -
 *  @work     work
 *  @inout  t  hessenberg(n, ldt)  The Schur form.
 *  @inout  q  general(n, n, ldq) if (wantq)  Multiplied by the transformation.
 *  @info   0, or 1 if the exchange would be unstable and was not made. */
static inline Index laexc(bool wantq, Index n, Scalar *t, Index ldt, Scalar *q, Index ldq, Index j1,
                          Index n1, Index n2)
{
    if (n1 == 0 || n2 == 0 || j1 + n1 > n) return 0;
    Pencil p = standard_pencil(column_major(t, n, n, ldt), column_major(q, wantq ? n : 0, n, ldq));
    return !exchange_blocks(&p, j1 - 1, n1, n2);
}

/** Moves the diagonal block at row ifst of a real Schur form to row ilst.
 *  @names  strexc dtrexc - -
 *  @work   work
 *  @unfailing
 *  @inout  t  general(n, n, ldt)  The Schur form.
 *  @inout  q  general(n, n, ldq) if (is(compq, 'V'))  Multiplied by the transformation.
 *  @inout  ifst  A row of the block; on return, the first.
 *  @inout  ilst  Where it is to go; on return, the row at which it now starts.
 *  @info   0, or 1 if it stopped at a block too close to exchange with. */
static inline Index trexc(Call *call, char compq, Index n, Scalar *t, Index ldt, Scalar *q,
                          Index ldq, Index *ifst, Index *ilst)
{
    require_option(call, compq, "NV");
    require(call, n, n >= 0);
    Matrix T = matrix_argument(call, t, n, n, ldt);
    Matrix Q = optional_matrix(call, is(compq, 'V'), q, n, n, ldq);
    require(call, ifst, n == 0 || (*ifst >= 1 && *ifst <= n));
    require(call, ilst, n == 0 || (*ilst >= 1 && *ilst <= n));
    if (stops(call) || n <= 1) return 0;

    Pencil p = standard_pencil(T, Q);
    return !move_between_rows(exchange_blocks, &p, ifst, ilst);
}

/** Moves the eigenvalue at row ifst of a complex Schur form to row ilst.
 *  @names  - - ctrexc ztrexc
 *  @unfailing
 *  @inout  t  general(n, n, ldt)  The Schur form.
 *  @inout  q  general(n, n, ldq) if (is(compq, 'V'))  Multiplied by the transformation.
 *  @info   0. */
static inline Index complex_trexc(Call *call, char compq, Index n, Scalar *t, Index ldt, Scalar *q,
                                  Index ldq, Index ifst, Index ilst)
{
    return trexc(call, compq, n, t, ldt, q, ldq, &ifst, &ilst);
}

/** Brings selected eigenvalues to the top of a Schur form. Also finds the reciprocal condition
 *  number of their mean (job E), of their invariant subspace (V), of both (B) or of neither (N).
 *  @names  strsen dtrsen - - with w=NULL
 *  @names  - - ctrsen ztrsen with wr=NULL wi=NULL
 *  @work   work lwork real.iwork real.liwork
 *  @in     select  vector(n)  Which eigenvalues; either of a real matrix's pair selects both.
 *  @inout  t  general(n, n, ldt)  The Schur form.
 *  @inout  q  general(n, n, ldq) if (is(compq, 'V'))  Multiplied by the transformation.
 *  @out    wr  vector(n) if (!IS_COMPLEX)  The real parts of the eigenvalues, in their new order.
 *  @out    wi  vector(n) if (!IS_COMPLEX)  Their imaginary parts.
 *  @out    w  vector(n) if (IS_COMPLEX)  The eigenvalues, in their new order.
 *  @out    m  How many are selected.
 *  @out    s  The condition of the mean.
 *  @out    sep  That of the subspace.
 *  @info   0, or 1 if two blocks were too close to exchange; s and sep are then 0. */
static inline Index trsen(Call *call, char job, char compq, Integers select, Index n, Scalar *t,
                          Index ldt, Scalar *q, Index ldq, Real *wr, Real *wi, Scalar *w, Index *m,
                          Real *s, Real *sep)
{
    require_option(call, job, "NEVB");
    require_option(call, compq, "NV");
    require(call, n, n >= 0);
    Matrix T = matrix_argument(call, t, n, n, ldt);
    Matrix Q = optional_matrix(call, is(compq, 'V'), q, n, n, ldq);
    if (call->bad_argument) return 0;
    Index count = count_selected(operand(T), select), size = count * (n - count);
    require_work(call, lwork,
                 max(is(job, 'N')   ? !IS_COMPLEX * n
                     : is(job, 'E') ? size
                                    : 2 * size,
                     1));
    require_work(call, liwork, max(is_one_of(job, "VB") * size, 1));
    if (!call->bad_argument) *m = count;
    if (stops(call)) return 0;

    bool moved = reorder_cluster(job, T, Q, select, count, s, sep);
    read_spectrum(T, 0, n, spectrum_argument(n, wr, wi, w));
    return !moved;
}

/** Reciprocal condition numbers of a Schur form's eigenvalues (job E), right eigenvectors (V) or
 *  both (B): of all (howmny A) or of those selected (S).
 *  @names  ?trsna
 *  @work   work ldwork real.iwork complex.rwork
 *  @in     select  vector(n) if (is(howmny, 'S'))  Which; either of a real matrix's pair selects both.
 *  @in     t  general(n, n, ldt)  The Schur form.
 *  @in     vl  general(n, mm, ldvl) if (is_one_of(job, "EB"))  Their left eigenvectors, as from trevc.
 *  @in     vr  general(n, mm, ldvr) if (is_one_of(job, "EB"))  Their right eigenvectors.
 *  @out    s  vector(mm) if (is_one_of(job, "EB"))  The conditions of the eigenvalues.
 *  @out    sep  vector(mm) if (is_one_of(job, "VB"))  Estimates of those of the eigenvectors.
 *  @out    m  How many there are.
 *  @info   0. */
static inline Index trsna(Call *call, char job, char howmny, Integers select, Index n,
                          const Scalar *t, Index ldt, const Scalar *vl, Index ldvl,
                          const Scalar *vr, Index ldvr, Real *s, Real *sep, Index mm, Index *m,
                          Index ldwork)
{
    require_option(call, job, "EVB");
    require_option(call, howmny, "AS");
    require(call, n, n >= 0);
    Operand T = matrix_argument(call, t, n, n, ldt);
    Operand VL = optional_matrix(call, !is(job, 'V'), vl, n, mm, ldvl);
    Operand VR = optional_matrix(call, !is(job, 'V'), vr, n, mm, ldvr);
    if (stops(call)) return 0;
    Index count = is(howmny, 'S') ? count_selected(T, select) : n;
    require(call, mm, mm >= count);
    require(call, ldwork, ldwork >= (is(job, 'E') ? 1 : max(n, 1)));
    if (stops(call)) return 0;

    *m = count;
    eigenpair_conditions(job, T, is(howmny, 'S') ? &select : NULL, VL, VR, s, sep);
    return 0;
}
