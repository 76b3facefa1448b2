#include "lapack/symmetric_eigen/representation.h"

#include "lapack/auxiliary/norms.h"

enum { RETREATS = 6, MODEST_GROWTH = 8 };

Representation new_representation(Scratch *scratch, Index n, const Real *d, const Real *l,
                                  Real least_pivot)
{
    Real *ld = take(scratch, Real, n), *lld = take(scratch, Real, n);
    for (Index i = 0; i < n - 1; i++) ld[i] = l[i] * d[i], lld[i] = ld[i] * l[i];
    return (Representation){n, d, l, ld, lld, larger(least_pivot, SAFE_MIN)};
}

/* A sum that cancels is replaced by what a far smaller change than rounding to `added` would give. */
static Real nonzero_pivot(const Representation *R, Real carried, Real added)
{
    Real pivot = carried + added;
    return fabs(pivot) < R->least_pivot ? -larger(R->least_pivot, square(ULP) * fabs(added))
                                        : pivot;
}

/* R - shift = L+ D+ L+^T in the given rows. Row i takes over excess[i] from the rows above it. */
static void stationary(const Representation *R, Range rows, Real shift, Real *pivots, Real *excess)
{
    Real taken = rows.from > 0 ? R->lld[rows.from - 1] : 0;
    for (Index i = rows.from; i < rows.to; i++) {
        excess[i] = taken;
        pivots[i] = nonzero_pivot(R, taken - shift, R->d[i]);
        if (i + 1 < rows.to) taken = (taken - shift) / pivots[i] * R->lld[i];
    }
}

/* R - shift = U- D- U-^T, from the last row up. Row i's pivot is rest[i] + lld[i - 1]. */
static void progressive(const Representation *R, Range rows, Real shift, Real *pivots, Real *rest)
{
    rest[rows.to - 1] = R->d[rows.to - 1] - shift;
    for (Index i = rows.to - 1; i > rows.from; i--) {
        pivots[i] = nonzero_pivot(R, rest[i], R->lld[i - 1]);
        rest[i - 1] = rest[i] / pivots[i] * R->d[i - 1] - shift;
    }
}

/* The least pivot marks a large element of the eigenvector. One that is 0 is only below its own noise. */
static Index best_twist(Range rows, const Real *excess, const Real *rest)
{
    Index best = rows.from;
    Real least = INFINITY;
    for (Index i = rows.from; i < rows.to; i++) {
        Real pivot = excess[i] + rest[i], size = fabs(pivot == 0 ? ROUNDOFF * rest[i] : pivot);
        if (size <= least) least = size, best = i;
    }
    return best;
}

/* Continues z from the twist, a row at a time in the direction `step`. Returns the last row that it kept. */
static Index extend(const Representation *R, const Real *pivots, Index step, Index end,
                    Real negligible, Matrix z, Twisted *t)
{
    Real known = 1;
    for (Index i = t->twist; i != end; i += step) {
        Real coupling = R->ld[min(i, i + step)], next = -(coupling / pivots[i + step]) * known;
        bool is_cut = (fabs(known) + fabs(next)) * fabs(coupling) < negligible;
        element(z, i + step) = known = is_cut ? 0 : next;
        if (is_cut) return i;
        t->norm_squared += square(next);
    }
    return end;
}

Twisted twisted_vector(const Representation *R, Range rows, Real shift, Index twist,
                       Real negligible, Matrix z)
{
    OPEN_SCRATCH(scratch);
    Real *down = take(&scratch, Real, R->n), *excess = take(&scratch, Real, R->n);
    Real *up = take(&scratch, Real, R->n), *rest = take(&scratch, Real, R->n);
    stationary(R, (Range){rows.from, twist < 0 ? rows.to : twist + 1}, shift, down, excess);
    progressive(R, (Range){twist < 0 ? rows.from : twist, rows.to}, shift, up, rest);
    if (twist < 0) twist = best_twist(rows, excess, rest);

    Twisted t = {.twist = twist, .pivot = excess[twist] + rest[twist], .norm_squared = 1};
    for (Index i = rows.from; i < rows.to; i++)
        t.negatives += (i < twist ? down[i] : i > twist ? up[i] : t.pivot) < 0;
    element(z, twist) = 1;
    t.support.from = extend(R, down, -1, rows.from, negligible, z, &t);
    t.support.to = extend(R, up, 1, rows.to - 1, negligible, z, &t) + 1;
    return t;
}

/* Small pivots do not prove that the factors fix the cluster to high relative accuracy, but they nearly
 * always do. Near shifts part the cluster best, so it tries both ends and then retreats from them. */
bool shift_to_cluster(const Representation *R, Cluster c, Real diameter, Real *shift, Real *d,
                      Real *l)
{
    OPEN_SCRATCH(scratch);
    Real *pivots = take(&scratch, Real, R->n), *excess = take(&scratch, Real, R->n);
    Real margin = 4 * ULP * larger(fabs(c.low), fabs(c.high)), least = INFINITY;
    Real spacing = larger((c.high - c.low) / (Real)max(c.count - 1, 1), 4 * margin);
    for (int attempt = 0; attempt < 2 * (RETREATS + 1) && least > MODEST_GROWTH * diameter;
         attempt++) {
        Real retreat = attempt < 2 ? 0 : ldexp(spacing, attempt / 2 - RETREATS);
        Real tried = attempt % 2 ? c.high + margin + smaller(retreat, c.gap_after / 4)
                                 : c.low - margin - smaller(retreat, c.gap_before / 4);
        stationary(R, (Range){0, R->n}, tried, pivots, excess);
        Real growth = largest_magnitude(pivots, R->n);
        if (!(growth < least)) continue;
        least = growth, *shift = tried;
        for (Index i = 0; i < R->n; i++) d[i] = pivots[i];
    }
    if (isinf(least)) return false;
    for (Index i = 0; i < R->n - 1; i++) l[i] = R->ld[i] / d[i];
    return least * ULP <= diameter;
}
