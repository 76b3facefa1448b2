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

/* The same after QR with sorted rows and pivoted columns, which saves sweeps and makes the accuracy
 * independent of the rows' scales too (Drmac and Veselic, "New fast and accurate Jacobi SVD
 * algorithm", 2008). A is destroyed. U has 0, cols or rows columns, and V none or cols. Unless NULL,
 * `condition` gets that of A with unit columns, or -1 if that is singular. */
JacobiReport preconditioned_jacobi_svd(Matrix A, Real *s, Matrix U, Matrix V, Real *condition)
    TYPED(preconditioned_jacobi_svd);
