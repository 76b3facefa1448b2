/* Livne and Golub, "Scaling by binormalization" (Numer. Algorithms 35, 2004): each factor in turn is
 * given the value that makes its row's sum equal to the mean of them all. */
#include "lapack/expert/equilibrate.h"
#include "lapack/indefinite/system.h"
#include "lapack/kernels/line_sizes.h"

enum { MOST_SWEEPS = 100 };

/* Of the lower triangle, or of the upper one if that runs through memory better. */
static Segment off_diagonal(Operand A, Index j)
{
    bool by_rows = lies_by_rows(A);
    return (Segment){column(transposed_if(by_rows, A), j), by_rows ? 0 : j + 1,
                     by_rows ? j : A.rows};
}

/* The largest abs1 in each row, or NaN. */
static void find_largest(Operand A, Real *restrict largest)
{
    for (Index j = 0; j < A.rows; j++) largest[j] = abs1(at(A, j, j));
    for (Index j = 0; j < A.rows; j++) {
        Segment line = off_diagonal(A, j);
        if (line.to - line.from >= 16 && line.values.row_stride == 1) {
            const Scalar *a = &element(line.values, line.from);
            kernel(raise_sizes)(a, line.from, line.to, 1, largest, A.rows);
            largest[j] = larger(largest[j], kernel(largest_size)(a, line.to - line.from, NULL));
            continue;
        }
        Real most = 0;
        for (Index i = line.from; i < line.to; i++) {
            Real size = abs1(element(line.values, i));
            largest[i] = size > largest[i] ? size : largest[i], most = size > most ? size : most;
            if (unlikely(isnan(size))) largest[i] = most = size;
        }
        largest[j] = larger(largest[j], most);
    }
}

/* sums := |A| s. Returns the mean of the scaled row sums s[i] sums[i]. */
static Real sum_rows(Operand A, const Real *s, Real *restrict sums)
{
    for (Index j = 0; j < A.rows; j++) sums[j] = abs1(at(A, j, j)) * s[j];
    for (Index j = 0; j < A.rows; j++) {
        Segment line = off_diagonal(A, j);
        Real sum = 0;
        for (Index i = line.from; i < line.to; i++) {
            Real size = abs1(element(line.values, i));
            sums[i] += size * s[j], sum += size * s[i];
        }
        sums[j] += sum;
    }
    Real total = 0;
    for (Index i = 0; i < A.rows; i++) total += s[i] * sums[i];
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
        Real own = abs1(at(A, i, i)) * s[i] * s[i] / mean, row = s[i] * sums[i] / mean - own;
        Real others = n - own - 2 * row, linear = (n - 2) * row;
        Real ratio = 2 * others / (linear + sqrt(square(linear) + 4 * (n - 1) * own * others));
        if (!(ratio * s[i] >= SAFE_MIN && ratio * s[i] <= SAFE_MAX)) continue;

        Real change = s[i] * (ratio - 1);
        for (Index j = 0; j < i; j++) sums[j] += abs1(at(A, i, j)) * change;
        for (Index j = i; j < A.rows; j++) sums[j] += abs1(at(A, j, i)) * change;
        s[i] *= ratio;
        mean *= (others + (2 * row + own * ratio) * ratio) / n;
    }
}

Index binormalize(Operand A, Real *s, Real *scond, Real *amax)
{
    Index n = A.rows, failed = 0;
    Real weakest = REAL_MAX;
    *amax = 0, *scond = 1;
    find_largest(A, s);
    for (Index i = 0; i < n; i++) {
        if (!failed && (s[i] == 0 || !isfinite(s[i]))) failed = i + 1;
        *amax = larger(*amax, s[i]), weakest = smaller(weakest, s[i]);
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
        s[i] = power_toward_one(s[i] / sqrt(mean));
        least = smaller(least, s[i]), most = larger(most, s[i]);
    }
    *scond = larger(least, SAFE_MIN) / smaller(most, SAFE_MAX);
    return 0;
}
