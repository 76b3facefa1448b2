/* Braman, Byers and Mathias, "The multishift QR algorithm", parts I and II, SIMAX 23, 2002: sweeps
 * of many small bulges alternate with aggressive early deflation, which also supplies the shifts. */
#include "lapack/schur/iteration.h"

enum { EXCEPTIONAL_PERIOD = 6, MOST_IDLE_SWEEPS = 300 };

/* Up to this order, one bulge at a time is faster. */
static Index largest_small_order(void) { return tuned(IS_COMPLEX ? 72 : 150, 7); }

static Index window_for(Index n)
{
    return tuned(n < 1200   ? clamp(n / 11, IS_COMPLEX ? 12 : 16, 64)
                 : n < 3000 ? 96
                            : 160,
                 n / 3 + 1);
}

static void sweep_with_shifts(const Schur *s, Range active, Index count, bool is_exceptional)
{
    OPEN_SCRATCH(scratch);
    ShiftPair *shifts = take(&scratch, ShiftPair, count / 2 + 1);
    Index pairs =
        is_exceptional ? 0 : pair_shifts(row_range(s->w, active.to - count, active.to), shifts);
    if (pairs == 0)
        for (Index k = active.to - 1; k > active.from && pairs < max(count / 2, 1); k -= 2)
            shifts[pairs++] = exceptional_shifts(s->H, k);
    multishift_sweep(s, active, shifts, pairs);
}

Index multishift_qr(const Schur *s, Range active)
{
    if (active.to - active.from <= largest_small_order()) return small_qr(s, active);

    Index small = largest_small_order() / 2;

    for (Index end = active.to, idle = 0; end > active.from;) {
        if (idle > MOST_IDLE_SWEEPS || !is_finite(at(s->H, end - 1, end - 1))) return end;
        Index top = split_off_block(s->H, (Range){active.from, end}, 3 * idle), n = end - top;
        Index window = n <= small ? n : min(window_for(n) << min(idle / 4, 2), n / 2);
        Deflation found = deflate_early(s, (Range){top, end}, window);
        end -= found.deflated;
        idle = found.deflated ? 0 : idle + 1;

        /* After a good harvest, another is likely with no sweep. */
        if (found.deflated == 0 || (4 * found.deflated <= window && end - top > small))
            sweep_with_shifts(s, (Range){top, end}, found.shifts,
                              idle > 0 && idle % EXCEPTIONAL_PERIOD == 0);
    }
    return 0;
}
