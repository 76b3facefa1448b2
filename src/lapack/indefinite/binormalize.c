/* Livne and Golub, "Scaling by binormalization" (Numer. Algorithms 35, 2004): each factor in turn is
 * given the value that makes its row's sum equal to the mean of them all. */
#include "lapack/indefinite/system.h"

enum { MOST_SWEEPS = 100 };

static Real size_at(Operand A, Index i, Index j) { return abs1(at(A, max(i, j), min(i, j))); }

/* sums := |A| s. Returns the mean of the scaled row sums s[i] sums[i]. */
static Real sum_rows(Operand A, const Real *s, Real *sums)
{
    Real total = 0;
    for (Index i = 0; i < A.rows; i++) {
        sums[i] = 0;
        for (Index j = 0; j < A.rows; j++) sums[i] += size_at(A, i, j) * s[j];
        total += s[i] * sums[i];
    }
    return total / (Real)A.rows;
}

static bool is_balanced(Index n, const Real *s, const Real *sums, Real mean)
{
    Real squares = 0;
    for (Index i = 0; i < n; i++) squares += square(s[i] * sums[i] / mean - 1);
    return !(squares >= (Real)0.5);
}

static void sweep(Operand A, Real *s, Real *sums, Real mean)
{
    Real n = (Real)A.rows;
    for (Index i = 0; i < A.rows; i++) {
        /* The shares of the mean that come from the diagonal, from the rest of row i, and from the
         * other rows and columns, give a quadratic for the ratio of the new factor to the old. */
        Real own = size_at(A, i, i) * s[i] * s[i] / mean, row = s[i] * sums[i] / mean - own;
        Real others = n - own - 2 * row, linear = (n - 2) * row;
        Real ratio = 2 * others / (linear + sqrt(square(linear) + 4 * (n - 1) * own * others));
        if (!(ratio * s[i] >= SAFE_MIN && ratio * s[i] <= SAFE_MAX)) continue;

        for (Index j = 0; j < A.rows; j++) sums[j] += size_at(A, i, j) * s[i] * (ratio - 1);
        s[i] *= ratio;
        mean *= (others + (2 * row + own * ratio) * ratio) / n;
    }
}

Index binormalize(Operand A, Real *s, Real *scond, Real *amax)
{
    Index n = A.rows, failed = 0;
    Real weakest = REAL_MAX;
    *amax = 0, *scond = 1;
    for (Index i = 0; i < n; i++) {
        Real largest = 0;
        for (Index j = 0; j < n; j++) largest = larger(largest, size_at(A, i, j));
        *amax = larger(*amax, largest);
        if (!failed && (largest == 0 || !isfinite(largest))) failed = i + 1;
        s[i] = largest, weakest = smaller(weakest, largest);
    }
    if (failed || n == 0) return failed;

    /* The usual start gives the usual factors, but overshoots by as much as the rows differ. */
    bool differ_little = weakest >= *amax / 1024;
    for (Index i = 0; i < n; i++) s[i] = differ_little ? sqrt(*amax) / s[i] : 1 / sqrt(s[i]);

    OPEN_SCRATCH(scratch);
    Real *sums = take(&scratch, Real, n), mean = sum_rows(A, s, sums);
    for (Index round = 0; round < MOST_SWEEPS && !is_balanced(n, s, sums, mean); round++) {
        sweep(A, s, sums, mean);
        mean = sum_rows(A, s, sums);
    }

    Real least = SAFE_MAX, most = 0;
    for (Index i = 0; i < n; i++) {
        s[i] = exp2(trunc(log2(s[i] / sqrt(mean))));
        least = smaller(least, s[i]), most = larger(most, s[i]);
    }
    *scond = larger(least, SAFE_MIN) / smaller(most, SAFE_MAX);
    return 0;
}
