#pragma once

#include "blas/blas.h"
#include "core/arguments.h"
#include "lapack/auxiliary/squares.h"
#include "lapack/generalized/sylvester.h"

static inline PencilEquation equation_argument(Call *call, char trans, Index ijob, Index last_job,
                                               Index m, Index n, const Scalar *a, Index lda,
                                               const Scalar *b, Index ldb, Scalar *c, Index ldc,
                                               const Scalar *d, Index ldd, const Scalar *e,
                                               Index lde, Scalar *f, Index ldf)
{
    require_option(call, trans, IS_COMPLEX ? "NC" : "NT");
    require(call, ijob, !is(trans, 'N') || (ijob >= 0 && ijob <= last_job));
    require(call, m, m > 0);
    require(call, n, n > 0);
    Operand A = matrix_argument(call, a, m, m, lda), B = matrix_argument(call, b, n, n, ldb);
    Matrix C = matrix_argument(call, c, m, n, ldc);
    Operand D = matrix_argument(call, d, m, m, ldd), E = matrix_argument(call, e, n, n, lde);
    return (PencilEquation){A, B, D, E, C, matrix_argument(call, f, m, n, ldf)};
}

/** Solves A R - L B = scale C and D R - L E = scale F, for generalized Schur forms (A, D) and (B, E).
 *  Unless trans is N, it solves A^H R + D^H L = scale C and R B^H + L E^H = -scale F instead. With
 *  trans N it can also (ijob 1 or 2), or only (3 or 4), bound the separation of the two pencils: by
 *  choosing signs (1 or 3) or null vectors (2 or 4).
 *  @names  ?tgsyl
 *  @work   work lwork iwork
 *  @in     a  general(m, m, lda)  A.
 *  @in     b  general(n, n, ldb)  B.
 *  @inout  c  general(m, n, ldc)  C; on return, R.
 *  @in     d  general(m, m, ldd)  D.
 *  @in     e  general(n, n, lde)  E.
 *  @inout  f  general(m, n, ldf)  F; on return, L.
 *  @out    scale  At most 1, chosen so that R and L do not overflow.
 *  @out    dif  An upper bound on the separation.
 *  @info   0, or positive if the pencils have equal or close eigenvalues and were perturbed. */
static inline Index tgsyl(Call *call, char trans, Index ijob, Index m, Index n, const Scalar *a,
                          Index lda, const Scalar *b, Index ldb, Scalar *c, Index ldc,
                          const Scalar *d, Index ldd, const Scalar *e, Index lde, Scalar *f,
                          Index ldf, Real *scale, Real *dif)
{
    PencilEquation equation = equation_argument(call, trans, ijob, 4, m, n, a, lda, b, ldb, c, ldc,
                                                d, ldd, e, lde, f, ldf);
    if (!is(trans, 'N')) ijob = 0;
    require_work(call, lwork, ijob == 1 || ijob == 2 ? 2 * m * n : 1);
    if (stops(call)) return 0;

    SylvesterOutcome outcome;
    if (ijob > 0) {
        OPEN_SCRATCH(scratch);
        PencilEquation probed = equation;
        if (ijob <= 2) probed.C = new_matrix(&scratch, m, n), probed.F = new_matrix(&scratch, m, n);
        *dif = pencil_separation(ijob % 2 ? BY_SIGNS : BY_NULL_VECTOR, &probed, &outcome);
    }
    if (ijob <= 2) outcome = solve_pencil_sylvester(!is(trans, 'N'), &equation);
    *scale = outcome.scale;
    return outcome.perturbed;
}

static inline void add_to_squares(Real norm, Real *rdsum, Real *rdscal)
{
    Squares squares = {0};
    add_scaled_squares(&squares, (ScaledSquares){*rdscal, *rdsum});
    add_real_square(&squares, norm);
    ScaledSquares total = combined(squares);
    *rdscal = total.scale, *rdsum = total.sum;
}

/** Solves the equations of tgsyl. With trans N and ijob 1 or 2, terms are added to C and F as by
 *  latdf, and the solution's squares are summed.
 *  @fortran  stgsy2 dtgsy2 - -
 *  @work     iwork before pq
 *  @fortran  - - ctgsy2 ztgsy2 with pq=NULL
 *  @in     a  general(m, m, lda)  A.
 *  @in     b  general(n, n, ldb)  B.
 *  @inout  c  general(m, n, ldc)  C; on return, R.
 *  @in     d  general(m, m, ldd)  D.
 *  @in     e  general(n, n, lde)  E.
 *  @inout  f  general(m, n, ldf)  F; on return, L.
 *  @out    scale  At most 1, chosen so that R and L do not overflow.
 *  @inout  rdsum  The sum of squares so far, over the square of rdscal.
 *  @inout  rdscal  Its scale.
 *  @out    pq  The number of small systems solved.
 *  @info   0, or positive if the pencils have equal or close eigenvalues and were perturbed. */
static inline Index tgsy2(Call *call, char trans, Index ijob, Index m, Index n, const Scalar *a,
                          Index lda, const Scalar *b, Index ldb, Scalar *c, Index ldc,
                          const Scalar *d, Index ldd, const Scalar *e, Index lde, Scalar *f,
                          Index ldf, Real *scale, Real *rdsum, Real *rdscal, Index *pq)
{
    PencilEquation equation = equation_argument(call, trans, ijob, 2, m, n, a, lda, b, ldb, c, ldc,
                                                d, ldd, e, lde, f, ldf);
    if (stops(call)) return 0;

    SylvesterOutcome outcome;
    if (is(trans, 'N') && ijob > 0) {
        outcome = probe_pencil_sylvester(ijob == 1 ? BY_SIGNS : BY_NULL_VECTOR, &equation);
        add_to_squares(solution_norm(&equation) / outcome.scale, rdsum, rdscal);
    } else {
        outcome = solve_pencil_sylvester(!is(trans, 'N'), &equation);
    }
    *scale = outcome.scale;
    if (pq) *pq = outcome.systems;
    return outcome.perturbed;
}

/** Solves Z x = rhs + b, with b chosen to make x long: a unit vector near Z's left null vector if ijob
 *  is 2, and otherwise one whose elements are 1 or -1.
 *  @fortran  ?latdf
 *  @in     z  general(n, n, ldz)  The factors of Z, from getc2.
 *  @inout  rhs  vector(n)  On return, x.
 *  @inout  rdsum  A sum of squares over the square of rdscal, to which those of x are added.
 *  @inout  rdscal  Its scale.
 *  @in     ipiv  vector(n)  The rows exchanged.
 *  @in     jpiv  vector(n)  The columns exchanged. */
static inline void latdf(Call *call, Index ijob, Index n, const Scalar *z, Index ldz, Scalar *rhs,
                         Real *rdsum, Real *rdscal, Integers ipiv, Integers jpiv)
{
    if (n <= 0) return;
    CompleteFactors factors = {matrix_in_layout(call, z, n, n, ldz), ipiv, jpiv};
    solve_for_growth(ijob == 2 ? BY_NULL_VECTOR : BY_SIGNS, &factors, 1, vector(rhs, n));
    add_to_squares(norm2(vector(rhs, n)), rdsum, rdscal);
}
