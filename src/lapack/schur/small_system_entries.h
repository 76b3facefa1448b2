#pragma once

#include "blas/blas.h"
#include "core/arguments.h"
#include "lapack/schur/sylvester.h"

/* X := scale B, with room for the growth in a small elimination. Returns the scale. */
static inline Real copy_with_headroom(Operand B, Matrix X)
{
    copy(B, X);
    if (!(largest_modulus(WHOLE, X) > REAL_MAX / 32)) return 1;
    scale_part(WHOLE, (Real)1 / 32, X);
    return (Real)1 / 32;
}

/** Solves op(TL) X + isgn X op(TR) = scale B, for real TL and TR of order 1 or 2.
 *  @fortran  slasy2 dlasy2 - -
 *  @in     tl  general(n1, n1, ldtl)  TL, which is transposed if ltranl.
 *  @in     tr  general(n2, n2, ldtr)  TR, which is transposed if ltranr.
 *  @in     b  general(n1, n2, ldb)  B.
 *  @out    scale  At most 1, chosen so that X does not overflow.
 *  @out    x  general(n1, n2, ldx)  X.
 *  @out    xnorm  Its infinity norm.
 *  @info   0, or 1 if the equation is nearly singular and was perturbed. */
static inline Index lasy2(bool ltranl, bool ltranr, Index isgn, Index n1, Index n2,
                          const Scalar *tl, Index ldtl, const Scalar *tr, Index ldtr,
                          const Scalar *b, Index ldb, Real *scale, Scalar *x, Index ldx,
                          Real *xnorm)
{
    if (n1 == 0 || n2 == 0) return 0;
    Operand L = transposed_if(ltranl, column_major(tl, n1, n1, ldtl));
    Operand R = transposed_if(ltranr, column_major(tr, n2, n2, ldtr));
    Matrix X = column_major(x, n1, n2, ldx);
    Real norm = larger(largest_modulus(WHOLE, L), largest_modulus(WHOLE, R));
    Safeguards guards = {n1 + n2 > 2 ? least_pivot_for(norm) : smaller(TINY, pivot_floor_for(norm)),
                         ceiling_for(1, norm), 0};
    *scale = copy_with_headroom(column_major(b, n1, n2, ldb), X);
    *scale *= solve_tiny_sylvester(L, (Real)isgn, R, X, &guards);
    *xnorm = general_norm('I', X);
    return guards.perturbed != 0;
}

/** Solves (ca op(A) - w D) X = scale B, for a real A of order 1 or 2 and D = diag(d1, d2). If nw is
 *  2, w = wr + i wi, and X and B hold real and imaginary parts; if it is 1, all are real.
 *  @fortran  slaln2 dlaln2 - -
 *  @in     a  general(na, na, lda)  A, which is transposed if ltrans.
 *  @in     b  general(na, nw, ldb)  B.
 *  @out    x  general(na, nw, ldx)  X.
 *  @out    scale  At most 1, chosen so that neither X nor its product with the matrix overflows.
 *  @out    xnorm  The infinity norm of X, as a real matrix.
 *  @info   0, or 1 if a pivot was raised to smin. */
static inline Index laln2(bool ltrans, Index na, Index nw, Real smin, Real ca, const Scalar *a,
                          Index lda, Real d1, Real d2, const Scalar *b, Index ldb, Real wr, Real wi,
                          Scalar *x, Index ldx, Real *scale, Real *xnorm)
{
    Operand A = transposed_if(ltrans, column_major(a, na, na, lda));
    Matrix X = column_major(x, na, nw, ldx);
    Complex M[2][2] = {{0}}, y[2] = {0}, w = complex_of(wr, nw == 2 ? wi : 0);
    Real norm = 0;
    *scale = copy_with_headroom(column_major(b, na, nw, ldb), X);
    for (Index i = 0; i < na; i++) {
        y[i] = component(X, i);
        for (Index j = 0; j < na; j++) {
            M[i][j] = ca * at(A, i, j) - (i != j ? 0 : w * (i ? d2 : d1));
            norm = larger(norm, complex_abs1(M[i][j]));
        }
    }
    Safeguards guards = {larger(smin, 2 * SAFE_MIN), ceiling_for(1, norm), 0};
    *scale *= solve_complex_block(na, M, y, &guards);
    for (Index i = 0; i < na; i++) set_component(X, i, y[i]);
    *xnorm = larger(complex_abs1(y[0]), complex_abs1(y[1]));
    return guards.perturbed != 0;
}

/** Solves T x = scale c if lreal, and otherwise (T + i B) x = scale c, where B has the first row b
 *  and w on the rest of its diagonal. With ltran, the matrix is replaced by its adjoint.
 *  @fortran  slaqtr dlaqtr - -
 *  @work     work
 *  @in     t  hessenberg(n, ldt)  A real Schur form; unless lreal, its first block has order 1.
 *  @in     b  vector(n) if (!lreal)  B's first row.
 *  @out    scale  At most 1, chosen so that x does not overflow.
 *  @inout  x  vector(lreal ? n : 2 * n)  c, real parts first; on return, x.
 *  @info   0, or the order of a diagonal block that was perturbed. */
static inline Index laqtr(Call *call, bool ltran, bool lreal, Index n, const Scalar *t, Index ldt,
                          const Real *b, Real w, Real *scale, Scalar *x)
{
    Index perturbed = 0;
    if (n > 0)
        *scale = solve_bordered(ltran, matrix_in_layout(call, t, n, n, ldt),
                                complex_of(0, lreal ? 0 : -w), lreal ? NULL : b,
                                column_major(x, n, lreal ? 1 : 2, n), &perturbed);
    return perturbed;
}
