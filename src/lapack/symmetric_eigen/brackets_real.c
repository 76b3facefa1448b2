/* Demmel, Dhillon and Ren, "On the correctness of some bisection-like parallel eigenvalue algorithms
 * in floating point arithmetic" (ETNA 3, 1995). Lanes that would be idle cut a bracket in more places. */
#include "lapack/symmetric_eigen/brackets.h"

#include "core/threads.h"

/* Enough to halve the largest number down to the smallest. */
enum { MOST_PASSES = IS_SINGLE ? 300 : 2200 };

typedef struct {
    const Sturm *T;
    Real relative;
    Index count;
    Bracket *brackets;
} Search;

Bracket whole_spectrum(const Sturm *T)
{
    Real low = T->d[0], high = low, before = 0;
    for (Index i = 0; i < T->n; i++) {
        Real after = i + 1 < T->n ? sqrt(T->squares[i]) : 0;
        low = smaller(low, T->d[i] - before - after), high = larger(high, T->d[i] + before + after);
        before = after;
    }
    Real margin = 16 * ULP * larger(-low, high) + 4 * T->least_pivot;
    return (Bracket){.low = low - margin, .high = high + margin};
}

/* Returns whether any bracket had to grow. */
static bool widen_once(const Sturm *T, Index count, Bracket *brackets)
{
    Real ends[STURM_GRAIN] = {0};
    Index counts[STURM_GRAIN];
    for (Index i = 0; i < count; i++)
        ends[2 * i] = brackets[i].low, ends[2 * i + 1] = brackets[i].high;
    kernel(count_eigenvalues)(T, 2 * count, ends, counts);
    bool has_grown = false;
    for (Index i = 0; i < count; i++) {
        Bracket *b = brackets + i;
        Real step = 2 * fabs(b->high - b->low) + ULP * magnitude_of(*b) + T->least_pivot;
        if (!isfinite(step)) continue;
        if (counts[2 * i] > b->place) b->low -= step, has_grown = true;
        if (counts[2 * i + 1] <= b->place) b->high += step, has_grown = true;
    }
    return has_grown;
}

void widen_brackets(const Sturm *T, Index count, Bracket *brackets)
{
    for (Index i = 0; i < count; i += STURM_GRAIN / 2)
        for (int pass = 0; pass < MOST_PASSES; pass++)
            if (!widen_once(T, min(count - i, STURM_GRAIN / 2), brackets + i)) break;
}

static bool is_wide(const Search *s, const Bracket *b)
{
    Real width = b->high - b->low;
    return width > b->tolerance && width > s->T->least_pivot &&
           width > s->relative * magnitude_of(*b);
}

/* Brackets that coincide pool their shifts. */
static void cut(const Sturm *T, Index count, Bracket **open)
{
    Real x[STURM_GRAIN];
    Index counts[STURM_GRAIN], each = STURM_GRAIN / count;
    Range shifts[STURM_GRAIN];
    for (Index first = 0, last = 0; first < count; first = last) {
        Real low = open[first]->low, high = open[first]->high;
        while (last < count && open[last]->low == low && open[last]->high == high) last++;
        Index points = (last - first) * each;
        Real step = (high - low) / (Real)(points + 1);
        for (Index j = 0; j < points; j++) x[first * each + j] = low + (Real)(j + 1) * step;
        for (Index i = first; i < last; i++) shifts[i] = (Range){first * each, last * each};
    }
    kernel(count_eigenvalues)(T, count * each, x, counts);
    for (Index i = 0; i < count; i++) {
        Index j = shifts[i].from;
        while (j < shifts[i].to && counts[j] <= open[i]->place) open[i]->low = x[j++];
        if (j < shifts[i].to) open[i]->high = x[j];
    }
}

static void narrow_group(void *context, Index group)
{
    const Search *s = context;
    Bracket *open[STURM_GRAIN];
    Index count = min(s->count - group * STURM_GRAIN, STURM_GRAIN);
    for (Index i = 0; i < count; i++) open[i] = s->brackets + group * STURM_GRAIN + i;
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        Index wide = 0;
        for (Index i = 0; i < count; i++)
            if (is_wide(s, open[i])) open[wide++] = open[i];
        if (wide == 0) return;
        cut(s->T, count = wide, open);
    }
}

/* Brackets of nearly equal eigenvalues may overlap in the wrong order. A bound on one of two ordered
 * eigenvalues holds for the other too. */
static void keep_in_order(Index count, Bracket *b)
{
    for (Index i = 1; i < count; i++)
        if (b[i].place > b[i - 1].place && b[i].low < b[i - 1].low) b[i].low = b[i - 1].low;
    for (Index i = count - 1; i > 0; i--)
        if (b[i].place > b[i - 1].place && b[i - 1].high > b[i].high) b[i - 1].high = b[i].high;
}

void narrow_brackets(const Sturm *T, Real relative, Index count, Bracket *brackets)
{
    Search search = {T, larger(relative, ULP), count, brackets};
    parallel_for(threads_for(10 * (double)T->n * (double)count), ceil_div(count, STURM_GRAIN),
                 narrow_group, &search);
    keep_in_order(count, brackets);
}
