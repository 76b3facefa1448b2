/* The QR iteration on a symmetric tridiagonal matrix, in a form that can stop and go on. */
#pragma once

#include "lapack/kernels/rotation_waves.h"

/* The working copy is in double whatever the precision: scalar arithmetic costs the same. */
typedef struct {
    Index n;
    Real *d, *e;      /* the caller's, which receive the result */
    double *diagonal; /* each unreduced block is scaled, and turned so that its small end is last */
    double *squares;  /* of the off-diagonal; squares[-1] is 0 */
    double *signs;    /* of the off-diagonal */
    double *scales;
    Index *origin, *rank; /* of each working row: where it came from, and where it ends up */
    Index *ties;          /* room for sorting */
    Real *values;
    Index last; /* the rows after this one have converged */
    Index sweeps_left, failures;
    bool has_started;
} Iteration;

static inline Iteration new_iteration(Scratch *scratch, Index n, Real *d, Real *e)
{
    double *numbers = take(scratch, double, 4 * n + 1);
    Index *places = take(scratch, Index, 3 * n);
    return (Iteration){.n = n,
                       .d = d,
                       .e = e,
                       .diagonal = numbers,
                       .signs = numbers + n,
                       .scales = numbers + 2 * n,
                       .squares = numbers + 3 * n + 1,
                       .origin = places,
                       .rank = places + n,
                       .ties = places + 2 * n,
                       .values = take(scratch, Real, n),
                       .last = n - 1,
                       .sweeps_left = 30 * n};
}

/* Past this order, find_eigenvalues() leaves the sorting to its caller. */
enum { LARGEST_RANKED = 256 };

/* Each takes n >= 1. If the matrix is not finite, they set d to NaN and `failures` to n. */
void find_eigenvalues(Iteration *iteration) REAL_KERNEL(find_eigenvalues);

/* Goes on until the batch is full, and then returns true, or until the end. The first batch and the
 * last also permute the columns. */
bool record_sweeps(Iteration *iteration, Batch *batch) REAL_KERNEL(record_sweeps);
