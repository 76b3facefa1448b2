/* The singular value decomposition A = U S V^H, and least squares by way of it. */
#pragma once

#include "core/matrix.h"

typedef enum { BY_QR_ITERATION, BY_DIVIDE_AND_CONQUER } SvdMethod;

/* U has no columns, min(m, n) of them or m; VT has no rows, min(m, n) or n. One of the two may be
 * the leading part of A itself, which is otherwise destroyed. Divide and conquer finds both or
 * neither. */
typedef struct {
    Matrix A, U, VT;
    Real *s;
    Real *unconverged; /* unless NULL, gets what is left of the bidiagonal's off-diagonal */
    SvdMethod method;
    bool found_nan; /* a result */
} SvdProblem;

/* Returns 0, or how many off-diagonal elements did not converge, or min(m, n) for a matrix that is
 * not finite, which gives NaN throughout. */
Index svd(SvdProblem *problem) TYPED(svd);

/* Whether A has a NaN or an infinity. If so, its singular values s become NaN. */
bool flag_unless_finite(Matrix A, Real *s) TYPED(flag_unless_finite);

/* The shortest X that minimizes |A X - B|, with singular values up to rcond times the largest taken
 * as 0. B has max(m, n) rows. QR iteration leaves V^H in A's first rows. The result is as above. */
Index solve_by_svd(SvdMethod method, Matrix A, Matrix B, Real *s, Real rcond, Index *rank)
    TYPED(solve_by_svd);

/* The same for a real bidiagonal matrix; d becomes its singular values. */
Index solve_bidiagonal(bool is_upper, Real *d, Real *e, Matrix B, Real rcond, Index *rank)
    TYPED(solve_bidiagonal);

/* B := A, for a real A. */
static inline void copy_from_real(RealMatrix A, Matrix B)
{
    for (Index j = 0; j < A.cols; j++)
        for (Index i = 0; i < A.rows; i++) at(B, i, j) = at(A, i, j);
}

/* A := A X, a few rows at a time. */
void multiply_in_place(Matrix A, Matrix X) TYPED(multiply_in_place);

/* B := X B, for a real X. */
void multiply_by_real(RealMatrix X, Matrix B) TYPED(multiply_by_real);
