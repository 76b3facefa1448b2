/* Some or all eigenpairs, by whichever method suits the size and the job.
 *
 * w has room for n, and receives *m eigenvalues in ascending order; Z's first *m columns receive
 * their vectors, unless Z has no rows. Each returns 0, or a positive number, with NaN for results,
 * if the matrix is not finite. */
#pragma once

#include "lapack/symmetric_eigen/selection.h"

Index tridiagonal_selected(Selection s, Index n, const Real *d, const Real *e, Index *m, Real *w,
                           Matrix Z) TYPED(tridiagonal_selected);

/* Of the Hermitian matrix in A's triangle `uplo`, which is destroyed. */
Index hermitian_selected(Selection s, char uplo, Matrix A, Index *m, Real *w, Matrix Z)
    TYPED(hermitian_selected);

/* As hermitian_eigen() and tridiagonal_qr(), but faster, in O(n^2) scratch. Unless `updates`, Z is
 * only written. */
Index hermitian_divide(bool wants_vectors, char uplo, Matrix A, Real *w) TYPED(hermitian_divide);
Index tridiagonal_divide(Index n, Real *d, Real *e, bool updates, Matrix Z)
    TYPED(tridiagonal_divide);

/* LAPACK's ifail and info, after one of these has returned `failed`. */
static inline Index report_failures(Index failed, Index m, Matrix Z, Integers ifail)
{
    for (Index j = 0; Z.rows > 0 && j < m; j++) set_integer(ifail, j, failed ? j + 1 : 0);
    return failed ? max(m, 1) : 0;
}

/* LAPACK's isuppz: the first and last rows, from 1, in which each column is not zero. */
static inline void report_supports(Index m, Matrix Z, Integers isuppz)
{
    for (Index j = 0; Z.rows > 0 && j < m; j++) {
        Index first = 0, last = Z.rows - 1;
        while (first < last && at(Z, first, j) == 0) first++;
        while (first < last && at(Z, last, j) == 0) last--;
        set_integer(isuppz, 2 * j, first + 1);
        set_integer(isuppz, 2 * j + 1, last + 1);
    }
}
