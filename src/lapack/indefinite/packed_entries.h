/* Symmetric and Hermitian systems in packed storage. */
#pragma once

#include "core/packed.h"
#include "lapack/indefinite/arguments.h"
#include "lapack/indefinite/system.h"

/** Factors a packed symmetric or Hermitian matrix, as sytrf does.
 *  @names    ?sptrf with symmetry=SYMMETRIC
 *  @names    - - chptrf zhptrf with symmetry=HERMITIAN
 *  @inout  ap    packed(uplo, n)  The matrix; on return, D and the multipliers.
 *  @out    ipiv  vector(n)  The interchanges, negative for both rows of a block of order 2.
 *  @info   0, or the row of a pivot that is zero; the factorization is still complete. */
static inline Index sptrf(Call *call, Symmetry symmetry, char uplo, Index n, Scalar *ap,
                          Integers ipiv)
{
    require_orders(call, uplo, n, 0);
    Ldl F = packed_ldl(symmetry, packed_argument(call, uplo, ap, n), ipiv);
    return stops(call) ? 0 : ldl(&F);
}

/** Solves A X = B, given the factors of a packed symmetric or Hermitian A.
 *  @names    ?sptrs with symmetry=SYMMETRIC
 *  @names    - - chptrs zhptrs with symmetry=HERMITIAN
 *  @in     ap    packed(uplo, n)  The factors, from sptrf.
 *  @in     ipiv  vector(n)  Their interchanges.
 *  @inout  b     general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0. */
static inline Index sptrs(Call *call, Symmetry symmetry, char uplo, Index n, Index nrhs,
                          const Scalar *ap, Integers ipiv, Scalar *b, Index ldb)
{
    require_orders(call, uplo, n, nrhs);
    Ldl F = packed_ldl(symmetry, packed_argument(call, uplo, ap, n), ipiv);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    if (!stops(call)) ldl_solve(&F, B);
    return 0;
}

/** Solves A X = B for a packed symmetric or Hermitian A.
 *  @names    ?spsv with symmetry=SYMMETRIC
 *  @names    - - chpsv zhpsv with symmetry=HERMITIAN
 *  @inout  ap    packed(uplo, n)  The matrix; on return, its factors.
 *  @out    ipiv  vector(n)  Their interchanges.
 *  @inout  b     general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0, or the row of a pivot that is zero; B is then unchanged. */
static inline Index spsv(Call *call, Symmetry symmetry, char uplo, Index n, Index nrhs, Scalar *ap,
                         Integers ipiv, Scalar *b, Index ldb)
{
    require_orders(call, uplo, n, nrhs);
    Ldl F = packed_ldl(symmetry, packed_argument(call, uplo, ap, n), ipiv);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    if (stops(call)) return 0;

    Index singular = ldl(&F);
    if (!singular) ldl_solve(&F, B);
    return singular;
}

/** The inverse of a packed symmetric or Hermitian matrix, from its factors.
 *  @names    ?sptri with symmetry=SYMMETRIC
 *  @names    - - chptri zhptri with symmetry=HERMITIAN
 *  @work   work
 *  @inout  ap    packed(uplo, n)  The factors, from sptrf; on return, the inverse.
 *  @in     ipiv  vector(n)  Their interchanges.
 *  @info   0, or the row of a pivot that is zero; A is then unchanged. */
static inline Index sptri(Call *call, Symmetry symmetry, char uplo, Index n, Scalar *ap,
                          Integers ipiv)
{
    require_orders(call, uplo, n, 0);
    Ldl F = packed_ldl(symmetry, packed_argument(call, uplo, ap, n), ipiv);
    return stops(call) ? 0 : ldl_invert(&F);
}

/** Estimates the reciprocal condition number, in the 1-norm, of a packed symmetric or Hermitian
 *  matrix.
 *  @names    ?spcon with symmetry=SYMMETRIC
 *  @names    - - chpcon zhpcon with symmetry=HERMITIAN
 *  @work   work real.iwork
 *  @in     ap     packed(uplo, n)  The factors, from sptrf.
 *  @in     ipiv   vector(n)  Their interchanges.
 *  @in     anorm  scalar()  The 1-norm of the matrix.
 *  @out    rcond  The estimate.
 *  @info   0. */
static inline Index spcon(Call *call, Symmetry symmetry, char uplo, Index n, const Scalar *ap,
                          Integers ipiv, Real anorm, Real *rcond)
{
    require_orders(call, uplo, n, 0);
    require(call, anorm, !(anorm < 0));
    Ldl F = packed_ldl(symmetry, packed_argument(call, uplo, ap, n), ipiv);
    if (!stops(call)) *rcond = ldl_reciprocal_condition(&F, anorm);
    return 0;
}

/** Improves the solutions of a packed symmetric or Hermitian system, and bounds their errors.
 *  @names    ?sprfs with symmetry=SYMMETRIC
 *  @names    - - chprfs zhprfs with symmetry=HERMITIAN
 *  @work   work real.iwork complex.rwork
 *  @in     ap    packed(uplo, n)  The matrix.
 *  @in     afp   packed(uplo, n)  Its factors, from sptrf.
 *  @in     ipiv  vector(n)  Their interchanges.
 *  @in     b     general(n, nrhs, ldb)  The right-hand sides.
 *  @inout  x     general(n, nrhs, ldx)  The solutions.
 *  @out    ferr  vector(nrhs)  A bound on each one's relative error.
 *  @out    berr  vector(nrhs)  Each one's componentwise backward error.
 *  @info   0. */
static inline Index sprfs(Call *call, Symmetry symmetry, char uplo, Index n, Index nrhs,
                          const Scalar *ap, const Scalar *afp, Integers ipiv, const Scalar *b,
                          Index ldb, Scalar *x, Index ldx, Real *ferr, Real *berr)
{
    require_orders(call, uplo, n, nrhs);
    Operand B = matrix_argument(call, b, n, nrhs, ldb);
    Matrix X = matrix_argument(call, x, n, nrhs, ldx);
    if (stops(call)) return 0;

    Ldl F = packed_ldl(symmetry, packed_argument(call, uplo, afp, n), ipiv);
    System system = indefinite_system(packed_argument(call, uplo, ap, n), &F);
    refine(&system, 'N', B, X, ferr, berr);
    return 0;
}

/** Solves a packed symmetric or Hermitian system, with refinement, a condition estimate and error
 *  bounds.
 *  @names    ?spsvx with symmetry=SYMMETRIC
 *  @names    - - chpsvx zhpsvx with symmetry=HERMITIAN
 *  @work   work real.iwork complex.rwork
 *  @in     ap     packed(uplo, n)  The matrix.
 *  @in     afp    packed(uplo, n) if (is(fact, 'F'))  Its factors, from sptrf.
 *  @out    afp    packed(uplo, n) if (is(fact, 'N'))  Its factors.
 *  @in     ipiv   vector(n) if (is(fact, 'F'))  Their interchanges.
 *  @out    ipiv   vector(n) if (is(fact, 'N'))  Their interchanges.
 *  @in     b      general(n, nrhs, ldb)  The right-hand sides.
 *  @out    x      general(n, nrhs, ldx)  The solutions.
 *  @out    rcond  An estimate of the reciprocal condition number.
 *  @out    ferr   vector(nrhs)  A bound on each solution's relative error.
 *  @out    berr   vector(nrhs)  Each solution's componentwise backward error.
 *  @info   0; the row of a pivot that is zero; or n + 1 if A is singular to working precision. */
static inline Index spsvx(Call *call, Symmetry symmetry, char fact, char uplo, Index n, Index nrhs,
                          const Scalar *ap, Scalar *afp, Integers ipiv, const Scalar *b, Index ldb,
                          Scalar *x, Index ldx, Real *rcond, Real *ferr, Real *berr)
{
    require_option(call, fact, "NF");
    require_orders(call, uplo, n, nrhs);
    Operand B = matrix_argument(call, b, n, nrhs, ldb);
    Matrix X = matrix_argument(call, x, n, nrhs, ldx);
    if (stops(call)) return 0;

    Ldl F = packed_ldl(symmetry, packed_argument(call, uplo, afp, n), ipiv);
    System system = indefinite_system(packed_argument(call, uplo, ap, n), &F);
    return expert_solve(&system, fact, 'N', B, (Answer){X, rcond, ferr, berr});
}
