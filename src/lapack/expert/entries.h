#pragma once

#include "core/arguments.h"
#include "lapack/expert/equilibrate.h"
#include "lapack/expert/estimate.h"

/** Estimates the 1-norm of a matrix A from products that the caller forms between calls.
 *  @names  slacn2 dlacn2 - -
 *  @inout  v  vector(n) unchecked  At the end, a vector A w such that est is |v| / |w|.
 *  @inout  x  vector(n)  To be overwritten as `kase` says.
 *  @inout  isgn  vector(n)  State, to be left alone.
 *  @inout  est  scalar()  A lower bound on the norm.
 *  @inout  kase  0 to begin. On return, 1 asks for A x, 2 for A^T x, and 0 marks the end.
 *  @inout  isave  vector(3)  State, to be left alone. */
static inline void lacn2(Index n, Scalar *v, Scalar *x, Integers isgn, Real *est, Index *kase,
                         Integers isave)
{
    Estimator e = {.n = n, .x = x, .best = v, .signs = isgn, .estimate = *est};
    if (*kase != FINISHED) {
        e.stage = integer_at(isave, 0);
        e.column = integer_at(isave, 1);
        e.round = integer_at(isave, 2);
    }
    *kase = advance_estimator(&e);
    *est = e.estimate;
    set_integer(isave, 0, e.stage);
    set_integer(isave, 1, e.column);
    set_integer(isave, 2, e.round);
}

/** Estimates the 1-norm of a matrix A from products that the caller forms between calls.
 *  @names  - - clacn2 zlacn2
 *  @inout  v  vector(n) unchecked  At the end, a vector A w such that est is |v| / |w|.
 *  @inout  x  vector(n)  To be overwritten as `kase` says.
 *  @inout  est  scalar()  A lower bound on the norm.
 *  @inout  kase  0 to begin. On return, 1 asks for A x, 2 for A^H x, and 0 marks the end.
 *  @inout  isave  vector(3)  State, to be left alone. */
static inline void lacn2_complex(Index n, Scalar *v, Scalar *x, Real *est, Index *kase,
                                 Integers isave)
{
    lacn2(n, v, x, integers_of(NULL), est, kase, isave);
}

/** lacn2 with its state kept by the library: one estimate at a time on each thread.
 *  @fortran  slacon dlacon - -
 *  @inout  v  vector(n)  At the end, a vector A w such that est is |v| / |w|.
 *  @inout  x  vector(n)  To be overwritten as `kase` says.
 *  @inout  isgn  vector(n)  State, to be left alone.
 *  @inout  est  A lower bound on the norm.
 *  @inout  kase  0 to begin. On return, 1 asks for A x, 2 for A^T x, and 0 marks the end. */
static inline void lacon(Index n, Scalar *v, Scalar *x, Integers isgn, Real *est, Index *kase)
{
    static _Thread_local Index state[3];
    lacn2(n, v, x, isgn, est, kase, integers_of(state));
}

/** lacn2 with its state kept by the library: one estimate at a time on each thread.
 *  @fortran  - - clacon zlacon
 *  @inout  v  vector(n)  At the end, a vector A w such that est is |v| / |w|.
 *  @inout  x  vector(n)  To be overwritten as `kase` says.
 *  @inout  est  A lower bound on the norm.
 *  @inout  kase  0 to begin. On return, 1 asks for A x, 2 for A^H x, and 0 marks the end. */
static inline void lacon_complex(Index n, Scalar *v, Scalar *x, Real *est, Index *kase)
{
    lacon(n, v, x, integers_of(NULL), est, kase);
}

/** Finds factors that bring the largest element of each row and column of diag(r) A diag(c) to 1.
 *  Those of geequb are powers of two, so they cause no rounding and only come near that.
 *  @names  ?geequ with kind=ANY_FACTORS
 *  @names  ?geequb with kind=POWERS_OF_TWO
 *  @in     a  general(m, n, lda)  The matrix.
 *  @out    r  vector(m)  The rows' factors.
 *  @out    c  vector(n)  The columns' factors.
 *  @out    rowcnd  The smallest of r over the largest.
 *  @out    colcnd  The smallest of c over the largest.
 *  @out    amax  The size of A's largest element.
 *  @info   0, i if row i is zero, or m + j if column j is. */
static inline Index geequ(Call *call, Factors kind, Index m, Index n, const Scalar *a, Index lda,
                          Real *r, Real *c, Real *rowcnd, Real *colcnd, Real *amax)
{
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    Operand A = matrix_argument(call, a, m, n, lda);
    if (stops(call)) return 0;

    return find_scales(shaped_dense(WHOLE, A), kind, r, c, rowcnd, colcnd, amax);
}

/** Finds factors that bring the diagonal of diag(s) A diag(s) to 1, for a positive definite A.
 *  Those of poequb are powers of two, so they cause no rounding and only come near that.
 *  @names  ?poequ with kind=ANY_FACTORS
 *  @names  ?poequb with kind=POWERS_OF_TWO
 *  @in     a  general(n, n, lda)  The matrix. Only its diagonal matters.
 *  @out    s  vector(n)  The factors.
 *  @out    scond  The smallest of s over the largest.
 *  @out    amax  The largest diagonal element.
 *  @info   0, or the position of the first diagonal element that is not positive. */
static inline Index poequ(Call *call, Factors kind, Index n, const Scalar *a, Index lda, Real *s,
                          Real *scond, Real *amax)
{
    require(call, n, n >= 0);
    Operand A = matrix_argument(call, a, n, n, lda);
    if (stops(call)) return 0;

    Shaped whole = shaped_dense(WHOLE, A);
    return find_diagonal_scales(&whole, kind, s, scond, amax);
}

/** Applies the factors from geequ, where they are worth applying.
 *  @fortran  ?laqge
 *  @inout  a  general(m, n, lda)  The matrix; on return, scaled as `equed` says.
 *  @in     r  vector(m)  The rows' factors.
 *  @in     c  vector(n)  The columns' factors.
 *  @out    equed  What was scaled: N for nothing, R for rows, C for columns or B for both. */
static inline void laqge(Index m, Index n, Scalar *a, Index lda, const Real *r, const Real *c,
                         Real rowcnd, Real colcnd, Real amax, char *equed)
{
    Matrix A = column_major(a, m, n, lda);
    *equed = apply_scales(shaped_dense(WHOLE, A), r, c, rowcnd, colcnd, amax);
}

/** Applies the factors from poequ to a symmetric or Hermitian matrix, if they are worth applying.
 *  @fortran  ?laqsy with symmetry=SYMMETRIC
 *  @fortran  - - claqhe zlaqhe with symmetry=HERMITIAN
 *  @inout  a  triangle(uplo, n, lda)  The matrix; on return, scaled if `equed` says so.
 *  @in     s  vector(n)  The factors.
 *  @out    equed  Y or N. */
static inline void laqsy(Symmetry symmetry, char uplo, Index n, Scalar *a, Index lda, const Real *s,
                         Real scond, Real amax, char *equed)
{
    Shaped A = with_mirror_image(symmetry, shaped_half(uplo, column_major(a, n, n, lda), n));
    *equed = apply_symmetric_scales(A, s, scond, amax);
}
