/* Shifted QR sweeps with no division or square root on the chain from one row to the next.
 *
 * Let p(k) be the leading principal minors of T - shift I, and N(k) = p(k)^2 + e(k)^2 N(k - 1).
 * The rotations of its QR factorization are then c(k) = p(k) / sqrt(N(k)) and s(k) = e(k)
 * sqrt(N(k - 1) / N(k)), and R's diagonal is sqrt(N(k) / N(k - 1)). This is the root-free sweep of
 * Pal, Walker and Kahan (Parlett, "The Symmetric Eigenvalue Problem", 8.15) with the denominators
 * multiplied out. Its rounding errors are of the same kind, but p and N each wait for only one
 * multiply-add a row. */
#include "lapack/kernels/tridiagonal_sweeps.h"

#include "blas/kernels/simd.h"

/* Scaled elements are under 1/8, so N falls at each row, and by no more than a factor LEAST_SQUARE.
 * Lifting it whenever it is under 1 thus keeps it in range. */
#define LIFT 0x1p450
#define LEAST_SQUARE (1 / (LIFT * LIFT))
#define TOLERANCE ((double)ROUNDOFF * ROUNDOFF)

ALWAYS_INLINE double fused(double a, double b, double c)
{
#if defined(FOR_PORTABLE)
    return a * b + c;
#else
    return fma(a, b, c);
#endif
}

ALWAYS_INLINE double greater(double a, double b) { return a > b ? a : b; }
ALWAYS_INLINE double lesser(double a, double b) { return a < b ? a : b; }

/* The power of two that brings `largest` under 1/8, and to 1/16 or more unless it is subnormal. */
ALWAYS_INLINE double scale_for(double largest)
{
    uint64_t bits;
    memcpy(&bits, &largest, sizeof bits);
    bits = (uint64_t)(2047 - max((Index)(bits >> 52), 1)) << 52;
    memcpy(&largest, &bits, sizeof bits);
    return largest / 32;
}

ALWAYS_INLINE bool splits(double above, double beside, double below)
{
    return beside <= ROUNDOFF * greater(above, below) &&
           beside <= ROUNDOFF * sqrt(above) * sqrt(below);
}

/* Returns false if an element is not finite. */
static bool load_blocks(Iteration *it)
{
    const Real *d = it->d, *e = it->e;
    Index n = it->n;
    bool finite = isfinite(d[n - 1]);
    for (Index i = 0; i < n - 1; i++) finite &= isfinite(d[i]) && isfinite(e[i]);
    if (!finite) return false;

    it->squares[-1] = 0;
    for (Index first = 0, last; first < n; first = last + 1) {
        double largest = fabs(d[first]);
        for (last = first; last < n - 1; last++) {
            if (splits(fabs(d[last]), fabs(e[last]), fabs(d[last + 1]))) break;
            largest = greater(largest, greater(fabs(e[last]), fabs(d[last + 1])));
        }
        double scale = first < last ? scale_for(largest) : 1;
        bool turned = fabs(d[last]) > fabs(d[first]);
        for (Index j = first; j <= last; j++) {
            Index from = turned ? first + last - j : j;
            double beside = j < last ? e[from - turned] * scale : 0;
            it->origin[j] = from;
            it->scales[j] = scale;
            it->diagonal[j] = d[from] * scale;
            it->squares[j] = beside * beside;
            it->signs[j] = copysign(1.0, beside);
        }
    }
    return true;
}

/* Of the off-diagonal element between rows k and k + 1. */
ALWAYS_INLINE bool is_negligible(const double *d, const double *squares, Index k)
{
    return squares[k] <= fused(TOLERANCE * fabs(d[k]), fabs(d[k + 1]), LEAST_SQUARE);
}

/* The eigenvalues of [a e; e b] are a + offset and b - offset. */
typedef struct {
    double half_gap, radius, offset;
} Corner;

ALWAYS_INLINE Corner corner(double a, double square, double b)
{
    double half_gap = (a - b) / 2, radius = sqrt(fused(half_gap, half_gap, square));
    return (Corner){half_gap, radius, copysign(square, half_gap) / (fabs(half_gap) + radius)};
}

/* Returns the least of the new squares, not counting the last. */
ALWAYS_INLINE double sweep(double *restrict d, double *restrict squares, double *restrict signs,
                           Index rotations, double shift, const Sweep *record)
{
    double minor_before = LIFT, minor = (d[0] - shift) * LIFT;
    double norm = LIFT * LIFT, inverse = LEAST_SQUARE;
    double sine_squared = 0, moved = 0, least = 1;
#pragma GCC unroll 2
    for (Index k = 0; k < rotations; k++) {
        double square = squares[k], shifted = d[k + 1] - shift, minor_squared = minor * minor;
        double pivot = minor_before * inverse * minor, beside = square * norm;
        double next_minor = fused(shifted, minor, -square * minor_before);
        norm = fused(square, norm, minor_squared);
        squares[k - 1] = sine_squared * (norm * inverse);
        if (k > 0) least = lesser(least, squares[k - 1]);

        inverse = 1 / norm;
        sine_squared = beside * inverse;
        double moving = sine_squared * (shifted + pivot);
        d[k] += moving - moved;
        moved = moving;
        if (record) {
            record->cosines[k] = (Real)copysign(minor_squared * inverse, minor);
            record->sines[k] = (Real)(sine_squared * signs[k]);
        }

        minor_before = minor, minor = next_minor;
        if (unlikely(norm < 1))
            minor *= LIFT, minor_before *= LIFT, norm *= LIFT * LIFT, inverse *= LEAST_SQUARE;
    }
    d[rotations] -= moved;
    squares[rotations - 1] = sine_squared * (minor * minor * inverse);
    if (record) signs[rotations - 1] *= copysign(1.0, minor);
    return least;
}

/* Returns true if it stopped because the batch is full. */
ALWAYS_INLINE bool iterate(Iteration *it, Batch *batch)
{
    double *d = it->diagonal, *squares = it->squares;
    Index last = it->last, first = last;
    while (last > 0) {
        if (is_negligible(d, squares, last - 1)) {
            squares[--last] = 0;
            continue;
        }
        if (first >= last) {
            for (first = last - 1; first > 0 && !is_negligible(d, squares, first - 1);) first--;
            squares[first - 1] = 0;
        }
        Sweep record;
        it->last = last;
        if (it->sweeps_left == 0) return false;
        if (batch && !add_sweep(batch, first, last, &record)) return true;
        it->sweeps_left--;

        Corner end = corner(d[last - 1], squares[last - 1], d[last]);
        if (first == last - 1) {
            d[first] += end.offset, d[last] -= end.offset;
            squares[first] = 0;
            if (!batch) continue;
            double sine_squared = end.offset / (2 * end.radius);
            record.cosines[0] = (Real)(1 - fabs(sine_squared));
            record.sines[0] = (Real)(sine_squared * it->signs[first]);
            continue;
        }
        double least = sweep(d + first, squares + first, it->signs + first, last - first,
                             d[last] - end.offset, batch ? &record : NULL);
        if (least <= TOLERANCE) first = last; /* it may have split */
    }
    it->last = 0;
    return false;
}

/* Gives back a tridiagonal matrix that is similar to the caller's, in the caller's order. */
static void store_unconverged(Iteration *it)
{
    for (Index j = 0; j < it->n; j++) {
        it->d[it->origin[j]] = (Real)(it->diagonal[j] / it->scales[j]);
        if (j < it->n - 1) it->e[j] = 0;
    }
    for (Index j = 0; j < it->last; j++) {
        if (it->squares[j] == 0) continue;
        it->e[min(it->origin[j], it->origin[j + 1])] =
            (Real)(it->signs[j] * sqrt(it->squares[j]) / it->scales[j]);
        it->failures++;
    }
}

/* Sorts by counting, which takes no branch on the data. */
static void store_eigenvalues(Iteration *it, bool sorted)
{
    Index n = it->n, *ties = it->ties;
    Real *d = it->d, *values = it->values;
    for (Index j = 0; j < n; j++) {
        (sorted ? values : d)[j] = (Real)(it->diagonal[j] / it->scales[j]);
        if (j < n - 1) it->e[j] = 0;
    }
    if (!sorted) return;

    memset(ties, 0, (size_t)n * sizeof *ties);
    for (Index j = 0; j < n; j += LANES) {
        Vec own = vload_masked(values + j, first_lanes(min(LANES, n - j)));
        IntVec below = {0};
        for (Index i = 0; i < n; i++) below -= (IntVec)(vsplat(values[i]) < own);
        for (Index i = 0; i < min(LANES, n - j); i++) {
            Index rank = it->rank[j + i] = below[i] + ties[below[i]]++;
            d[rank] = values[j + i];
        }
    }
}

static void store_nan(Iteration *it)
{
    for (Index j = 0; j < it->n; j++) it->d[j] = NAN;
    it->failures = it->n;
}

void find_eigenvalues(Iteration *it)
{
    if (!load_blocks(it)) {
        store_nan(it);
        return;
    }
    iterate(it, NULL);
    if (it->last > 0) store_unconverged(it);
    else store_eigenvalues(it, it->n <= LARGEST_RANKED);
}

bool record_sweeps(Iteration *it, Batch *batch)
{
    if (!it->has_started) {
        if (!load_blocks(it)) {
            store_nan(it);
            return false;
        }
        it->has_started = true;
        batch->source = it->origin;
    }
    if (iterate(it, batch)) return true;
    if (it->last > 0) store_unconverged(it);
    else store_eigenvalues(it, true);
    batch->target = it->last > 0 ? it->origin : it->rank;
    return false;
}
