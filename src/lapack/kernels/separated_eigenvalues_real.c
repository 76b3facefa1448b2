/* One eigenvalue to a vector lane. Sturm counts narrow each one's bracket until it is far from its
 * neighbors', and Newton's method finishes. Both evaluate the leading minors of T - x I by their
 * three-term recurrence, which is exact for elements that differ from T's by a few roundoffs
 * (Wilkinson, "The Algebraic Eigenvalue Problem", 5.38) and takes no division. */
#include "lapack/kernels/separated_eigenvalues.h"

#include "blas/kernels/simd.h"
#include "core/scratch.h"

#if IS_SINGLE
bool separated_eigenvalues(Index n, Real *d, const Real *e)
{
    OPEN_SCRATCH(scratch);
    double *wide = take(&scratch, double, 2 * n);
    for (Index i = 0; i < n - 1; i++) wide[i] = d[i], wide[n + i] = e[i];
    wide[n - 1] = d[n - 1];
    if (!separated_eigenvalues_within(ROUNDOFF, n, wide, wide + n)) return false;
    for (Index i = 0; i < n; i++) d[i] = (Real)wide[i];
    return true;
}
#else

/* So many vectors at once hide the recurrence's latency. */
enum { GROUP = REGISTERS == 32 ? 4 : 3, GROUP_LANES = GROUP * LANES, MOST_NEWTON_STEPS = 8 };

/* T is scaled to a norm near 1. With no off-diagonal element under LEAST_COUPLING, the minors stay
 * in range for RUN rows. Counts are trusted only for brackets far wider than their errors. */
enum { RUN = 16 };
#define LEAST_COUPLING 0x1p-26
#define LEAST_WIDTH 0x1p-42

typedef uint64_t Bits __attribute__((vector_size(VECTOR_BYTES)));

typedef struct {
    Index n;
    Real *diagonal, *squares; /* squares[k] couples row k to the one before */
    Real *low, *high, *roots; /* for each eigenvalue, in whole groups */
    Real tolerance, least_diagonal;
} Search;

/* The power of two that brings a positive number into [2, 4). */
ALWAYS_INLINE Vec normalizer(Vec x)
{
    Bits exponent = (Bits)vsplat(INFINITY);
    return (Vec)(~(Bits)x & exponent);
}

ALWAYS_INLINE Vec numbers_from(Index first)
{
    return __builtin_convertvector(lane_numbers(), Vec) + (Real)first;
}

ALWAYS_INLINE Index vectors_in_group(const Search *s, Index first)
{
    return min(GROUP, ceil_div(s->n - first, LANES));
}

/* For each x, how many eigenvalues are below it, or else the step of Newton's method from it. */
ALWAYS_INLINE void evaluate(const Search *s, const Vec *x, const int vectors, IntVec *below,
                            Vec *step)
{
    Vec minor[GROUP], before[GROUP], slope[GROUP], slope_before[GROUP];
    Bits changes[GROUP];
    UNROLLED
    for (int v = 0; v < vectors; v++) {
        before[v] = vsplat(1), minor[v] = s->diagonal[0] - x[v];
        slope_before[v] = vzero(), slope[v] = vsplat(1);
        changes[v] = (Bits)minor[v] >> 63;
    }
    for (Index k = 1, n = s->n; k < n; k++) {
        Vec diagonal = vsplat(s->diagonal[k]), square = vsplat(s->squares[k]);
        UNROLLED
        for (int v = 0; v < vectors; v++) {
            Vec shifted = diagonal - x[v], next = vfma(shifted, minor[v], -(square * before[v]));
            Vec next_slope = vfma(shifted, slope[v], vfnma(square, slope_before[v], minor[v]));
            changes[v] += ((Bits)next ^ (Bits)minor[v]) >> 63;
            before[v] = minor[v], minor[v] = next;
            slope_before[v] = slope[v], slope[v] = next_slope;
        }
        if (k % RUN != 0) continue;
        UNROLLED
        for (int v = 0; v < vectors; v++) {
            Vec scale = normalizer(vmax(vabs(minor[v]), vabs(before[v])));
            minor[v] *= scale, before[v] *= scale, slope[v] *= scale, slope_before[v] *= scale;
        }
    }
    UNROLLED
    for (int v = 0; v < vectors; v++) {
        if (below) below[v] = (IntVec)changes[v];
        if (step) step[v] = minor[v] / slope[v];
    }
}

/* Brackets every eigenvalue between two of about 2 n equally spaced points. */
static void bracket_on_grid(const Search *s, Real low, Real high)
{
    Index points = round_up(2 * s->n, GROUP_LANES), placed = 0;
    Real width = (high - low) / (Real)points;
    for (Index first = 0; first < points; first += GROUP_LANES) {
        Vec x[GROUP];
        IntVec below[GROUP];
        UNROLLED
        for (int v = 0; v < GROUP; v++) x[v] = low + width * numbers_from(first + v * LANES + 1);
        evaluate(s, x, GROUP, below, NULL);
        for (Index i = 0; i < GROUP_LANES; i++) {
            Real top = x[i / LANES][i % LANES];
            Index count =
                first + i == points - 1 ? round_up(s->n, LANES) : below[i / LANES][i % LANES];
            for (; placed < count; placed++) s->low[placed] = top - width, s->high[placed] = top;
        }
    }
}

/* Narrows a group's brackets, which are all of one width, to at most `goal`. With few vectors in
 * the group, each bracket is cut at several points at once. */
ALWAYS_INLINE void narrow(const Search *s, Index first, const int vectors, Real goal)
{
    const int cuts = GROUP / vectors, points = vectors * cuts;
    Vec low[GROUP], x[GROUP];
    IntVec below[GROUP];
    Real width = s->high[first] - s->low[first];
    UNROLLED
    for (int v = 0; v < vectors; v++) low[v] = vload(s->low + first + v * LANES);
    while (width > goal) {
        width *= (Real)1 / (cuts + 1);
        UNROLLED
        for (int i = 0; i < GROUP; i++) x[i] = low[i % vectors] + width * (i / vectors + 1);
        evaluate(s, x, points, below, NULL);
        UNROLLED
        for (int i = 0; i < GROUP; i++) {
            int v = i % vectors;
            if (i >= points) continue;
            IntVec is_past = below[i] > lane_numbers() + (first + v * LANES);
            low[v] = (Vec)((is_past & (IntVec)low[v]) | (~is_past & (IntVec)x[i]));
        }
    }
    UNROLLED
    for (int v = 0; v < vectors; v++) {
        vstore(s->low + first + v * LANES, low[v]);
        vstore(s->high + first + v * LANES, low[v] + width);
    }
}

/* The least distance from each of these brackets to a neighbor's. */
ALWAYS_INLINE Vec gaps(const Search *s, Index j)
{
    Vec low = vload(s->low + j), high = vload(s->high + j), far = vsplat(8);
    Vec next =
        vshuffle2(low, j + LANES < s->n ? vload(s->low + j + LANES) : far, lane_numbers() + 1);
    Vec previous =
        vshuffle2(j > 0 ? vload(s->high + j - LANES) : -far, high, lane_numbers() + (LANES - 1));
    return vmin(low - previous, vselect(lanes_between(0, s->n - 1 - j), next - high, far));
}

/* A bit for each lane that holds an eigenvalue and in which the condition fails. */
ALWAYS_INLINE unsigned failing(const Search *s, Index j, Mask condition)
{
    return ~mask_bits(condition) & ((1U << min(LANES, s->n - j)) - 1);
}

/* How many of a group's brackets are too near a neighbor for Newton's method. */
ALWAYS_INLINE Index crowded(const Search *s, Index first)
{
    Index count = 0;
    Vec room = vsplat(1.5 * (s->high[first] - s->low[first]));
    for (Index j = first; j < min(first + GROUP_LANES, s->n); j += LANES)
        count += __builtin_popcount(failing(s, j, vless(room, gaps(s, j))));
    return count;
}

/* The error after a step is at most about step^2 n / gap. It is held to the eigenvalue's own size,
 * unless the whole diagonal is larger, so that a graded matrix keeps its small eigenvalues' digits. */
ALWAYS_INLINE bool polish(const Search *s, Index first, const int vectors)
{
    Vec middle[GROUP], x[GROUP], step[GROUP], allowed[GROUP];
    Real width = s->high[first] - s->low[first];
    UNROLLED
    for (int v = 0; v < vectors; v++) {
        x[v] = middle[v] = vload(s->low + first + v * LANES) + width / 2;
        allowed[v] = gaps(s, first + v * LANES) * (s->tolerance / (Real)s->n);
    }
    for (int steps = 0; steps < MOST_NEWTON_STEPS; steps++) {
        unsigned unfinished = 0;
        evaluate(s, x, vectors, NULL, step);
        UNROLLED
        for (int v = 0; v < vectors; v++) {
            Vec bound = allowed[v] * (vabs(x[v]) + s->least_diagonal) + SAFE_MIN;
            x[v] += step[v];
            unfinished |= failing(s, first + v * LANES,
                                  vless(step[v] * step[v], bound) &
                                      vless(vabs(x[v] - middle[v]), vsplat(width)));
            vstore(s->roots + first + v * LANES, x[v]);
        }
        if (!unfinished) return true;
    }
    return false;
}

static void narrow_group(const Search *s, Index first, Real goal)
{
    switch (vectors_in_group(s, first)) {
    case 1: narrow(s, first, 1, goal); break;
    case 2: narrow(s, first, 2, goal); break;
    case 3: narrow(s, first, 3, goal); break;
    default: narrow(s, first, GROUP, goal);
    }
}

static bool polish_group(const Search *s, Index first)
{
    switch (vectors_in_group(s, first)) {
    case 1: return polish(s, first, 1);
    case 2: return polish(s, first, 2);
    case 3: return polish(s, first, 3);
    default: return polish(s, first, GROUP);
    }
}

/* Gives up at once if most brackets are crowded when they are a small part of the mean gap. */
static bool isolate(const Search *s, Real mean_gap)
{
    Index n = s->n;
    for (Index first = 0; first < n; first += GROUP_LANES) narrow_group(s, first, mean_gap / 16);
    for (Index round = 0;; round++) {
        Index total = 0;
        for (Index first = 0; first < n; first += GROUP_LANES) {
            Index count = crowded(s, first);
            Real width = s->high[first] - s->low[first];
            if (count == 0) continue;
            if (width < LEAST_WIDTH) return false;
            total += count;
            narrow_group(s, first, width * 0.6);
        }
        if (total == 0) return true;
        if (round >= 3 && total > n / 4 + (round < 8 ? 2 : 0)) return false;
    }
}

ALWAYS_INLINE Real greater(Real a, Real b) { return a > b ? a : b; }
ALWAYS_INLINE Real lesser(Real a, Real b) { return a < b ? a : b; }

bool separated_eigenvalues_within(double tolerance, Index n, double *d, const double *e)
{
    /* Gershgorin's interval. The sum only looks for NaN and Inf. */
    Real above = fabs(e[n - 2]), low = d[n - 1] - above, high = d[n - 1] + above;
    Real least_coupling = above, least_diagonal = fabs(d[n - 1]), sum = d[n - 1];
    above = 0;
    for (Index k = 0; k < n - 1; k++) {
        Real below = fabs(e[k]), radius = above + below;
        low = lesser(low, d[k] - radius), high = greater(high, d[k] + radius);
        least_coupling = lesser(least_coupling, below);
        least_diagonal = lesser(least_diagonal, fabs(d[k]));
        sum += d[k] + below, above = below;
    }
    Real norm = greater(high, -low);
    if (!isfinite(sum) || !(norm > SAFE_MIN / ULP && norm < SAFE_MAX * ULP) ||
        least_coupling < LEAST_COUPLING * norm)
        return false;

    OPEN_SCRATCH(scratch);
    Index length = round_up(n, LANES);
    Real *numbers = take(&scratch, Real, 5 * length), scale = normalizer(vsplat(norm))[0];
    Search s = {n,
                numbers,
                numbers + length,
                numbers + 2 * length,
                numbers + 3 * length,
                numbers + 4 * length,
                tolerance,
                least_diagonal * scale};
    s.diagonal[0] = d[0] * scale;
    for (Index k = 1; k < n; k++)
        s.diagonal[k] = d[k] * scale, s.squares[k] = square(e[k - 1] * scale);
    low *= scale, high *= scale;

    if (n > GROUP_LANES) bracket_on_grid(&s, low, high);
    else
        for (Index j = 0; j < n; j += LANES)
            vstore(s.low + j, vsplat(low)), vstore(s.high + j, vsplat(high));
    if (!isolate(&s, (high - low) / (Real)n)) return false;
    for (Index first = 0; first < n; first += GROUP_LANES)
        if (!polish_group(&s, first)) return false;

    Real unscale = 1 / scale;
    for (Index j = 0; j < n; j++) d[j] = s.roots[j] * unscale;
    return true;
}

bool separated_eigenvalues(Index n, Real *d, const Real *e)
{
    return separated_eigenvalues_within(ROUNDOFF, n, d, e);
}
#endif
