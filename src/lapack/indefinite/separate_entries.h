/* The storage in which L is a plain triangle and D's subdiagonal has an array of its own. */
#pragma once

#include "lapack/indefinite/arguments.h"

/** Factors a symmetric or Hermitian matrix as P L D L' P^T or P U D U' P^T, by rook pivoting.
 *  @names    ?sytrf_rk with symmetry=SYMMETRIC
 *  @names    - - chetrf_rk zhetrf_rk with symmetry=HERMITIAN
 *  @work   work lwork
 *  @fortran  ?sytf2_rk with symmetry=SYMMETRIC
 *  @fortran  - - chetf2_rk zhetf2_rk with symmetry=HERMITIAN
 *  @inout  a     triangle(uplo, n, lda)  The matrix; on return, D's diagonal and the unit triangle.
 *  @out    e     vector(n)  D's subdiagonal followed by 0 (L), or 0 and its superdiagonal (U).
 *  @out    ipiv  vector(n)  The interchanges, negative for both rows of a block of order 2.
 *  @info   0, or the row of a pivot that is zero; the factorization is still complete. */
static inline Index sytrf_rk(Call *call, Symmetry symmetry, char uplo, Index n, Scalar *a,
                             Index lda, Scalar *e, Integers ipiv)
{
    Ldl F = ldl_argument(call, symmetry, ROOK_SEPARATE, uplo, n, 0, a, lda, e, ipiv);
    require_work(call, lwork, 1);
    return stops(call) ? 0 : ldl(&F);
}

/** Factors the first (L) or last (U) columns of a symmetric or Hermitian matrix, as sytrf_rk would,
 *  and leaves their Schur complement in the rest.
 *  @fortran  ?lasyf_rk with symmetry=SYMMETRIC
 *  @fortran  - - clahef_rk zlahef_rk with symmetry=HERMITIAN
 *  @work   w:Scalar ldw
 *  @out    kb    The number of columns factored: nb - 1 or nb, or n if n <= nb.
 *  @inout  a     triangle(uplo, n, lda)  The matrix; on return, its partial factorization.
 *  @out    e     vector(n)  D's other diagonal, for the columns factored.
 *  @out    ipiv  vector(n)  The interchanges, for the columns factored.
 *  @info   0, or the row of a pivot that is zero. */
static inline Index lasyf_rk(Symmetry symmetry, char uplo, Index n, Index nb, Index *kb, Scalar *a,
                             Index lda, Scalar *e, Integers ipiv)
{
    Ldl F = ldl_of(symmetry, ROOK_SEPARATE, uplo, column_major(a, n, n, lda), e, ipiv);
    if (n > 0) element(F.e, n - 1) = 0;
    return ldl_partial(&F, nb < n ? nb - 1 : n, kb);
}

/** Solves A X = B, given the factors from sytrf_rk.
 *  @names    ?sytrs_3 with symmetry=SYMMETRIC
 *  @names    - - chetrs_3 zhetrs_3 with symmetry=HERMITIAN
 *  @in     a     triangle(uplo, n, lda)  The factors.
 *  @in     e     vector(n)  D's other diagonal.
 *  @in     ipiv  vector(n)  The interchanges.
 *  @inout  b     general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0. */
static inline Index sytrs_3(Call *call, Symmetry symmetry, char uplo, Index n, Index nrhs,
                            const Scalar *a, Index lda, const Scalar *e, Integers ipiv, Scalar *b,
                            Index ldb)
{
    Ldl F = ldl_argument(call, symmetry, ROOK_SEPARATE, uplo, n, nrhs, a, lda, e, ipiv);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    if (!stops(call)) ldl_solve(&F, B);
    return 0;
}

/** Solves A X = B for a symmetric or Hermitian A, through sytrf_rk.
 *  @names    ?sysv_rk with symmetry=SYMMETRIC
 *  @names    - - chesv_rk zhesv_rk with symmetry=HERMITIAN
 *  @work   work lwork
 *  @inout  a     triangle(uplo, n, lda)  The matrix; on return, its factors.
 *  @out    e     vector(n)  D's other diagonal.
 *  @out    ipiv  vector(n)  The interchanges.
 *  @inout  b     general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0, or the row of a pivot that is zero; B is then unchanged. */
static inline Index sysv_rk(Call *call, Symmetry symmetry, char uplo, Index n, Index nrhs,
                            Scalar *a, Index lda, Scalar *e, Integers ipiv, Scalar *b, Index ldb)
{
    Ldl F = ldl_argument(call, symmetry, ROOK_SEPARATE, uplo, n, nrhs, a, lda, e, ipiv);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    require_work(call, lwork, 1);
    if (stops(call)) return 0;

    Index singular = ldl(&F);
    if (!singular) ldl_solve(&F, B);
    return singular;
}

/** The inverse of a symmetric or Hermitian matrix, given the factors from sytrf_rk.
 *  @names    ?sytri_3 with symmetry=SYMMETRIC
 *  @names    - - chetri_3 zhetri_3 with symmetry=HERMITIAN
 *  @work   work lwork
 *  @inout  a     triangle(uplo, n, lda)  The factors; on return, that triangle of the inverse.
 *  @in     e     vector(n)  D's other diagonal.
 *  @in     ipiv  vector(n)  The interchanges.
 *  @info   0, or the row of a pivot that is zero; A is then unchanged. */
static inline Index sytri_3(Call *call, Symmetry symmetry, char uplo, Index n, Scalar *a, Index lda,
                            const Scalar *e, Integers ipiv)
{
    Ldl F = ldl_argument(call, symmetry, ROOK_SEPARATE, uplo, n, 0, a, lda, e, ipiv);
    require_work(call, lwork, 4 * (n + 2));
    return stops(call) ? 0 : ldl_invert(&F);
}

/** The same as sytri_3. The block size nb has no effect.
 *  @fortran  ?sytri_3x with symmetry=SYMMETRIC
 *  @fortran  - - chetri_3x zhetri_3x with symmetry=HERMITIAN
 *  @work   work before nb
 *  @inout  a     triangle(uplo, n, lda)  The factors; on return, that triangle of the inverse.
 *  @in     e     vector(n)  D's other diagonal.
 *  @in     ipiv  vector(n)  The interchanges.
 *  @info   0, or the row of a pivot that is zero; A is then unchanged. */
static inline Index sytri_3x(Call *call, Symmetry symmetry, char uplo, Index n, Scalar *a,
                             Index lda, const Scalar *e, Integers ipiv, Index nb)
{
    (void)nb;
    return sytri_3(call, symmetry, uplo, n, a, lda, e, ipiv);
}

static inline Ldl conversion_argument(Call *call, Scheme scheme, char uplo, char way, Index n,
                                      Scalar *a, Index lda, Scalar *e, Integers ipiv)
{
    require_option(call, uplo, "UL");
    require_option(call, way, "CR");
    return ldl_argument(call, SYMMETRIC, scheme, uplo, n, 0, a, lda, e, ipiv);
}

static inline void convert_factors(char way, const Ldl *F)
{
    if (is(way, 'C')) separate_factors(F, F->A.rows);
    else merge_factors(F);
}

/** Converts (way C) the factors from sytrf to a plain unit triangle and D's two diagonals, or
 *  reverts (R) them.
 *  @names  ?syconv
 *  @inout  a     triangle(uplo, n, lda)  The factors.
 *  @in     ipiv  vector(n)  The interchanges, from sytrf.
 *  @out    e     vector(n) if (is(way, 'C'))  D's other diagonal, placed as sytrf_rk places it.
 *  @in     e     vector(n) if (is(way, 'R')) unchecked  The same.
 *  @info   0. */
static inline Index syconv(Call *call, char uplo, char way, Index n, Scalar *a, Index lda,
                           Integers ipiv, Scalar *e)
{
    Ldl F = conversion_argument(call, BUNCH_KAUFMAN, uplo, way, n, a, lda, e, ipiv);
    if (!stops(call)) convert_factors(way, &F);
    return 0;
}

/** Converts (way C) the factors from sytrf_rook to the storage of sytrf_rk, or reverts (R) them.
 *  @fortran  ?syconvf_rook
 *  @inout  a     triangle(uplo, n, lda)  The factors.
 *  @out    e     vector(n) if (is(way, 'C'))  D's other diagonal.
 *  @in     e     vector(n) if (is(way, 'R'))  The same.
 *  @in     ipiv  vector(n)  The interchanges, which are alike in both.
 *  @info   0. */
static inline Index syconvf_rook(Call *call, char uplo, char way, Index n, Scalar *a, Index lda,
                                 Scalar *e, Integers ipiv)
{
    Ldl F = conversion_argument(call, ROOK, uplo, way, n, a, lda, e, ipiv);
    if (!stops(call)) convert_factors(way, &F);
    return 0;
}

/** Converts (way C) the factors and interchanges from sytrf to the storage of sytrf_rk, or reverts
 *  (R) them.
 *  @fortran  ?syconvf
 *  @inout  a     triangle(uplo, n, lda)  The factors.
 *  @out    e     vector(n) if (is(way, 'C'))  D's other diagonal.
 *  @in     e     vector(n) if (is(way, 'R'))  The same.
 *  @inout  ipiv  vector(n)  The interchanges.
 *  @info   0. */
static inline Index syconvf(Call *call, char uplo, char way, Index n, Scalar *a, Index lda,
                            Scalar *e, Integers ipiv)
{
    Ldl F = conversion_argument(call, ROOK, uplo, way, n, a, lda, e, ipiv);
    if (stops(call)) return 0;

    /* A pair's first row stays where it is: sytrf repeats the second's pivot in its place. */
    for (Index end = n, k; end > 0; end = k) {
        k = step_before(&F, end);
        if (k + 2 != end) continue;
        Index partner = callers_row(&F, -integer_at(ipiv, callers_row(&F, k + 1)) - 1);
        set_pivot(&F, k, is(way, 'C') ? k : partner, true);
    }
    if (is(way, 'R')) F.scheme = BUNCH_KAUFMAN;
    convert_factors(way, &F);
    return 0;
}
