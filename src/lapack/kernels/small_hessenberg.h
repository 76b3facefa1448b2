/* Reduction to Hessenberg form of a matrix that fits in the first level of cache. */
#pragma once

#include "core/dispatch.h"
#include "core/matrix.h"

/* reduce_to_hessenberg() for the active rows that end with A's last and start at `from`. All start
 * on cache lines and are padded with zeros to whole ones: A's columns, Q's, and the vector v. Q,
 * which may have no rows, is multiplied by the reflectors. */
void reduce_padded_to_hessenberg(const Matrix *A, Index from, Scalar *tau, const Matrix *Q,
                                 Scalar *v) KERNEL(reduce_padded_to_hessenberg);
