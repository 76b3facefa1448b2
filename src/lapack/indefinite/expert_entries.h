/* Condition numbers, refinement, scaling and the expert driver. */
#pragma once

#include "lapack/indefinite/arguments.h"
#include "lapack/indefinite/system.h"

/** Estimates the reciprocal condition number, in the 1-norm, of a symmetric or Hermitian matrix.
 *  @names    ?sycon with symmetry=SYMMETRIC scheme=BUNCH_KAUFMAN
 *  @names    - - checon zhecon with symmetry=HERMITIAN scheme=BUNCH_KAUFMAN
 *  @fortran  ?sycon_rook with symmetry=SYMMETRIC scheme=ROOK
 *  @fortran  - - checon_rook zhecon_rook with symmetry=HERMITIAN scheme=ROOK
 *  @work   work real.iwork
 *  @in     a      triangle(uplo, n, lda)  The factors, from sytrf or sytrf_rook.
 *  @in     ipiv   vector(n)  Their interchanges.
 *  @in     anorm  scalar()  The 1-norm of the matrix.
 *  @out    rcond  The estimate.
 *  @info   0. */
static inline Index sycon(Call *call, Symmetry symmetry, Scheme scheme, char uplo, Index n,
                          const Scalar *a, Index lda, Integers ipiv, Real anorm, Real *rcond)
{
    Ldl F = ldl_argument(call, symmetry, scheme, uplo, n, 0, a, lda, NULL, ipiv);
    require(call, anorm, !(anorm < 0));
    if (!stops(call)) *rcond = ldl_reciprocal_condition(&F, anorm);
    return 0;
}

/** The same as sycon, given the factors from sytrf_rk.
 *  @names    ?sycon_3 with symmetry=SYMMETRIC
 *  @names    - - checon_3 zhecon_3 with symmetry=HERMITIAN
 *  @work   work real.iwork
 *  @in     a      triangle(uplo, n, lda)  The factors.
 *  @in     e      vector(n)  D's other diagonal.
 *  @in     ipiv   vector(n)  The interchanges.
 *  @in     anorm  scalar()  The 1-norm of the matrix.
 *  @out    rcond  The estimate.
 *  @info   0. */
static inline Index sycon_3(Call *call, Symmetry symmetry, char uplo, Index n, const Scalar *a,
                            Index lda, const Scalar *e, Integers ipiv, Real anorm, Real *rcond)
{
    Ldl F = ldl_argument(call, symmetry, ROOK_SEPARATE, uplo, n, 0, a, lda, e, ipiv);
    require(call, anorm, !(anorm < 0));
    if (!stops(call)) *rcond = ldl_reciprocal_condition(&F, anorm);
    return 0;
}

/** Improves the solutions of a symmetric or Hermitian system, and bounds their errors.
 *  @names    ?syrfs with symmetry=SYMMETRIC
 *  @names    - - cherfs zherfs with symmetry=HERMITIAN
 *  @work   work real.iwork complex.rwork
 *  @in     a     triangle(uplo, n, lda)  The matrix.
 *  @in     af    triangle(uplo, n, ldaf)  Its factors, from sytrf.
 *  @in     ipiv  vector(n)  Their interchanges.
 *  @in     b     general(n, nrhs, ldb)  The right-hand sides.
 *  @inout  x     general(n, nrhs, ldx)  The solutions.
 *  @out    ferr  vector(nrhs)  A bound on each one's relative error.
 *  @out    berr  vector(nrhs)  Each one's componentwise backward error.
 *  @info   0. */
static inline Index syrfs(Call *call, Symmetry symmetry, char uplo, Index n, Index nrhs,
                          const Scalar *a, Index lda, const Scalar *af, Index ldaf, Integers ipiv,
                          const Scalar *b, Index ldb, Scalar *x, Index ldx, Real *ferr, Real *berr)
{
    require_orders(call, uplo, n, nrhs);
    Operand A = matrix_argument(call, a, n, n, lda);
    Ldl F =
        ldl_of(symmetry, BUNCH_KAUFMAN, uplo, matrix_argument(call, af, n, n, ldaf), NULL, ipiv);
    Operand B = matrix_argument(call, b, n, nrhs, ldb);
    Matrix X = matrix_argument(call, x, n, nrhs, ldx);
    if (stops(call)) return 0;

    System system = indefinite_system(shaped_half(uplo, A, n), &F);
    refine(&system, 'N', B, X, ferr, berr);
    return 0;
}

/** Solves a symmetric or Hermitian system, with refinement, a condition estimate and error bounds.
 *  @names    ?sysvx with symmetry=SYMMETRIC
 *  @names    - - chesvx zhesvx with symmetry=HERMITIAN
 *  @work   work lwork real.iwork complex.rwork
 *  @in     a      triangle(uplo, n, lda)  The matrix.
 *  @in     af     triangle(uplo, n, ldaf) if (is(fact, 'F'))  Its factors, from sytrf.
 *  @out    af     triangle(uplo, n, ldaf) if (is(fact, 'N'))  Its factors.
 *  @in     ipiv   vector(n) if (is(fact, 'F'))  Their interchanges.
 *  @out    ipiv   vector(n) if (is(fact, 'N'))  Their interchanges.
 *  @in     b      general(n, nrhs, ldb)  The right-hand sides.
 *  @out    x      general(n, nrhs, ldx)  The solutions.
 *  @out    rcond  An estimate of the reciprocal condition number.
 *  @out    ferr   vector(nrhs)  A bound on each solution's relative error.
 *  @out    berr   vector(nrhs)  Each solution's componentwise backward error.
 *  @info   0; the row of a pivot that is zero; or n + 1 if A is singular to working precision. */
static inline Index sysvx(Call *call, Symmetry symmetry, char fact, char uplo, Index n, Index nrhs,
                          const Scalar *a, Index lda, Scalar *af, Index ldaf, Integers ipiv,
                          const Scalar *b, Index ldb, Scalar *x, Index ldx, Real *rcond, Real *ferr,
                          Real *berr)
{
    require_option(call, fact, "NF");
    require_orders(call, uplo, n, nrhs);
    Operand A = matrix_argument(call, a, n, n, lda);
    Ldl F =
        ldl_of(symmetry, BUNCH_KAUFMAN, uplo, matrix_argument(call, af, n, n, ldaf), NULL, ipiv);
    Operand B = matrix_argument(call, b, n, nrhs, ldb);
    Matrix X = matrix_argument(call, x, n, nrhs, ldx);
    require_work(call, lwork, max(1, (IS_COMPLEX ? 2 : 3) * n));
    if (stops(call)) return 0;

    System system = indefinite_system(shaped_half(uplo, A, n), &F);
    return expert_solve(&system, fact, 'N', B, (Answer){X, rcond, ferr, berr});
}

/** Powers of two with which diag(s) A diag(s) has rows of like size, for a symmetric or Hermitian A.
 *  @names  ?syequb
 *  @names  - - cheequb zheequb
 *  @work   work
 *  @in     a      triangle(uplo, n, lda)  The matrix.
 *  @out    s      vector(n)  The factors.
 *  @out    scond  The smallest of them over the largest.
 *  @out    amax   The size of A's largest element.
 *  @info   0, or the first row that is zero or not finite. */
static inline Index syequb(Call *call, char uplo, Index n, const Scalar *a, Index lda, Real *s,
                           Real *scond, Real *amax)
{
    require_orders(call, uplo, n, 0);
    Operand A = matrix_argument(call, a, n, n, lda);
    return stops(call) ? 0 : binormalize(transposed_if(is(uplo, 'U'), A), s, scond, amax);
}
