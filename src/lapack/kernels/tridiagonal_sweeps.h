/* The QR iteration on a symmetric tridiagonal matrix, in a form that can stop and go on. */
#pragma once

#include "lapack/kernels/rotation_waves.h"

/* The working copy is in double whatever the precision: scalar arithmetic costs the same. Each
 * unreduced block in it is scaled, and turned so that its small end is last. */
typedef struct {
    Index n;
    Real *d, *e; /* the caller's, which receive the result */
    double *diagonal, *scales;
    double *squares;      /* of the off-diagonal; squares[-1] is 0 */
    double *signs;        /* at first the off-diagonal itself; later only their signs count */
    Index *origin, *rank; /* of each working row: where it came from, and where it ends up */

    double *known; /* if they could be had, the eigenvalues yet to converge, in ascending order */
    Index known_count, nearest, tries;

    Index last; /* the rows after this one have converged */
    Index sweeps_left, failures;
    bool has_started;
} Iteration;

#define ITERATION_DOUBLES(n) (5 * (n) + 1)
#define ITERATION_INDICES(n) (2 * (n))

static inline void start_iteration(Iteration *it, Index n, Real *d, Real *e, double *doubles,
                                   Index *indices)
{
    it->n = n, it->d = d, it->e = e;
    it->diagonal = doubles, it->scales = doubles + n, it->signs = doubles + 2 * n;
    it->squares = doubles + 3 * n + 1, it->known = doubles + 4 * n + 1;
    it->origin = indices, it->rank = indices + n;
    it->known_count = it->nearest = it->tries = it->failures = 0;
    it->last = n - 1, it->sweeps_left = 30 * n, it->has_started = false;
}

static inline Iteration new_iteration(Scratch *scratch, Index n, Real *d, Real *e)
{
    Iteration it;
    start_iteration(&it, n, d, e, take(scratch, double, ITERATION_DOUBLES(n)),
                    take(scratch, Index, ITERATION_INDICES(n)));
    return it;
}

/* All of these take n >= 1. If the matrix is not finite, they set d to NaN and report n failures. */

/* Past this order, find_eigenvalues() leaves the sorting to its caller. */
enum { LARGEST_RANKED = 256 };
void find_eigenvalues(Iteration *iteration) REAL_KERNEL(find_eigenvalues);

/* Goes on until the batch is full, and then returns true, or until the end. The first batch and the
 * last also permute the columns. */
bool record_sweeps(Iteration *iteration, Batch *batch) REAL_KERNEL(record_sweeps);

/* The whole iteration for a small, column-major Z of n columns, which is rotated sweep by sweep. */
enum { SMALL_ORDER = 32, SMALL_ROWS = 2 * LINE_REALS };
Index small_tridiagonal_qr(Index n, Real *d, Real *e, Real *z, Index rows, Index ld)
    REAL_KERNEL(small_tridiagonal_qr);
