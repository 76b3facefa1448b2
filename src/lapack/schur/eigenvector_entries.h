#pragma once

#include "blas/blas.h"
#include "lapack/schur/arguments.h"
#include "lapack/schur/eigenvectors.h"

/** Right (side R), left (L) or both (B) eigenvectors of a Schur form: all (howmny A), those selected
 *  (S), or all multiplied by the matrices given (B). The largest |re| + |im| in each is 1. A real
 *  matrix's complex vector takes two columns.
 *  @names    ?trevc with blocked=false
 *  @work     work complex.rwork
 *  @fortran  ?trevc3 with blocked=true
 *  @work     work lwork complex.rwork complex.lrwork
 *  @in     select  vector(n) if (is(howmny, 'S'))  Which eigenvalues.
 *  @out    select  vector(n) if (is(howmny, 'S') && !IS_COMPLEX)  Of a pair, only the first stays set.
 *  @in     t  general(n, n, ldt)  The Schur form.
 *  @in     vl  general(n, mm, ldvl) if (is_one_of(side, "LB") && is(howmny, 'B'))  The Schur vectors.
 *  @out    vl  general(n, mm, ldvl) if (is_one_of(side, "LB"))  The left eigenvectors.
 *  @in     vr  general(n, mm, ldvr) if (is_one_of(side, "RB") && is(howmny, 'B'))  The Schur vectors.
 *  @out    vr  general(n, mm, ldvr) if (is_one_of(side, "RB"))  The right eigenvectors.
 *  @out    m  The number of columns used.
 *  @info   0. */
static inline Index trevc(Call *call, bool blocked, char side, char howmny, Integers select,
                          Index n, const Scalar *t, Index ldt, Scalar *vl, Index ldvl, Scalar *vr,
                          Index ldvr, Index mm, Index *m)
{
    require_option(call, side, "RLB");
    require_option(call, howmny, "ABS");
    require(call, n, n >= 0);
    Operand T = matrix_argument(call, t, n, n, ldt);
    Matrix VL = optional_matrix(call, !is(side, 'R'), vl, n, mm, ldvl);
    Matrix VR = optional_matrix(call, !is(side, 'L'), vr, n, mm, ldvr);
    if (call->bad_argument) return 0;
    const Integers *chosen = is(howmny, 'S') ? &select : NULL;
    Index count = chosen ? count_selected(T, select) : n;
    if (IS_COMPLEX) require(call, mm, mm >= count);
    if (blocked) require_work(call, lwork, max((IS_COMPLEX ? 2 : 3) * n, 1));
    if (blocked) require_work(call, lrwork, max(n, 1));
    require(call, mm, mm >= count);
    if (stops(call)) return 0;

    *m = count;
    for (Index k = 0; chosen && k < n; k++)
        if (order_at(T, k) == 2) mark_pair(select, k++);
    if (VL.rows) schur_eigenvectors(true, T, chosen, is(howmny, 'B'), column_range(VL, 0, count));
    if (VR.rows) schur_eigenvectors(false, T, chosen, is(howmny, 'B'), column_range(VR, 0, count));
    return 0;
}
