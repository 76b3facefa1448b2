/* The one-sided Jacobi SVD (Hestenes, 1958; de Rijk, 1989). Its accuracy does not depend on how the
 * columns are scaled (Demmel and Veselic, "Jacobi's method is more accurate than QR", 1992). */
#pragma once

#include "core/matrix.h"

typedef struct {
    Real scale; /* the singular values are this times s */
    Index rank, sweeps;
    Real cosine, sine; /* the largest in the last sweep: between two columns, and of a rotation */
    bool converged;
} JacobiReport;

/* For a finite A with rows >= cols. A becomes U, with columns orthogonal to within the tolerance,
 * and V, which may have no rows, is multiplied by the right vectors. s descends. */
JacobiReport jacobi_svd(Matrix A, Real *s, Matrix V, Real tolerance) TYPED(jacobi_svd);

/* At most so many sweeps, after which A is the rotated matrix. Each rotates the columns before the
 * boundary against the others, or else every pair. */
enum { ALL_PAIRS = -1 };
void jacobi_sweeps(Matrix A, Index boundary, Index sweeps, Real *lengths, Matrix V, Real tolerance)
    TYPED(jacobi_sweeps);

/* Divides A by the power of two that it returns, so that no column's length leaves the range. */
Real bring_into_range(Matrix A) TYPED(bring_into_range);

/* Moves the report's scale into the descending s, if the largest value stays in range. */
void fold_scale(JacobiReport *report, Real *s, Index n) TYPED(fold_scale);
