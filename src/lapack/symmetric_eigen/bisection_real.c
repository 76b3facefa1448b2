/* Demmel, Dhillon and Ren, "On the correctness of some bisection-like parallel eigenvalue algorithms
 * in floating point arithmetic" (ETNA 3, 1995). */
#include "lapack/symmetric_eigen/bisection.h"

#include "core/threads.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/sorting.h"
#include "lapack/kernels/sturm.h"
#include "lapack/symmetric_eigen/reduction.h"

typedef struct {
    Sturm T;
    Interval start;
    Real tolerance;
    Index first, count;
    Interval *found;
} Search;

/* The matrix times a factor, with 0 for what is negligible beside its neighbours on the diagonal. */
static Sturm new_sturm(Scratch *scratch, Index n, const Real *d, const Real *e, Real *factor)
{
    Real *scaled = take(scratch, Real, n), *squares = take(scratch, Real, n), largest = 1;
    *factor = safe_scaling(tridiagonal_norm('M', n, d, e));
    for (Index i = 0; i < n; i++) scaled[i] = d[i] * *factor;
    squares[0] = 0;
    for (Index i = 1; i < n; i++) {
        squares[i] = square(e[i - 1] * *factor);
        if (squares[i] < fabs(scaled[i - 1] * scaled[i]) * square(ULP) + SAFE_MIN) squares[i] = 0;
        largest = larger(largest, squares[i]);
    }
    return (Sturm){n, scaled, squares, SAFE_MIN * largest};
}

/* Within Gershgorin's bounds, widened by what rounding can do to a count. */
static Search new_search(Sturm T, Real tolerance)
{
    Real low = T.d[0], high = low, before = 0;
    for (Index i = 0; i < T.n; i++) {
        Real after = i + 1 < T.n ? sqrt(T.squares[i + 1]) : 0;
        low = smaller(low, T.d[i] - before - after), high = larger(high, T.d[i] + before + after);
        before = after;
    }
    Real norm = larger(-low, high), margin = 16 * ULP * norm + 4 * T.least_pivot;
    return (Search){.T = T,
                    .start = {low - margin, high + margin},
                    .tolerance = tolerance > 0 ? tolerance : ROUNDOFF * norm};
}

static void search_piece(void *context, Index piece)
{
    Search *s = context;
    Index from = piece * BISECTION_GRAIN;
    kernel(bisect_intervals)(&s->T, s->start, s->tolerance, s->first + from,
                             min(s->count - from, BISECTION_GRAIN), s->found + from);
}

static Interval interval_of(const Search *s, Index place)
{
    Interval found;
    kernel(bisect_intervals)(&s->T, s->start, s->tolerance, place, 1, &found);
    return found;
}

/* The eigenvalues of an unreduced block that s selects. Returns how many. */
static Index bisect_block(Selection s, Sturm T, Real *values)
{
    if (s.by_value) {
        s.from = kernel(count_eigenvalues)(&T, s.low), s.to = kernel(count_eigenvalues)(&T, s.high);
    }
    Index count = s.to - s.from;
    if (count <= 0) return 0;
    if (T.n == 1) {
        values[0] = T.d[0];
        return 1;
    }
    OPEN_SCRATCH(scratch);
    Search search = new_search(T, s.tolerance);
    if (s.by_value)
        search.start =
            (Interval){larger(search.start.low, s.low), smaller(search.start.high, s.high)};
    search.first = s.from, search.count = count, search.found = take(&scratch, Interval, count);
    parallel_for(threads_for(30 * (double)T.n * (double)count), ceil_div(count, BISECTION_GRAIN),
                 search_piece, &search);
    for (Index i = 0; i < count; i++) values[i] = (search.found[i].low + search.found[i].high) / 2;
    return count;
}

/* Keeps `count` values, from this place in ascending order. */
static void trim(BlockSpectrum *found, Index first, Index count)
{
    OPEN_SCRATCH(scratch);
    Index *order = take(&scratch, Index, found->count), kept = 0;
    bool *is_kept = take(&scratch, bool, found->count);
    sorting_order(ASCENDING, found->values, found->count, order);
    for (Index i = 0; i < found->count; i++) is_kept[order[i]] = i >= first && i < first + count;
    for (Index i = 0; i < found->count; i++) {
        if (!is_kept[i]) continue;
        found->values[kept] = found->values[i];
        set_integer(found->blocks, kept++, integer_at(found->blocks, i));
    }
    found->count = kept;
}

void bisect(Selection s, Index n, const Real *d, const Real *e, BlockSpectrum *found)
{
    OPEN_SCRATCH(scratch);
    Real factor;
    Sturm T = new_sturm(&scratch, n, d, e, &factor);
    s = scaled_selection(s, factor);
    found->count = found->block_count = 0;
    for (Index i = 1; i <= n; i++)
        if (i == n || T.squares[i] == 0) set_integer(found->ends, found->block_count++, i);

    /* Places mean nothing to a block, so they become values, which may take in a few too many. */
    bool may_exceed = !s.by_value && found->block_count > 1;
    if (may_exceed) {
        Search whole = new_search(T, s.tolerance);
        s.by_value = true;
        s.low = s.from == 0 ? -INFINITY : interval_of(&whole, s.from).low;
        s.high = s.to == n ? INFINITY : interval_of(&whole, s.to - 1).high;
    }
    for (Index b = 0, from = 0; b < found->block_count; b++) {
        Index to = integer_at(found->ends, b);
        Sturm part = {to - from, T.d + from, T.squares + from, T.least_pivot};
        for (Index left = bisect_block(s, part, found->values + found->count); left > 0; left--)
            set_integer(found->blocks, found->count++, b + 1);
        from = to;
    }
    if (may_exceed) trim(found, s.from - kernel(count_eigenvalues)(&T, s.low), s.to - s.from);
    for (Index i = 0; i < found->count; i++) found->values[i] /= factor;
}

Selection selection_by_place(Selection s, Index n, const Real *d, const Real *e)
{
    if (!s.by_value) return s;
    OPEN_SCRATCH(scratch);
    Real factor;
    Sturm T = new_sturm(&scratch, n, d, e, &factor);
    s.by_value = false;
    s.from = kernel(count_eigenvalues)(&T, s.low * factor);
    s.to = max(s.from, kernel(count_eigenvalues)(&T, s.high * factor));
    return s;
}

bool has_relative_accuracy(Index n, const Real *d, const Real *e)
{
    Real before = 0;
    for (Index i = 0; i < n; i++) {
        Real after = i + 1 < n ? fabs(e[i]) / (sqrt(fabs(d[i])) * sqrt(fabs(d[i + 1]))) : 0;
        if (d[i] == 0 || !(before + after < (Real)0.999)) return false;
        before = after;
    }
    return true;
}
