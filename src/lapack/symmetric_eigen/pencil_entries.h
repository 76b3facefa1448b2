#pragma once

#include "core/settings.h"
#include "lapack/symmetric_eigen/arguments.h"
#include "lapack/symmetric_eigen/definite_pencil.h"
#include "lapack/symmetric_eigen/eigen.h"

/** Reduces a definite pencil to a Hermitian matrix. With B = L L^H or U^H U, where U = L^H, that is
 *  L^-1 A L^-H if itype is 1, and L^H A L if it is 2 or 3.
 *  @names  ssygst dsygst chegst zhegst
 *  @fortran  ssygs2 dsygs2 chegs2 zhegs2
 *  @flops  n * n * n
 *  @inout  a  triangle(uplo, n, lda)  A; on return, the reduced matrix.
 *  @in     b  triangle(uplo, n, ldb)  B's factor, from potrf.
 *  @info   0. */
static inline Index sygst(Call *call, Index itype, char uplo, Index n, Scalar *a, Index lda,
                          const Scalar *b, Index ldb)
{
    require(call, itype, itype >= 1 && itype <= 3);
    require_hermitian(call, uplo, n);
    Matrix A = matrix_argument(call, a, n, n, lda);
    Operand B = matrix_argument(call, b, n, n, ldb);
    if (stops(call)) return 0;

    reduce_pencil(itype, uplo, A, B);
    return 0;
}

static inline Index pencil_eigen(Call *call, bool has_square_work, Index itype, char jobz,
                                 char uplo, Index n, Scalar *a, Index lda, Scalar *b, Index ldb,
                                 Real *w)
{
    require(call, itype, itype >= 1 && itype <= 3);
    require_option(call, jobz, "NV");
    require_hermitian(call, uplo, n);
    Matrix A = matrix_argument(call, a, n, n, lda), B = matrix_argument(call, b, n, n, ldb);
    if (has_square_work) require_dense_divide_work(call, jobz, n);
    else require_work(call, lwork, max(1, (IS_COMPLEX ? 2 : 3) * n - 1));
    if (stops(call) || n == 0) return 0;

    Index failed = factor_and_reduce_pencil(itype, uplo, A, B, w);
    if (failed) return failed;
    /* A caller who counts on O(n) work is not asked for more than a bounded amount. */
    bool vectors = is(jobz, 'V'), divides = has_square_work || n <= tuned(4096, 30);
    failed = (divides ? hermitian_divide : hermitian_eigen)(vectors, uplo, A, w);
    if (vectors) recover_pencil_vectors(itype, uplo, operand(B), A);
    return failed;
}

/** Solves A x = w B x, A B x = w x or B A x = w x, as itype is 1, 2 or 3, for Hermitian A and positive
 *  definite B.
 *  @names  ssygv dsygv chegv zhegv
 *  @work   work lwork complex.rwork
 *  @inout  a  triangle(uplo, n, lda)  A, which is destroyed.
 *  @out    a  general(n, n, lda) if (is(jobz, 'V'))  The eigenvectors Z, with Z^H B Z = I; for type 3, with B^-1.
 *  @inout  b  triangle(uplo, n, ldb)  B; on return, its Cholesky factor.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @info   0; at most n if A is not finite; or n plus the order of a minor of B that is not positive. */
static inline Index sygv(Call *call, Index itype, char jobz, char uplo, Index n, Scalar *a,
                         Index lda, Scalar *b, Index ldb, Real *w)
{
    return pencil_eigen(call, false, itype, jobz, uplo, n, a, lda, b, ldb, w);
}

/** Solves the problems of sygv, by divide and conquer at any order.
 *  @names  ssygvd dsygvd chegvd zhegvd
 *  @work   work lwork complex.rwork complex.lrwork iwork liwork
 *  @inout  a  triangle(uplo, n, lda)  A, which is destroyed.
 *  @out    a  general(n, n, lda) if (is(jobz, 'V'))  The eigenvectors Z, with Z^H B Z = I; for type 3, with B^-1.
 *  @inout  b  triangle(uplo, n, ldb)  B; on return, its Cholesky factor.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @info   0; at most n if A is not finite; or n plus the order of a minor of B that is not positive. */
static inline Index sygvd(Call *call, Index itype, char jobz, char uplo, Index n, Scalar *a,
                          Index lda, Scalar *b, Index ldb, Real *w)
{
    return pencil_eigen(call, true, itype, jobz, uplo, n, a, lda, b, ldb, w);
}

/** Solves the problems of sygv for eigenvalues that are selected as in syevx.
 *  @names  ssygvx dsygvx chegvx zhegvx
 *  @work   work lwork complex.rwork iwork before ifail
 *  @inout  a  triangle(uplo, n, lda)  A, which is destroyed.
 *  @inout  b  triangle(uplo, n, ldb)  B; on return, its Cholesky factor.
 *  @in     vl  scalar() if (is(range, 'V'))  The lower bound.
 *  @in     vu  scalar() if (is(range, 'V'))  The upper bound.
 *  @in     abstol  scalar()  The absolute error allowed in an eigenvalue, or 0 for the default.
 *  @out    m  How many were found.
 *  @out    w  vector(n)  The eigenvalues, ascending.
 *  @out    z  general(n, is(range, 'I') ? iu - il + 1 : n, ldz) if (is(jobz, 'V'))  Their vectors, normalized as by sygv.
 *  @out    ifail  vector(n) if (is(jobz, 'V'))  m zeros, or the vectors that were not found.
 *  @info   0; at most n if A is not finite; or n plus the order of a minor of B that is not positive. */
static inline Index sygvx(Call *call, Index itype, char jobz, char range, char uplo, Index n,
                          Scalar *a, Index lda, Scalar *b, Index ldb, Real vl, Real vu, Index il,
                          Index iu, Real abstol, Index *m, Real *w, Scalar *z, Index ldz,
                          Integers ifail)
{
    require(call, itype, itype >= 1 && itype <= 3);
    require_option(call, jobz, "NV");
    require_option(call, range, "AVI");
    require_hermitian(call, uplo, n);
    Matrix A = matrix_argument(call, a, n, n, lda), B = matrix_argument(call, b, n, n, ldb);
    Selection s = selection_argument(call, range, n, vl, vu, il, iu, abstol);
    Matrix Z = vectors_argument(call, jobz, n, s, z, ldz);
    require_work(call, lwork, max(1, (IS_COMPLEX ? 2 : 8) * n));
    if (stops(call)) return 0;

    *m = 0;
    Index failed = factor_and_reduce_pencil(itype, uplo, A, B, w);
    if (failed) return failed;
    failed = hermitian_selected(s, uplo, A, m, w, Z);
    if (Z.rows > 0) recover_pencil_vectors(itype, uplo, operand(B), column_range(Z, 0, *m));
    return report_failures(failed, *m, Z, ifail);
}
