/* Least squares of any rank, by the singular value decomposition. */
#pragma once

#include "lapack/svd/svd.h"

/* The shortest X that minimizes |A X - B|, with singular values up to rcond times the largest taken
 * as 0. B has max(m, n) rows. QR iteration leaves V^H in A's first rows. The result is as for svd(). */
Index solve_by_svd(SvdMethod method, Matrix A, Matrix B, Real *s, Real rcond, Index *rank)
    TYPED(solve_by_svd);

/* The same for a real bidiagonal matrix; d becomes its singular values. */
Index solve_bidiagonal(bool is_upper, Real *d, Real *e, Matrix B, Real rcond, Index *rank)
    TYPED(solve_bidiagonal);
