/* Factoring, solving and inverting with D kept in A. */
#pragma once

#include "lapack/indefinite/arguments.h"

/** Factors a symmetric or Hermitian matrix as L D L' or U D U', with blocks of order 1 and 2 in D,
 *  by Bunch-Kaufman or rook pivoting.
 *  @names    ?sytrf with symmetry=SYMMETRIC scheme=BUNCH_KAUFMAN
 *  @names    - - chetrf zhetrf with symmetry=HERMITIAN scheme=BUNCH_KAUFMAN
 *  @names    ?sytrf_rook with symmetry=SYMMETRIC scheme=ROOK
 *  @names    - - chetrf_rook zhetrf_rook with symmetry=HERMITIAN scheme=ROOK
 *  @work   work lwork
 *  @fortran  ?sytf2 with symmetry=SYMMETRIC scheme=BUNCH_KAUFMAN
 *  @fortran  - - chetf2 zhetf2 with symmetry=HERMITIAN scheme=BUNCH_KAUFMAN
 *  @fortran  ?sytf2_rook with symmetry=SYMMETRIC scheme=ROOK
 *  @fortran  - - chetf2_rook zhetf2_rook with symmetry=HERMITIAN scheme=ROOK
 *  @flops  n * n * n / 3
 *  @inout  a     triangle(uplo, n, lda)  The matrix; on return, D and the multipliers.
 *  @out    ipiv  vector(n)  The interchanges, negative for both rows of a block of order 2.
 *  @info   0, or the row of a pivot that is zero; the factorization is still complete. */
static inline Index sytrf(Call *call, Symmetry symmetry, Scheme scheme, char uplo, Index n,
                          Scalar *a, Index lda, Integers ipiv)
{
    Ldl F = ldl_argument(call, symmetry, scheme, uplo, n, 0, a, lda, NULL, ipiv);
    require_work(call, lwork, call->is_query ? n : 1); /* SciPy refuses a shorter answer */
    return stops(call) ? 0 : ldl(&F);
}

/** Factors the first (L) or last (U) columns of a symmetric or Hermitian matrix, as sytrf would, and
 *  leaves their Schur complement in the rest.
 *  @fortran  ?lasyf with symmetry=SYMMETRIC scheme=BUNCH_KAUFMAN
 *  @fortran  - - clahef zlahef with symmetry=HERMITIAN scheme=BUNCH_KAUFMAN
 *  @fortran  ?lasyf_rook with symmetry=SYMMETRIC scheme=ROOK
 *  @fortran  - - clahef_rook zlahef_rook with symmetry=HERMITIAN scheme=ROOK
 *  @work   w:Scalar ldw
 *  @out    kb    The number of columns factored: nb - 1 or nb, or n if n <= nb.
 *  @inout  a     triangle(uplo, n, lda)  The matrix; on return, its partial factorization.
 *  @out    ipiv  vector(n)  The interchanges, for the columns factored.
 *  @info   0, or the row of a pivot that is zero. */
static inline Index lasyf(Symmetry symmetry, Scheme scheme, char uplo, Index n, Index nb, Index *kb,
                          Scalar *a, Index lda, Integers ipiv)
{
    Ldl F = ldl_of(symmetry, scheme, uplo, column_major(a, n, n, lda), NULL, ipiv);
    return ldl_partial(&F, nb < n ? nb - 1 : n, kb);
}

/** Solves A X = B, given the factors of a symmetric or Hermitian A.
 *  @names    ?sytrs2 with symmetry=SYMMETRIC scheme=BUNCH_KAUFMAN
 *  @names    - - chetrs2 zhetrs2 with symmetry=HERMITIAN scheme=BUNCH_KAUFMAN
 *  @work   work
 *  @names    ?sytrs with symmetry=SYMMETRIC scheme=BUNCH_KAUFMAN
 *  @names    - - chetrs zhetrs with symmetry=HERMITIAN scheme=BUNCH_KAUFMAN
 *  @names    ?sytrs_rook with symmetry=SYMMETRIC scheme=ROOK
 *  @names    - - chetrs_rook zhetrs_rook with symmetry=HERMITIAN scheme=ROOK
 *  @flops  2 * n * n * nrhs
 *  @in     a     triangle(uplo, n, lda)  The factors, from sytrf or sytrf_rook.
 *  @in     ipiv  vector(n)  Their interchanges.
 *  @inout  b     general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0. */
static inline Index sytrs(Call *call, Symmetry symmetry, Scheme scheme, char uplo, Index n,
                          Index nrhs, const Scalar *a, Index lda, Integers ipiv, Scalar *b,
                          Index ldb)
{
    Ldl F = ldl_argument(call, symmetry, scheme, uplo, n, nrhs, a, lda, NULL, ipiv);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    if (!stops(call)) ldl_solve(&F, B);
    return 0;
}

/** Solves A X = B for a symmetric or Hermitian A.
 *  @names    ?sysv with symmetry=SYMMETRIC scheme=BUNCH_KAUFMAN
 *  @names    - - chesv zhesv with symmetry=HERMITIAN scheme=BUNCH_KAUFMAN
 *  @names    ?sysv_rook with symmetry=SYMMETRIC scheme=ROOK
 *  @fortran  - - chesv_rook zhesv_rook with symmetry=HERMITIAN scheme=ROOK
 *  @work   work lwork
 *  @flops  n * n * (n / 3 + 2 * nrhs)
 *  @inout  a     triangle(uplo, n, lda)  The matrix; on return, its factors.
 *  @out    ipiv  vector(n)  Their interchanges.
 *  @inout  b     general(n, nrhs, ldb)  The right-hand sides; on return, the solutions.
 *  @info   0, or the row of a pivot that is zero; B is then unchanged. */
static inline Index sysv(Call *call, Symmetry symmetry, Scheme scheme, char uplo, Index n,
                         Index nrhs, Scalar *a, Index lda, Integers ipiv, Scalar *b, Index ldb)
{
    Ldl F = ldl_argument(call, symmetry, scheme, uplo, n, nrhs, a, lda, NULL, ipiv);
    Matrix B = matrix_argument(call, b, n, nrhs, ldb);
    require_work(call, lwork, 1);
    if (stops(call)) return 0;

    Index singular = ldl(&F);
    if (!singular) ldl_solve(&F, B);
    return singular;
}

/** The inverse of a symmetric or Hermitian matrix, from its factors.
 *  @names    ?sytri2 with symmetry=SYMMETRIC scheme=BUNCH_KAUFMAN
 *  @names    - - chetri2 zhetri2 with symmetry=HERMITIAN scheme=BUNCH_KAUFMAN
 *  @work   work lwork
 *  @names    ?sytri with symmetry=SYMMETRIC scheme=BUNCH_KAUFMAN
 *  @names    - - chetri zhetri with symmetry=HERMITIAN scheme=BUNCH_KAUFMAN
 *  @fortran  ?sytri_rook with symmetry=SYMMETRIC scheme=ROOK
 *  @fortran  - - chetri_rook zhetri_rook with symmetry=HERMITIAN scheme=ROOK
 *  @work   work
 *  @inout  a     triangle(uplo, n, lda)  The factors; on return, that triangle of the inverse.
 *  @in     ipiv  vector(n)  Their interchanges.
 *  @info   0, or the row of a pivot that is zero; A is then unchanged. */
static inline Index sytri(Call *call, Symmetry symmetry, Scheme scheme, char uplo, Index n,
                          Scalar *a, Index lda, Integers ipiv)
{
    Ldl F = ldl_argument(call, symmetry, scheme, uplo, n, 0, a, lda, NULL, ipiv);
    require_work(call, lwork, n);
    return stops(call) ? 0 : ldl_invert(&F);
}

/** The same as sytri. The block size nb has no effect.
 *  @names    ?sytri2x with symmetry=SYMMETRIC
 *  @names    - - chetri2x zhetri2x with symmetry=HERMITIAN
 *  @work   work before nb
 *  @inout  a     triangle(uplo, n, lda)  The factors; on return, that triangle of the inverse.
 *  @in     ipiv  vector(n)  Their interchanges.
 *  @info   0, or the row of a pivot that is zero; A is then unchanged. */
static inline Index sytri2x(Call *call, Symmetry symmetry, char uplo, Index n, Scalar *a, Index lda,
                            Integers ipiv, Index nb)
{
    (void)nb;
    return sytri(call, symmetry, BUNCH_KAUFMAN, uplo, n, a, lda, ipiv);
}

/** Interchanges rows i1 and i2, and columns i1 and i2, of a symmetric or Hermitian matrix.
 *  @names    ?syswapr with symmetry=SYMMETRIC
 *  @names    - - cheswapr zheswapr with symmetry=HERMITIAN
 *  @unfailing
 *  @inout  a  triangle(uplo, n, lda)  The matrix. */
static inline void syswapr(Call *call, Symmetry symmetry, char uplo, Index n, Scalar *a, Index lda,
                           Index i1, Index i2)
{
    Matrix A = lenient_matrix(call, a, n, n, lda);
    if (stops(call)) return;

    swap_symmetric(symmetry, transposed_if(is(uplo, 'U'), A), i1 - 1, i2 - 1);
}
