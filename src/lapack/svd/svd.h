/* The singular value decomposition A = U S V^H. */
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
