#include "lapack/symmetric_eigen/bisection.h"

#include "lapack/auxiliary/norms.h"
#include "lapack/symmetric_eigen/safe_scaling.h"

/* The matrix times a factor, with 0 for what is negligible beside its neighbours on the diagonal. */
static Sturm new_sturm(Scratch *scratch, Index n, const Real *d, const Real *e, Real *factor)
{
    Real *scaled = take(scratch, Real, n), *squares = take(scratch, Real, n), largest = 1;
    *factor = safe_scaling(tridiagonal_norm('M', n, d, e));
    for (Index i = 0; i < n; i++) scaled[i] = d[i] * *factor;
    for (Index i = 0; i < n - 1; i++) {
        squares[i] = square(e[i] * *factor);
        if (squares[i] < fabs(scaled[i] * scaled[i + 1]) * square(ULP) + SAFE_MIN) squares[i] = 0;
        largest = larger(largest, squares[i]);
    }
    return sturm_of_elements(n, scaled, squares, SAFE_MIN * largest);
}

static Index count_in_block(const Sturm *T, Blocks blocks, Index b, Real x)
{
    Sturm part = sturm_of_block(T, block_rows(blocks, b));
    return count_below(&part, x);
}

/* How many of the `total` lowest eigenvalues each block has, given a narrow bracket of the last of
 * them or of the next. Eigenvalues inside it are ties, which go to the earlier blocks. */
static void share_lowest(const Sturm *T, Blocks blocks, Bracket border, Index total, Index *shares)
{
    for (Index b = 0; b < blocks.count; b++)
        total -= shares[b] = count_in_block(T, blocks, b, border.low);
    for (Index b = 0; b < blocks.count && total > 0; b++) {
        Index ties = clamp(count_in_block(T, blocks, b, border.high) - shares[b], 0, total);
        shares[b] += ties, total -= ties;
    }
}

Bracket select_in_blocks(Selection s, const Sturm *T, Blocks blocks, Range *places)
{
    if (s.by_value) {
        for (Index b = 0; b < blocks.count; b++)
            places[b] =
                (Range){count_in_block(T, blocks, b, s.low), count_in_block(T, blocks, b, s.high)};
        return (Bracket){.low = s.low, .high = s.high};
    }
    Bracket all = whole_spectrum(T), first = bracket_round(all.low, 0, 0),
            last = bracket_round(all.high, 0, 0);
    all.tolerance = ROUNDOFF * magnitude_of(all);
    if (s.tolerance > 0) all.tolerance = smaller(all.tolerance, s.tolerance);
    if (s.from > 0) first = bracket_eigenvalue(T, all, s.from, 0);
    if (s.to < T->n) last = bracket_eigenvalue(T, all, s.to - 1, 0);

    OPEN_SCRATCH(scratch);
    Index *from = take(&scratch, Index, blocks.count), *to = take(&scratch, Index, blocks.count);
    share_lowest(T, blocks, first, s.from, from);
    share_lowest(T, blocks, last, s.to, to);
    for (Index b = 0; b < blocks.count; b++) places[b] = (Range){from[b], to[b]};
    Real reach = 2 * T->least_pivot; /* a count takes in what lies so little above its shift */
    return (Bracket){.low = first.low, .high = last.high + reach};
}

/* Narrows `within`, whose tolerance may be 0 for the default, round each of a block's places. */
static void bisect_block(const Sturm *T, Bracket within, Real relative, Range places, Index b,
                         BlockSpectrum *found)
{
    OPEN_SCRATCH(scratch);
    Sturm part = sturm_of_block(T, block_rows(found->blocks, b));
    Bracket start = whole_spectrum(&part);
    start.tolerance = within.tolerance > 0 ? within.tolerance : ROUNDOFF * magnitude_of(start);
    start.low = part.n == 1 ? part.d[0] : larger(start.low, within.low);
    start.high = part.n == 1 ? part.d[0] : smaller(start.high, within.high);

    Index count = places.to - places.from;
    Bracket *brackets = take(&scratch, Bracket, count);
    for (Index i = 0; i < count; i++) brackets[i] = start, brackets[i].place = places.from + i;
    narrow_brackets(&part, relative, count, brackets);
    for (Index i = 0; i < count; i++) append_eigenvalue(found, b, brackets[i]);
}

void bisect_blocks(Selection s, const Sturm *T, Real relative, BlockSpectrum *found)
{
    OPEN_SCRATCH(scratch);
    Range *places = take(&scratch, Range, found->blocks.count);
    Bracket within;
    if (found->blocks.count > 1 || s.by_value)
        within = select_in_blocks(s, T, found->blocks, places);
    else within = whole_spectrum(T), places[0] = (Range){s.from, s.to};
    within.tolerance = s.tolerance;
    found->count = 0;
    for (Index b = 0; b < found->blocks.count; b++)
        if (places[b].to > places[b].from) bisect_block(T, within, relative, places[b], b, found);
}

void bisect(Selection s, Index n, const Real *d, const Real *e, BlockSpectrum *found)
{
    OPEN_SCRATCH(scratch);
    Real factor;
    Sturm T = new_sturm(&scratch, n, d, e, &factor);
    found->blocks.count = 0;
    for (Index i = 1; i <= n; i++)
        if (i == n || T.squares[i - 1] == 0)
            set_integer(found->blocks.ends, found->blocks.count++, i);
    bisect_blocks(scaled_selection(s, factor), &T, 2 * ULP, found);
    unscale(factor, found->values, found->count);
    unscale(factor, found->errors, found->count);
}

Selection selection_by_place(Selection s, Index n, const Real *d, const Real *e)
{
    if (!s.by_value) return s;
    OPEN_SCRATCH(scratch);
    Real factor;
    Sturm T = new_sturm(&scratch, n, d, e, &factor);
    s.by_value = false;
    s.from = count_below(&T, s.low * factor);
    s.to = max(s.from, count_below(&T, s.high * factor));
    return s;
}

static Real geometric_mean(Real a, Real b) { return sqrt(fabs(a)) * sqrt(fabs(b)); }

void split_into_blocks(Index n, const Real *d, Real *e, Real *squares, Real threshold,
                       Blocks *blocks)
{
    blocks->count = 0;
    for (Index i = 0; i < n; i++) {
        bool ends_block =
            i == n - 1 ||
            fabs(e[i]) <= (threshold < 0 ? -threshold : threshold * geometric_mean(d[i], d[i + 1]));
        if (!ends_block) continue;
        e[i] = squares[i] = 0;
        set_integer(blocks->ends, blocks->count++, i + 1);
    }
}

bool has_relative_accuracy(Index n, const Real *d, const Real *e)
{
    Real before = 0;
    for (Index i = 0; i < n; i++) {
        Real after = i + 1 < n ? fabs(e[i]) / geometric_mean(d[i], d[i + 1]) : 0;
        if (d[i] == 0 || !(before + after < (Real)0.999)) return false;
        before = after;
    }
    return true;
}
