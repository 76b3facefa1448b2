#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/sorting.h"
#include "lapack/kernels/qd_newton.h"
#include "lapack/svd/bidiagonal.h"
#include "lapack/svd/dqds.h"
#include "lapack/symmetric_eigen/tridiagonal_qr.h"

/* Takes Newton's steps from the first `count` of n ascending values, and returns how many still
 * need one, or -1. An eigenvalue lies within n steps of each, so short steps prove them distinct. */
static Index polish(Index n, Index count, Real *values, const Real *steps)
{
    Index unfinished = 0;
    for (Index i = 0; i < count; i++) {
        Real gap = smaller(i > 0 ? values[i] - values[i - 1] : REAL_MAX,
                           i < n - 1 ? values[i + 1] - values[i] : REAL_MAX);
        Real reach = (Real)n * fabs(steps[i]);
        if (!(4 * reach < gap && 4 * fabs(steps[i]) < values[i])) return -1;
        if (reach * fabs(steps[i]) > ROUNDOFF * gap * values[i]) unfinished = i + 1;
        values[i] += steps[i];
    }
    return unfinished;
}

/* The eigenvalues of B^T B are quick to find, but only to absolute accuracy. If they are positive and
 * apart, Newton's method on B's own elements makes that relative. If not, returns false. */
static bool find_by_polishing(Index n, Real *d, const Real *e, Real largest)
{
    Index padded = round_up(n, POLISH_GRAIN);
    OPEN_SCRATCH(scratch);
    Real *values = take(&scratch, Real, 4 * padded), *steps = values + padded;
    Real *q = steps + padded, *squares = q + padded;
    Real factor = ldexp((Real)1, -ilogb(larger(largest, SAFE_MIN))), inverse = 0, trace = 0;
    for (Index k = 0; k < n; k++) {
        Real diagonal = factor * d[k], beside = k < n - 1 ? factor * e[k] : 0,
             before = k ? squares[k - 1] : 0;
        q[k] = square(diagonal), squares[k] = square(beside);
        values[k] = q[k] + before, steps[k] = diagonal * beside;
        trace += inverse = (1 + before * inverse) * (1 / q[k]);
    }
    /* The trace of the inverse bounds the smallest eigenvalue. */
    if (!(trace < 1 / (256 * ULP)) || tridiagonal_eigenvalues(n, values, steps)) return false;
    for (Index k = n; k < padded; k++) values[k] = -1;
    for (Index count = n, pass = 0; count != 0; pass++) {
        if (count < 0 || pass == 4) return false;
        kernel(find_newton_steps)(n, count, q, squares, values, steps);
        count = polish(n, count, values, steps);
    }
    for (Index k = 0; k < n; k++) d[k] = sqrt(values[n - 1 - k]) / factor;
    return true;
}

/* Returns false, with d untouched, if the squares span more than the range of Real. */
static bool find_by_dqds(Index n, Real *d, const Real *e, Real largest)
{
    int exponent = (IS_SINGLE ? 50 : 480) - ilogb(largest);
    if (exponent > (IS_SINGLE ? 120 : 1000)) exponent = IS_SINGLE ? 120 : 1000;
    Real factor = ldexp((Real)1, exponent);
    OPEN_SCRATCH(scratch);
    Dqds state = {.array = {take(&scratch, Real, 4 * n), 0, n - 1, 0}};
    Real *z = state.array.z;
    Index zeros = 0; /* each unreduced block with a zero on its diagonal has one zero value */
    bool is_singular = false;
    for (Index k = 0; k < n; k++) {
        Real beside = k < n - 1 ? e[k] : 0;
        z[4 * k] = square(factor * d[k]), z[4 * k + 2] = square(factor * beside);
        is_singular |= d[k] == 0;
        if (beside == 0) zeros += is_singular, is_singular = false;
    }
    if (!qd_eigenvalues(&state)) return false;
    Real least = larger(square(factor * largest), 1) * (SAFE_MIN / ULP);
    for (Index k = 0; k < n; k++) zeros -= !(z[4 * k] >= least);
    if (zeros < 0) return false;
    for (Index k = 0; k < n; k++) d[k] = sqrt(z[4 * k]) / factor;
    sort_reals(DESCENDING, d, n);
    return true;
}

Index bidiagonal_values(Index n, Real *d, Real *e)
{
    Real largest = larger(largest_magnitude(d, n), largest_magnitude(e, n - 1));
    if (n > 2 && largest > 0 && largest <= REAL_MAX &&
        (find_by_polishing(n, d, e, largest) || find_by_dqds(n, d, e, largest))) {
        for (Index k = 0; k < n - 1; k++) e[k] = 0;
        return 0;
    }
    return bidiagonal_qr(true, n, d, e, &(SingularVectors){0});
}
