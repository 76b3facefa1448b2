#pragma once

#include "blas/level1/level1.h"
#include "core/arguments.h"
#include "lapack/svd/bidiagonal.h"

static inline SingularVectors vector_arguments(Call *call, Index n, Index ncvt, Index nru,
                                               Index ncc, Scalar *vt, Index ldvt, Scalar *u,
                                               Index ldu, Scalar *c, Index ldc)
{
    require(call, ncvt, ncvt >= 0);
    require(call, nru, nru >= 0);
    require(call, ncc, ncc >= 0);
    Matrix VT = matrix_argument(call, vt, ncvt ? n : 0, ncvt, ldvt);
    Matrix U = matrix_argument(call, u, nru, nru ? n : 0, ldu);
    Matrix C = matrix_argument(call, c, ncc ? n : 0, ncc, ldc);
    return (SingularVectors){U, transposed(C), transposed(VT)};
}

/** The singular value decomposition B = Q S P^T of an upper or lower bidiagonal matrix, with every
 *  value to high relative accuracy.
 *  @names  ?bdsqr
 *  @work   work:Real
 *  @inout  d   vector(n)  The diagonal; on return, the singular values in descending order.
 *  @inout  e   vector(n - 1)  The off-diagonal, which is destroyed.
 *  @inout  vt  general(n, ncvt, ldvt) if (ncvt > 0)  A matrix; on return, P^T times it.
 *  @inout  u   general(nru, n, ldu) if (nru > 0)  A matrix; on return, it times Q.
 *  @inout  c   general(n, ncc, ldc) if (ncc > 0)  A matrix; on return, Q^T times it.
 *  @info   0; or how many elements of e did not reach zero; or n if the matrix is not finite. */
static inline Index bdsqr(Call *call, char uplo, Index n, Index ncvt, Index nru, Index ncc, Real *d,
                          Real *e, Scalar *vt, Index ldvt, Scalar *u, Index ldu, Scalar *c,
                          Index ldc)
{
    require_option(call, uplo, "UL");
    require(call, n, n >= 0);
    SingularVectors vectors = vector_arguments(call, n, ncvt, nru, ncc, vt, ldvt, u, ldu, c, ldc);
    if (stops(call)) return 0;

    if (ncvt + nru + ncc == 0) return bidiagonal_values(n, d, e);
    return bidiagonal_qr(is(uplo, 'U'), n, d, e, &vectors);
}

#if !IS_COMPLEX
/** As bdsqr, where an upper matrix has sqre more columns, and a lower one sqre more rows.
 *  @fortran  slasdq dlasdq - -
 *  @work   work
 *  @inout  d   vector(n)  The diagonal; on return, the singular values in ascending order.
 *  @inout  e   vector(n - 1 + sqre)  The off-diagonal; on return, zeros.
 *  @inout  vt  general(n + (is(uplo, 'U') ? sqre : 0), ncvt, ldvt) if (ncvt > 0)  A matrix; on return, P^T times it.
 *  @inout  u   general(nru, n + (is(uplo, 'U') ? 0 : sqre), ldu) if (nru > 0)  A matrix; on return, it times Q.
 *  @inout  c   general(n + (is(uplo, 'U') ? 0 : sqre), ncc, ldc) if (ncc > 0)  A matrix; on return, Q^T times it.
 *  @info   As for bdsqr. */
static inline Index lasdq(Call *call, char uplo, Index sqre, Index n, Index ncvt, Index nru,
                          Index ncc, Real *d, Real *e, Scalar *vt, Index ldvt, Scalar *u, Index ldu,
                          Scalar *c, Index ldc)
{
    require_option(call, uplo, "UL");
    require(call, sqre, sqre == 0 || sqre == 1);
    require(call, n, n >= 0);
    SingularVectors v = vector_arguments(call, n, ncvt, nru, ncc, vt, ldvt, u, ldu, c, ldc);
    if (stops(call)) return 0;

    Matrix none = {0};
    if (sqre)
        absorb_extra_column(n, d, e, is(uplo, 'U') ? v.right : v.left,
                            is(uplo, 'U') ? none : v.more_left);
    Index failures = bidiagonal_qr(is(uplo, 'U'), n, d, e, &v);
    Matrix sorted[] = {view(d, 1, n, 1, 1), v.left, v.more_left, v.right};
    for (Index t = 0; t < COUNT_OF(sorted) && !failures; t++)
        for (Index j = 0; j < n / 2 && sorted[t].rows; j++)
            swap_vectors(column(sorted[t], j), column(sorted[t], n - 1 - j));
    return failures;
}
#endif
