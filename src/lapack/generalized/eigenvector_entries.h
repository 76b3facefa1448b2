#pragma once

#include "lapack/generalized/eigenvectors.h"
#include "lapack/schur/arguments.h"
#include "lapack/schur/moves.h"

static inline bool has_separate_blocks(Operand S)
{
    for (Index k = 0; k + 1 < S.rows; k++)
        if (order_at(S, k) == 2 && order_at(S, k + 1) == 2) return false;
    return true;
}

static inline bool has_standard_diagonal(Operand S, Operand P)
{
    for (Index k = 0; k < S.rows; k++) {
        if (fabs(im(at(P, k, k))) > 0) return false;
        if (order_at(S, k) == 1) continue;
        if (at(P, k, k) == 0 || at(P, k + 1, k + 1) == 0 || abs1(at(P, k, k + 1)) > 0) return false;
    }
    return true;
}

/** Right (side R), left (L) or both (B) eigenvectors of a generalized Schur form: all (howmny A),
 *  those selected (S), or all multiplied by the matrices given (B). The largest |re| + |im| in each is
 *  1. A real pencil's complex vector takes two columns.
 *  @names  ?tgevc
 *  @work   work complex.rwork
 *  @in     select  vector(n) if (is(howmny, 'S'))  Which; either of a real pencil's pair selects both.
 *  @in     s  general(n, n, lds)  The first matrix.
 *  @in     p  general(n, n, ldp)  The second, which has a real diagonal and is diagonal under a pair.
 *  @in     vl  general(n, mm, ldvl) if (is_one_of(side, "LB") && is(howmny, 'B'))  The left Schur vectors.
 *  @out    vl  general(n, mm, ldvl) if (is_one_of(side, "LB"))  The left eigenvectors.
 *  @in     vr  general(n, mm, ldvr) if (is_one_of(side, "RB") && is(howmny, 'B'))  The right Schur vectors.
 *  @out    vr  general(n, mm, ldvr) if (is_one_of(side, "RB"))  The right eigenvectors.
 *  @out    m  The number of columns used.
 *  @info   0, or the first row of a 2 by 2 block whose eigenvalues are real. */
static inline Index tgevc(Call *call, char side, char howmny, Integers select, Index n,
                          const Scalar *s, Index lds, const Scalar *p, Index ldp, Scalar *vl,
                          Index ldvl, Scalar *vr, Index ldvr, Index mm, Index *m)
{
    require_option(call, side, "RLB");
    require_option(call, howmny, "ABS");
    require(call, n, n >= 0);
    Operand S = matrix_argument(call, s, n, n, lds), P = matrix_argument(call, p, n, n, ldp);
    if (stops(call)) return 0;
    require(call, s, has_separate_blocks(S));
    require(call, p, has_standard_diagonal(S, P));
    Matrix VL = optional_matrix(call, !is(side, 'R'), vl, n, mm, ldvl);
    Matrix VR = optional_matrix(call, !is(side, 'L'), vr, n, mm, ldvr);
    const Integers *chosen = is(howmny, 'S') ? &select : NULL;
    Index count = chosen ? count_selected(S, select) : n, info = 0;
    require(call, mm, mm >= count);
    if (stops(call)) return 0;

    *m = count;
    for (int left = 1; left >= 0 && !info; left--) {
        Matrix V = column_range(left ? VL : VR, 0, count);
        if (V.rows) info = pencil_eigenvectors(left, S, P, chosen, is(howmny, 'B'), V);
    }
    return info;
}
