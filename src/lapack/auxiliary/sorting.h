/* Sorting, which is stable and puts NaN last, and permuting. Positions count from 0. */
#pragma once

#include "core/matrix.h"

typedef enum { ASCENDING, DESCENDING } SortOrder;

void sort_reals(SortOrder direction, Real *x, Index n) REAL_TYPED(sort_reals);

/* Fills `order` so that keys[order[0]], keys[order[1]], ... are sorted. */
void sorting_order(SortOrder direction, const Real *keys, Index n, Index *order)
    REAL_TYPED(sorting_order);

/* Column j becomes what column order[j] was. For rows, pass transposed(A). */
void gather_columns(Matrix A, const Index *order) TYPED(gather_columns);

/* The inverse: column order[j] becomes what column j was. */
void scatter_columns(Matrix A, const Index *order) TYPED(scatter_columns);

/* Sorts one value for each column of A, and the columns with them. */
void sort_with_columns(SortOrder direction, Real *values, Matrix A) TYPED(sort_with_columns);
