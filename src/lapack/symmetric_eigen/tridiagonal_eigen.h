/* Some or all eigenpairs of a symmetric tridiagonal matrix, by whichever method suits the size and
 * the job. Each returns 0; or a positive number, with NaN for results, if the matrix is not finite. */
#pragma once

#include "core/matrix.h"
#include "core/settings.h"
#include "lapack/symmetric_eigen/selection.h"

/* w has room for n, and receives *m eigenvalues in ascending order. Z's first *m columns receive
 * their vectors, unless Z has no rows. */
Index tridiagonal_selected(Selection s, Index n, const Real *d, const Real *e, Index *m, Real *w,
                           Matrix Z) TYPED(tridiagonal_selected);

/* As tridiagonal_qr(), but faster, in O(n^2) scratch. Unless `updates`, Z is only written. */
Index tridiagonal_divide(Index n, Real *d, Real *e, bool updates, Matrix Z)
    TYPED(tridiagonal_divide);

/* The results for a matrix that is not finite. Returns n. */
Index give_nan(Selection s, Index n, Index *m, Real *w, Matrix Z) TYPED(give_nan);

/* Up to this order the QR iteration is the fastest way to the vectors. */
static inline Index largest_iterated(void) { return tuned(32, 3); }
