#include "lapack/symmetric_eigen/interval_list.h"

#include "core/scratch.h"

static bool is_narrow(const IntervalList *list, CountedInterval v)
{
    Real magnitude = larger(fabs(v.low), fabs(v.high));
    return v.high - v.low <= larger(list->absolute, list->relative * magnitude);
}

/* Returns false if both halves have eigenvalues and the list is full. */
static bool keep_occupied_halves(IntervalList *list, CountedInterval *v, Real x, Index count)
{
    count = clamp(count, v->low_count, v->high_count);
    if (count > v->low_count && count < v->high_count) {
        if (list->count == list->room) return false;
        list->items[list->count++] = (CountedInterval){x, v->high, count, v->high_count, 0};
    }
    if (count > v->low_count) v->high = x, v->high_count = count;
    else v->low = x;
    return true;
}

static void keep_target_half(CountedInterval *v, Real x, Index count)
{
    if (count <= v->target) v->low = x, v->low_count = count;
    if (count >= v->target) v->high = x, v->high_count = count;
}

/* It seeks the targets if it is given first cuts. */
static Index halve(const Sturm *T, Index halvings, const Real *first_cuts, IntervalList *list)
{
    OPEN_SCRATCH(scratch);
    Real *cuts = take(&scratch, Real, list->room);
    Index *counts = take(&scratch, Index, list->room), done = 0;
    for (Index level = 0; level < halvings && done < list->count; level++) {
        CountedInterval *open = list->items + done;
        Index count = list->count - done;
        for (Index j = 0; j < count; j++)
            cuts[j] = first_cuts && level == 0 ? first_cuts[j] : (open[j].low + open[j].high) / 2;
        kernel(count_eigenvalues)(T, count, cuts, counts);
        for (Index j = 0; j < count; j++) {
            if (first_cuts) keep_target_half(open + j, cuts[j], counts[j]);
            else if (!keep_occupied_halves(list, open + j, cuts[j], counts[j]))
                return list->room + 1;
        }
        for (Index j = done; j < list->count; j++) {
            CountedInterval v = list->items[j];
            if (!is_narrow(list, v) && (first_cuts || v.low_count < v.high_count)) continue;
            list->items[j] = list->items[done];
            list->items[done++] = v;
        }
    }
    return list->count - done;
}

Index isolate_eigenvalues(const Sturm *T, Index halvings, IntervalList *list)
{
    return halve(T, halvings, NULL, list);
}

Index invert_counts(const Sturm *T, Index halvings, const Real *first_cuts, IntervalList *list)
{
    return halve(T, halvings, first_cuts, list);
}
