/* Shifted QR sweeps with no division or square root on the chain from one row to the next.
 *
 * Let p(k) be the leading principal minors of T - shift I, and N(k) = p(k)^2 + e(k)^2 N(k - 1).
 * The rotations of its QR factorization are then c(k) = p(k) / sqrt(N(k)) and s(k) = e(k)
 * sqrt(N(k - 1) / N(k)), and R's diagonal is sqrt(N(k) / N(k - 1)). This is the root-free sweep of
 * Pal, Walker and Kahan (Parlett, "The Symmetric Eigenvalue Problem", 8.15) with the denominators
 * multiplied out. Its rounding errors are of the same kind, but p and N each wait for only one
 * multiply-add a row.
 *
 * When vectors are wanted the sweeps are what costs, so the eigenvalues are found first if that is
 * cheap. The one nearest to Wilkinson's shift then deflates in one sweep instead of two or three. */
#include "lapack/kernels/tridiagonal_sweeps.h"

#include "lapack/kernels/rotation_roots.h"
#include "lapack/kernels/separated_eigenvalues.h"

/* Scaled elements are under 1/8, so N falls at each row, and by no more than a factor LEAST_SQUARE.
 * Lifting it whenever it is under 1 thus keeps it in range. */
#define LIFT 0x1p450
#define LEAST_SQUARE (1 / (LIFT * LIFT))
#define TOLERANCE ((double)ROUNDOFF * ROUNDOFF)

/* From what order the eigenvalues are found first, and how often one is tried before Wilkinson's
 * shift, which cannot fail to converge, takes over. */
enum { FEWEST_KNOWN = 4, KNOWN_TRIES = 2 };

ALWAYS_INLINE double fused(double a, double b, double c)
{
#if defined(FOR_PORTABLE)
    return a * b + c;
#else
    return fma(a, b, c);
#endif
}

/* a < b ? yes : no, with no branch to mispredict. */
ALWAYS_INLINE double if_less(double a, double b, double yes, double no)
{
    typedef double Pair __attribute__((vector_size(16)));
    __auto_type is_less = (Pair){a, a} < (Pair){b, b};
    typedef __typeof__(is_less) Flags;
    return ((Pair)((is_less & (Flags)(Pair){yes, yes}) | (~is_less & (Flags)(Pair){no, no})))[0];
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

/* Returns false, having stored NaN, if an element is not finite. */
static bool load_blocks(Iteration *it)
{
    const Real *d = it->d, *e = it->e;
    Index n = it->n;
    bool finite = isfinite(d[n - 1]);
    for (Index i = 0; i < n - 1; i++) finite &= isfinite(d[i]) && isfinite(e[i]);
    if (!finite) {
        for (Index j = 0; j < n; j++) it->d[j] = NAN;
        it->failures = n;
        return false;
    }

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
            it->signs[j] = beside;
        }
    }
    return true;
}

/* Of the off-diagonal element between rows k and k + 1. One whose square single precision cannot
 * hold is dropped, unless the whole block is small: more sweeps would only wear down the vectors. */
ALWAYS_INLINE bool is_negligible(const Iteration *it, Index k)
{
    double scale = lesser(it->scales[k], 0x1p11);
    double least = IS_SINGLE ? SAFE_MIN * scale * scale : LEAST_SQUARE;
    const double *d = it->diagonal;
    return it->squares[k] <= fused(TOLERANCE * fabs(d[k]), fabs(d[k + 1]), least);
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
    double sine_squared = 0, pivot = d[0] - shift, moved = 0, least = 1;
#pragma GCC unroll 2
    for (Index k = 0; k < rotations; k++) {
        double square = squares[k], shifted = d[k + 1] - shift, minor_squared = minor * minor;
        double beside = square * norm;
        double next_minor = fused(shifted, minor, -square * minor_before);
        norm = fused(square, norm, minor_squared);
        squares[k - 1] = sine_squared * (norm * inverse);
        if (k > 0) least = lesser(least, squares[k - 1]);

        inverse = 1 / norm;
        sine_squared = beside * inverse;
        double next_pivot = minor * inverse * next_minor, moving = sine_squared * (shifted + pivot);
        /* The new element is a small change to its own old value, or after a steep rotation to its
         * neighbor's. Either formula alone would blur a cluster a little at every sweep. */
        d[k] = if_less(minor_squared, beside, d[k + 1] + (pivot - next_pivot),
                       d[k] + (moving - moved));
        pivot = next_pivot, moved = moving;
        if (record) {
            record->cosines[k] = (Real)copysign(minor_squared * inverse, minor);
            record->sines[k] = (Real)copysign(sine_squared, signs[k]);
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

/* Single precision asks for spare digits, so that a known shift always deflates. */
ALWAYS_INLINE void look_for_shifts(Iteration *it)
{
    Index n = it->n;
    if (n < FEWEST_KNOWN) return;
    memcpy(it->known, it->diagonal, (size_t)n * sizeof(double));
    if (separated_eigenvalues_within(IS_SINGLE ? 0x1p-36 : ROUNDOFF, n, it->known, it->signs))
        it->known_count = n, it->nearest = n / 2;
}

ALWAYS_INLINE double nearest_known(Iteration *it, double x)
{
    const double *known = it->known;
    Index j = min(it->nearest, it->known_count - 1);
    while (j + 1 < it->known_count && known[j] + known[j + 1] < 2 * x) j++;
    while (j > 0 && known[j - 1] + known[j] > 2 * x) j--;
    return known[it->nearest = j];
}

ALWAYS_INLINE void forget_known(Iteration *it, double x)
{
    nearest_known(it, x);
    it->known_count--;
    for (Index j = it->nearest; j < it->known_count; j++) it->known[j] = it->known[j + 1];
    it->tries = 0;
}

/* After a sweep with an eigenvalue for shift, what remains of the last element is rounding error,
 * of the size that n sweeps leave everywhere else. */
ALWAYS_INLINE bool is_noise(const double *d, const double *squares, Index last, Index n)
{
    double nearby = d[last] * d[last] + d[last - 1] * d[last - 1] + squares[last - 2];
    return squares[last - 1] <= TOLERANCE / 2 * (double)n * nearby;
}

/* One sweep over the unreduced block from `first` to `last`. Returns whether it may have split. */
ALWAYS_INLINE bool step(Iteration *it, Index first, Index last, const Sweep *record)
{
    double *d = it->diagonal, *squares = it->squares;
    it->sweeps_left--;
    if (first == last - 1) {
        Corner end = corner(d[first], squares[first], d[last]);
        d[first] += end.offset, d[last] -= end.offset;
        squares[first] = 0;
        if (!record) return false;
        double sine_squared = end.offset / (2 * end.radius);
        record->cosines[0] = (Real)(1 - fabs(sine_squared));
        record->sines[0] = (Real)(sine_squared * copysign(1.0, it->signs[first]));
        return false;
    }
    double shift = d[last] - corner(d[last - 1], squares[last - 1], d[last]).offset;
    bool is_known = record && it->known_count > 0 && it->tries++ < KNOWN_TRIES;
    if (is_known) shift = nearest_known(it, shift);
    double least =
        sweep(d + first, squares + first, it->signs + first, last - first, shift, record);
    if (is_known && is_noise(d, squares, last, it->n)) squares[last - 1] = 0;
    return least <= TOLERANCE;
}

/* Deflates, and finds the last unreduced block unless `first` still marks it. Returns false if
 * the iteration is over. */
ALWAYS_INLINE bool find_block(Iteration *it, Index *first)
{
    double *d = it->diagonal, *squares = it->squares;
    while (it->last > 0 && is_negligible(it, it->last - 1)) {
        if (it->known_count > 0 && it->last > 2) forget_known(it, d[it->last]);
        squares[--it->last] = 0;
    }
    if (it->last == 0 || it->sweeps_left == 0) return false;
    if (*first >= it->last) {
        for (*first = it->last - 1; *first > 0 && !is_negligible(it, *first - 1);) --*first;
        squares[*first - 1] = 0;
    }
    return true;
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
            (Real)(copysign(sqrt(it->squares[j]), it->signs[j]) / it->scales[j]);
        it->failures++;
    }
}

/* Sorts by counting, which takes no branch on the data. Equal values keep their order. */
ALWAYS_INLINE void rank_values(const Real *values, Index n, Index *rank)
{
    if (n <= 6) {
        for (Index j = 0; j < n; j++) {
            Index before = 0;
            for (Index i = 0; i < j; i++) before += values[i] <= values[j];
            for (Index i = j + 1; i < n; i++) before += values[i] < values[j];
            rank[j] = before;
        }
        return;
    }
    for (Index j = 0; j < n; j += LANES) {
        Index count = min(LANES, n - j), i = 0;
        Vec own = vload_masked(values + j, first_lanes(count));
        IntVec before = {0};
        for (; i < j; i++) before -= (IntVec)(values[i] <= own);
        for (; i < j + count; i++)
            before -= (IntVec)(values[i] < own) |
                      ((IntVec)(values[i] == own) & (lane_numbers() > (LaneInt)(i - j)));
        for (; i < n; i++) before -= (IntVec)(values[i] < own);
        for (i = 0; i < count; i++) rank[j + i] = before[i];
    }
}

/* Returns where each working row's column belongs, if they are sorted. */
ALWAYS_INLINE const Index *store_results(Iteration *it, bool sorted)
{
    if (it->last > 0) {
        store_unconverged(it);
        return it->origin;
    }
    Index n = it->n;
    Real *d = it->d;
    for (Index j = 0; j < n; j++) {
        it->diagonal[j] /= it->scales[j];
        d[j] = (Real)it->diagonal[j];
        if (j < n - 1) it->e[j] = 0;
    }
    if (!sorted) return NULL;
    rank_values(d, n, it->rank);
    for (Index j = 0; j < n; j++) d[it->rank[j]] = (Real)it->diagonal[j];
    return it->rank;
}

void find_eigenvalues(Iteration *it)
{
    if (!load_blocks(it)) return;
    for (Index first = it->last; find_block(it, &first);)
        if (step(it, first, it->last, NULL)) first = it->last;
    store_results(it, it->n <= LARGEST_RANKED);
}

bool record_sweeps(Iteration *it, Batch *batch)
{
    if (!it->has_started) {
        if (!load_blocks(it)) return false;
        look_for_shifts(it);
        it->has_started = true;
        batch->source = it->origin;
    }
    for (Index first = it->last; find_block(it, &first);) {
        Sweep record;
        if (!add_sweep(batch, first, it->last, &record)) return true;
        if (step(it, first, it->last, &record)) first = it->last;
    }
    batch->target = store_results(it, true);
    return false;
}

ALWAYS_INLINE void rotate_now(Vec *columns, Index rotations, const Sweep *record)
{
    Vec held = columns[0];
    for (Index k = 0; k < rotations; k++) {
        Vec c = vsplat(record->cosines[k]), s = vsplat(record->sines[k]), next = columns[k + 1];
        columns[k] = vfma(c, held, s * next);
        held = vfnma(s, held, c * next);
    }
    columns[rotations] = held;
}

Index small_tridiagonal_qr(Index n, Real *d, Real *e, Real *z, Index rows, Index ld)
{
    double doubles[ITERATION_DOUBLES(SMALL_ORDER)];
    Index indices[ITERATION_INDICES(SMALL_ORDER)];
    Iteration it;
    start_iteration(&it, n, d, e, doubles, indices);
    if (!load_blocks(&it)) return it.failures;

    Vec strips[SMALL_ROWS / LANES][SMALL_ORDER];
    Index vectors = ceil_div(rows, LANES);
    for (Index v = 0; v < vectors; v++) {
        Mask inside = first_lanes(min(LANES, rows - v * LANES));
        for (Index j = 0; j < n; j++)
            strips[v][j] = vload_masked(z + it.origin[j] * ld + v * LANES, inside);
    }
    look_for_shifts(&it);

    _Alignas(CACHE_LINE) Real cosines[SMALL_ORDER], sines[SMALL_ORDER];
    for (Index k = 0; k < n; k += LANES) vstore(cosines + k, vsplat(1)), vstore(sines + k, vzero());
    Sweep record = {cosines, sines};
    for (Index first = it.last; find_block(&it, &first);) {
        bool may_have_split = step(&it, first, it.last, &record);
        for (Index k = 0; k < it.last - first; k += LANES) take_roots(cosines + k, sines + k);
        for (Index v = 0; v < vectors; v++) rotate_now(strips[v] + first, it.last - first, &record);
        if (may_have_split) first = it.last;
    }

    const Index *target = store_results(&it, true);
    for (Index v = 0; v < vectors; v++) {
        Mask inside = first_lanes(min(LANES, rows - v * LANES));
        for (Index j = 0; j < n; j++)
            vstore_masked(z + target[j] * ld + v * LANES, inside, strips[v][j]);
    }
    return it.failures;
}
