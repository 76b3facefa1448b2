#pragma once

#include "core/dispatch.h"
#include "lapack/qr/pivoted.h"

/* All the remaining steps, one reflector at a time, on W: a copy of the active rows of A and then of
 * B, from new_matrix(), with one more column to spare. */
void pivoted_qr_in_cache(const PivotedQr *p, const Matrix *W) KERNEL(pivoted_qr_in_cache);

enum { MOST_PROJECTIONS = 4 };

/* Downdates the norm of the contiguous column x by its components along a few columns of Q. */
void downdate_along(const Matrix *Q, const Scalar *x, ColumnNorm *norm) KERNEL(downdate_along);

/* The norm of each column of A. */
void find_column_norms(const Matrix *A, ColumnNorm *norms) KERNEL(find_column_norms);
