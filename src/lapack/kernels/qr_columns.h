#pragma once

#include "core/dispatch.h"

enum { SWEEP_COLUMNS = IS_COMPLEX ? 5 : 9 };

/* One pass over a few long, contiguous columns. */
typedef struct {
    Index count;
    Scalar *columns[SWEEP_COLUMNS];
    Scalar factors[SWEEP_COLUMNS];
} Sweep;

typedef struct {
    Scalar products[SWEEP_COLUMNS];
    Real squares[SWEEP_COLUMNS];
} SweepSums;

/* Sums, over the first `rows` rows, each column's squares and its products with the first's conjugate. */
void measure_columns(const Sweep *sweep, Index rows, SweepSums *sums) KERNEL(measure_columns);

/* Adds multiples of the first column to the others, and scales it, by the factors. Then sums the
 * others' products with the second's conjugate. */
void update_columns(const Sweep *sweep, Index rows, SweepSums *sums) KERNEL(update_columns);
