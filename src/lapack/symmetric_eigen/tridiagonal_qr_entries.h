#pragma once

#include "blas/level3/level3.h"
#include "core/arguments.h"
#include "lapack/symmetric_eigen/tridiagonal_qr.h"

/** Eigenvalues, and optionally eigenvectors, of a symmetric tridiagonal matrix by QL/QR iteration.
 *  @names  ?steqr
 *  @work   work:Real
 *  @inout  d  vector(n)  The diagonal; on return, the eigenvalues in ascending order.
 *  @inout  e  vector(n - 1)  The off-diagonal, which is destroyed.
 *  @inout  z  general(n, n, ldz) if (is(compz, 'V'))  The unitary matrix that reduced some matrix to
 *             this one; on return, that matrix's eigenvectors.
 *  @out    z  general(n, n, ldz) if (is(compz, 'I'))  The eigenvectors.
 *  @info   0; or how many elements of e did not reach zero; or n if the matrix is not finite. */
static inline Index steqr(Call *call, char compz, Index n, Real *d, Real *e, Scalar *z, Index ldz)
{
    require_option(call, compz, "NVI");
    require(call, n, n >= 0);
    Index order = is(compz, 'N') ? 0 : n;
    Matrix Z = matrix_argument(call, z, order, order, ldz);
    if (stops(call)) return 0;

    if (is(compz, 'N')) return tridiagonal_eigenvalues(n, d, e);
    if (is(compz, 'I')) set_identity(Z);
    return tridiagonal_qr(n, d, e, Z);
}

/** Eigenvalues of a symmetric tridiagonal matrix, by the root-free QL/QR iteration.
 *  @names  ssterf dsterf - -
 *  @inout  d  vector(n)  The diagonal; on return, the eigenvalues in ascending order.
 *  @inout  e  vector(n - 1)  The off-diagonal, which is destroyed.
 *  @info   0; or how many elements of e did not reach zero; or n if the matrix is not finite. */
static inline Index sterf(Call *call, Index n, Real *d, Real *e)
{
    require(call, n, n >= 0);
    if (stops(call)) return 0;

    return tridiagonal_eigenvalues(n, d, e);
}

/** Eigenvalues, and optionally eigenvectors, of a symmetric tridiagonal matrix.
 *  @names  sstev dstev - -
 *  @work   work
 *  @inout  d  vector(n)  The diagonal; on return, the eigenvalues in ascending order.
 *  @inout  e  vector(n - 1)  The off-diagonal, which is destroyed.
 *  @out    z  general(n, n, ldz) if (is(jobz, 'V'))  The eigenvectors.
 *  @info   0; or how many elements of e did not reach zero; or n if the matrix is not finite. */
static inline Index stev(Call *call, char jobz, Index n, Real *d, Real *e, Scalar *z, Index ldz)
{
    require_option(call, jobz, "NV");
    return steqr(call, is(jobz, 'V') ? 'I' : 'N', n, d, e, z, ldz);
}
