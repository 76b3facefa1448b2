/* SVDs that start from QR with sorted rows and pivoted columns. That keeps the small singular values
 * accurate however the rows and columns are scaled. A is finite, with rows >= cols >= 1, and is left
 * holding that factorization. Unless NULL, `condition` gets that of A with unit columns, or -1 if
 * that is singular. */
#pragma once

#include "core/integers.h"
#include "lapack/svd/jacobi.h"

/* By Jacobi rotations (Drmac and Veselic, "New fast and accurate Jacobi SVD algorithm", 2008). U has
 * 0, cols or rows columns, and V none or cols. */
JacobiReport preconditioned_jacobi_svd(Matrix A, Real *s, Matrix U, Matrix V, Real *condition)
    TYPED(preconditioned_jacobi_svd);

/* Where R's rows are taken as 0, from the first diagonal element that is: 0; a rounding error of the
 * one before it; or a rounding error of the first. */
typedef enum { CUT_AT_ZERO, CUT_AT_DROP, CUT_AT_NOISE } Truncation;

typedef struct {
    Matrix A, U, VT; /* U has 0, cols or rows columns, and VT 0 or cols rows */
    Real *s, *condition;
    Truncation truncation;
    bool sorts_rows, transposes_r;
    bool leaves_u_factored; /* U is then square, and holds R's vectors */
    Integers pivots;        /* gets the order of the columns, and then the rows' exchanges */
    Scalar *tau;
    Index rank, zeros; /* results: the values that are not 0, and the zeros that R's SVD added */
} PreconditionedSvd;

/* By QR iteration (Drmac, "Algorithm 977: a QR-preconditioned QR SVD method for computing the SVD
 * with high accuracy", 2017). The result is as for svd(). */
Index preconditioned_svd(PreconditionedSvd *problem) TYPED(preconditioned_svd);
