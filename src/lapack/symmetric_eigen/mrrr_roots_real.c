#include "lapack/auxiliary/random.h"
#include "lapack/auxiliary/sorting.h"
#include "lapack/svd/dqds.h"
#include "lapack/symmetric_eigen/mrrr.h"
#include "lapack/symmetric_eigen/representation.h"

/* The pivots of T - shift, if all have the given sign. */
static bool has_definite_factors(const Sturm *T, const Real *e, Real shift, Real sign, Real *pivots)
{
    for (Index i = 0; i < T->n; i++) {
        pivots[i] = (T->d[i] - shift) - (i > 0 ? e[i - 1] / pivots[i - 1] * e[i - 1] : 0);
        if (!(sign * pivots[i] > 0)) return false;
    }
    return true;
}

/* Relative gaps are widest near the shift, so it goes to the end where more wanted values lie. */
static bool prefers_low_end(const Sturm *T, Real low, Real high, Range places)
{
    Real quarter = (high - low) / 4;
    Index near_low = clamp(count_below(T, low + quarter), places.from, places.to) - places.from;
    return near_low >= places.to - clamp(count_below(T, high - quarter), places.from, places.to);
}

/* Replaces the block T, in d and l, by definite factors, which fix every eigenvalue to high relative
 * accuracy. Returns a bracket of them all. */
static Bracket factor_at_end(const Sturm *T, Range places, Real *d, Real *l)
{
    OPEN_SCRATCH(scratch);
    Index n = T->n;
    Bracket all = whole_spectrum(T);
    all.tolerance = ULP * (all.high - all.low);
    Real low = bracket_eigenvalue(T, all, 0, 0).low,
         high = bracket_eigenvalue(T, all, n - 1, 0).high;
    Real sign = prefers_low_end(T, low, high, places) ? 1 : -1, end = sign > 0 ? low : high;
    Real *pivots = take(&scratch, Real, n),
         margin = all.tolerance + 2 * ULP * fabs(end) + T->least_pivot;
    while (!has_definite_factors(T, l, end - sign * margin, sign, pivots) && isfinite(margin))
        margin *= 2;

    for (Index i = 0; i < n; i++) d[i] = pivots[i];
    for (Index i = 0; i < n - 1; i++) l[i] /= d[i];
    l[n - 1] = end - sign * margin;
    Real reach = sign * (all.high - all.low + 2 * margin);
    return (Bracket){.low = smaller(reach, 0), .high = larger(reach, 0)};
}

/* Copies of one submatrix have eigenvalues that no shift can part, unless the copies differ a little
 * (Dhillon, Parlett and Voemel, "Glued matrices and the MRRR algorithm", SISC 27, 2005). */
static void perturb(Seed *seed, Index n, Real *x)
{
    for (Index i = 0; i < n; i++) {
        Real uniform;
        draw_uniform(seed, &uniform, 1);
        x[i] += x[i] * (4 * ULP * (2 * uniform - 1));
    }
}

/* Moves the brackets close to their eigenvalues, if the qd algorithm converges. */
static void estimate_by_qd(const Representation *R, Index count, Bracket *brackets)
{
    OPEN_SCRATCH(scratch);
    Index n = R->n;
    Dqds state = {.array = {take(&scratch, Real, 4 * n), 0, n - 1, 0}};
    Real *values = state.array.z;
    for (Index i = 0; i < n; i++) {
        qd_q(state.array, i) = fabs(R->d[i]);
        qd_e(state.array, i) = i + 1 < n ? fabs(R->lld[i]) : 0;
    }
    if (!qd_eigenvalues(&state)) return;
    for (Index i = 0; i < n; i++) values[i] = copysign(values[4 * i], R->d[0]);
    sort_reals(ASCENDING, values, n);
    for (Bracket *b = brackets; b < brackets + count; b++)
        *b = bracket_round(values[b->place], 16 * ULP * fabs(values[b->place]), b->place);
}

static void solve_block(const Sturm *T, Index b, Range places, Real relative, Real upper_bound,
                        Roots *roots)
{
    OPEN_SCRATCH(scratch);
    Range rows = block_rows(roots->spectrum.blocks, b);
    Index n = rows.to - rows.from, count = max(places.to - places.from, 0);
    Real *d = roots->d + rows.from, *l = roots->l + rows.from,
         *gaps = roots->gaps + roots->spectrum.count;
    if (n == 1) {
        if (count > 0)
            append_eigenvalue(&roots->spectrum, b, bracket_round(d[0], 0, 0)), gaps[0] = 0;
        l[0] = 0;
        return;
    }
    Sturm part = sturm_of_block(T, rows);
    Bracket all = factor_at_end(&part, places, d, l),
            *brackets = take(&scratch, Bracket, count + 1);
    Seed seed = 1;
    perturb(&seed, n, d);
    perturb(&seed, n - 1, l);

    Representation R = new_representation(&scratch, n, d, l, roots->least_pivot);
    Sturm factors = sturm_of_representation(&R);
    for (Index i = 0; i < count; i++) brackets[i] = all, brackets[i].place = places.from + i;
    if (2 * count > n) estimate_by_qd(&R, count, brackets);
    refine_brackets(&factors, relative, count, brackets);
    brackets[count] = bracket_round(upper_bound - l[n - 1], 0, places.to);
    for (Index i = 0; i < count; i++) {
        append_eigenvalue(&roots->spectrum, b, brackets[i]);
        gaps[i] = gap_between(brackets[i], brackets[i + 1]);
    }
}

Bracket mrrr_roots(Selection s, const Sturm *T, Real relative, Roots *roots)
{
    OPEN_SCRATCH(scratch);
    Blocks blocks = roots->spectrum.blocks;
    Range *places = take(&scratch, Range, blocks.count);
    Bracket within = select_in_blocks(s, T, blocks, places);
    roots->spectrum.count = 0;
    for (Index b = 0; b < blocks.count; b++)
        solve_block(T, b, places[b], relative, within.high, roots);
    return within;
}
