#pragma once

#include "lapack/schur/arguments.h"
#include "lapack/schur/eigenvectors.h"
#include "lapack/schur/sylvester.h"

/* The unreduced block of H around row k. */
static inline Range unreduced_block(Operand H, Index k)
{
    Range range = {k, k + 1};
    while (range.from > 0 && at(H, range.from, range.from - 1) != 0) range.from--;
    while (range.to < H.rows && at(H, range.to, range.to - 1) != 0) range.to++;
    return range;
}

/* Moves eigenvalue k away from the selected ones before it, so that its vector differs from theirs. */
static inline Complex set_apart(Spectrum w, Integers select, Index from, Index k, Real distance)
{
    Complex value = component(w, k);
    for (Index i = k - 1, moves = 0; i >= from && moves <= 2 * k; i--)
        if (integer_at(select, i) && complex_abs1(component(w, i) - value) < distance)
            value += distance, moves++, i = k;
    element(w, k) = as_scalar(value);
    return value;
}

/** Selected right (side R), left (L) or both (B) eigenvectors of a Hessenberg matrix, by inverse
 *  iteration. With eigsrc Q the eigenvalues are in hseqr's order, so each belongs to a known diagonal
 *  block; otherwise it is N. With initv U the vectors given are the starting ones; otherwise it is N.
 *  @names  shsein dhsein - - with w=NULL
 *  @names  - - chsein zhsein with wr=NULL wi=NULL
 *  @work   work complex.rwork before ifaill
 *  @in     select  vector(n)  Which eigenvalues.
 *  @out    select  vector(n) if (!IS_COMPLEX)  Of a pair, only the first stays set.
 *  @in     h  general(n, n, ldh)  The matrix.
 *  @inout  wr  vector(n) if (!IS_COMPLEX)  The real parts of the eigenvalues; close ones are moved apart.
 *  @in     wi  vector(n) if (!IS_COMPLEX)  Their imaginary parts.
 *  @inout  w  vector(n) if (IS_COMPLEX)  The eigenvalues; close ones are moved apart.
 *  @in     vl  general(n, mm, ldvl) if (is_one_of(side, "LB") && is(initv, 'U'))  Starting vectors.
 *  @out    vl  general(n, mm, ldvl) if (is_one_of(side, "LB"))  The left eigenvectors, as from trevc.
 *  @in     vr  general(n, mm, ldvr) if (is_one_of(side, "RB") && is(initv, 'U'))  Starting vectors.
 *  @out    vr  general(n, mm, ldvr) if (is_one_of(side, "RB"))  The right eigenvectors.
 *  @out    m  The number of columns used.
 *  @out    ifaill  vector(mm) if (is_one_of(side, "LB"))  For each column 0, or its eigenvalue's position if it failed.
 *  @out    ifailr  vector(mm) if (is_one_of(side, "RB"))  The same for the right vectors.
 *  @info   The number of columns that failed, or -6 if H holds a NaN. */
static inline Index hsein(Call *call, char side, char eigsrc, char initv, Integers select, Index n,
                          const Scalar *h, Index ldh, Real *wr, const Real *wi, Scalar *w,
                          Scalar *vl, Index ldvl, Scalar *vr, Index ldvr, Index mm, Index *m,
                          Integers ifaill, Integers ifailr)
{
    require_option(call, side, "RLB");
    require_option(call, eigsrc, "QN");
    require_option(call, initv, "NU");
    require(call, n, n >= 0);
    Operand H = matrix_argument(call, h, n, n, ldh);
    Matrix VL = optional_matrix(call, !is(side, 'R'), vl, n, mm, ldvl);
    Matrix VR = optional_matrix(call, !is(side, 'L'), vr, n, mm, ldvr);
    if (stops(call)) return 0;
    Spectrum values = spectrum_argument(n, wr, (Real *)wi, w);
    Index count = 0, failures = 0;
    for (Index k = 0, order; k < n; k += order) {
        order = min(columns_for(component(values, k)), n - k);
        count += order * is_block_selected(select, k, order);
    }
    require(call, mm, mm >= count);
    if (stops(call)) return 0;

    *m = count;
    for (Index k = 0, j = 0, order; k < n; k += order) {
        order = min(columns_for(component(values, k)), n - k);
        if (order == 2) mark_pair(select, k);
        if (!integer_at(select, k)) continue;
        Range own = is(eigsrc, 'Q') ? unreduced_block(H, k) : (Range){0, n};
        Real norm = hessenberg_norm(
            'I', block(H, own.from, own.from, own.to - own.from, own.to - own.from));
        if (isnan(norm)) return -6 - (call->symbol->abi == LAPACKE);
        Real nudge = norm > 0 ? least_pivot_for(norm) : (Real)n * TINY;
        Complex value = set_apart(values, select, own.from, k, nudge);

        for (int left = 0; left < 2; left++) {
            Matrix x = column_range(left ? VL : VR, j, j + order);
            if (x.rows == 0) continue;
            Index from = left ? own.from : 0, to = left ? n : own.to;
            bool found =
                hessenberg_eigenvector(left, block(H, from, from, to - from, to - from), value,
                                       is(initv, 'U'), nudge, row_range(x, from, to));
            fill(0, left ? row_range(x, 0, from) : row_range(x, to, n));
            for (Index i = j; i < j + order; i++)
                set_integer(left ? ifaill : ifailr, i, found ? 0 : k + 1);
            failures += order * !found;
        }
        j += order;
    }
    return failures;
}

/** One right or left eigenvector of a Hessenberg matrix, by inverse iteration. The eigenvalue is
 *  wr + i wi, or wr alone in complex arithmetic. A zero pivot becomes eps3; smlnum and bignum have no
 *  effect.
 *  @fortran  slaein dlaein - -
 *  @fortran  - - claein zlaein with wi=0 vi=NULL bignum=0
 *  @work     b:Scalar ldb real.work complex.rwork before eps3
 *  @in     h  hessenberg(n, ldh)  The matrix.
 *  @in     vr  vector(n) if (!noinit)  A starting vector, or its real part.
 *  @out    vr  vector(n)  The eigenvector, or its real part.
 *  @in     vi  vector(n) if (!noinit && !IS_COMPLEX && wi != 0)  The starting vector's imaginary part.
 *  @out    vi  vector(n) if (!IS_COMPLEX && wi != 0)  The eigenvector's.
 *  @info   0, or 1 if the iteration did not converge. */
static inline Index laein(Call *call, bool rightv, bool noinit, Index n, const Scalar *h, Index ldh,
                          Scalar wr, Real wi, Scalar *vr, Real *vi, Real eps3, Real smlnum,
                          Real bignum)
{
    (void)smlnum, (void)bignum;
    Complex value = wr + complex_of(0, wi);
    Matrix x = column_range(spectrum_argument(n, (Real *)vr, vi, vr), 0, columns_for(value));
    return !hessenberg_eigenvector(!rightv, matrix_in_layout(call, h, n, n, ldh), value, !noinit,
                                   eps3, x);
}
