/* A sweep disturbs the first columns by a shifted rotation, and reduces the matrix to its form again.
 * As in the dense reduction, each rotation comes from a weighted sum over two blocks, so it is
 * accurate as long as either block knows it. */
#include "lapack/cosine_sine/chain.h"

#include "lapack/auxiliary/small_eigen.h"

#define NEGLIGIBLE (4 * ULP)

void chain_from_angles(Index n, const Real *theta, const Real *phi, Level *chain)
{
    for (Index i = 0; i < n; i++) chain[2 * i] = (Level){{cos(theta[i]), sin(theta[i])}};
    for (Index i = 0; i < n - 1; i++) chain[2 * i + 1] = (Level){{sin(phi[i]), cos(phi[i])}};
}

void chain_to_angles(Index n, const Level *chain, Real *theta, Real *phi)
{
    for (Index i = 0; i < n; i++, chain += 2) {
        theta[i] = atan(tangent_of(chain[0]));
        if (phi && i < n - 1) phi[i] = atan2(chain[1].part[0], chain[1].part[1]);
    }
}

RealRotation shifted_rotation(Real x, Real y, Real shift)
{
    Real size = larger(fabs(x), fabs(shift));
    if (size == 0 || (fabs(x) == fabs(shift) && y == 0)) return (RealRotation){0, 1, 0};
    RealRotation g = make_real_rotation(
        (fabs(x) - fabs(shift)) * (fabs(x) / size + fabs(shift) / size), x / size * y);
    return g.r < 0 ? (RealRotation){-g.c, -g.s, -g.r} : g;
}

/* An angle, as the smaller of its cosine and its sine. */
typedef struct {
    Real value;
    bool is_sine;
} Shift;

/* Wilkinson's shift, from the right block that holds the smaller part of the last angle. If that
 * part is zero, so is the shift, and one sweep deflates it. */
static Shift choose_shift(const Level *chain, Index last)
{
    Index k = 2 * last;
    bool is_sine = fabs(chain[k].part[1]) < fabs(chain[k].part[0]);
    Real f = link_of(chain, k - 2, !is_sine, 1), g = link_of(chain, k - 1, 1, !is_sine);
    Real h = link_of(chain, k, !is_sine, 1);
    if (fabs(h) <= NEGLIGIBLE) return (Shift){0, is_sine};
    ValuePair values = singular_values_2x2(f, g, h);
    Real value = f * f + g * g >= h * h ? values.minor : values.major;
    return (Shift){value > NEGLIGIBLE ? value : 0, is_sine};
}

/* What a sweep carries. Before level k is restored, half a of levels k and k + 2 meets the level before
 * k in two parallel columns, whose weighted sum is lead[a], and half b of the level after k in
 * after[a][b]. */
typedef struct {
    Real lead[2][2], after[2][2][2];
} Bulge;

typedef struct {
    Level *chain;
    Index first, last;
    Shift shift;
    Sweep records[4];
} Chase;

/* Rotates half a of level k with that of level k + 2. Where the bulge has vanished, the block has
 * split and the sweep starts afresh. */
ALWAYS_INLINE RealRotation chasing_rotation(const Chase *chase, const Bulge *bulge, Index k,
                                            Index a)
{
    Real x = bulge->lead[a][0], y = bulge->lead[a][1];
    Index line = (k & 1 ? (k + 1) / 2 - a : k / 2) - chase->first;
    if (line < 0 || line >= chase->last - chase->first) return (RealRotation){1, 0, x};

    Real squared = x * x + y * y, r = sqrt(squared);
    RealRotation g;
    if (unlikely(squared <= NEGLIGIBLE * NEGLIGIBLE)) {
        const Real *cosines = bulge->after[a][a], *sines = bulge->after[a][1 - a];
        g = chase->shift.is_sine ? shifted_rotation(sines[0], sines[1], chase->shift.value)
                                 : shifted_rotation(cosines[0], cosines[1], chase->shift.value);
        g.r = 0;
    } else {
        g = (RealRotation){x / r, y / r, r};
    }
    const Sweep *record = chase->records + 2 * (k & 1) + a;
    record->cosines[line] = g.c * fabs(g.c), record->sines[line] = g.s * fabs(g.s);
    return g;
}

ALWAYS_INLINE Bulge restore_level(const Chase *chase, const Bulge *bulge, Index k)
{
    Bulge moved;
    Real r[2], before[2][2][2];
#pragma GCC unroll 2
    for (Index a = 0; a < 2; a++) {
        RealRotation g = chasing_rotation(chase, bulge, k, a);
        r[a] = g.r;
#pragma GCC unroll 2
        for (Index b = 0; b < 2; b++) {
            Real x = bulge->after[a][b][0], y = bulge->after[a][b][1];
            Real fresh = k + 2 > 2 * chase->last ? 0 : link_of(chase->chain, k + 2, a, b);
            before[b][a][0] = g.c * x + g.s * y, before[b][a][1] = g.s * fresh;
            moved.after[b][a][0] = g.c * y - g.s * x, moved.after[b][a][1] = g.c * fresh;
        }
    }
    Level weights = outgoing(k < 2 * chase->first ? chase->chain[k] : (Level){{r[0], r[1]}}, k);
#pragma GCC unroll 2
    for (Index b = 0; b < 2; b++) {
        moved.lead[b][0] = weights.part[0] * before[b][0][0] + weights.part[1] * before[b][1][0];
        moved.lead[b][1] = weights.part[0] * before[b][0][1] + weights.part[1] * before[b][1][1];
    }

    /* The length is 1 but for rounding, so one Newton step normalizes it. */
    Real excess = (square(r[0]) + square(r[1]) - 1) / 2;
    if (k >= 2 * chase->first)
        chase->chain[k] = (Level){{r[0] - excess * r[0], r[1] - excess * r[1]}};
    return moved;
}

static void sweep(const Chase *chase)
{
    Index start = 2 * chase->first - 1;
    Bulge bulge = {0};
#pragma GCC unroll 2
    for (Index a = 0; a < 2; a++)
#pragma GCC unroll 2
        for (Index b = 0; b < 2; b++) {
            bulge.after[a][b][0] = link_of(chase->chain, start, a, b);
            bulge.after[a][b][1] = link_of(chase->chain, start + 1, b, a);
        }
    for (Index i = chase->first; i <= chase->last; i++) {
        Bulge halfway = restore_level(chase, &bulge, 2 * i - 1);
        bulge = restore_level(chase, &halfway, 2 * i);
    }
}

/* Whether the phi before theta i is negligible. If so, it becomes zero. */
static bool splits_before(Level *chain, Index i)
{
    Level *level = chain + 2 * i - 1;
    if (fabs(level->part[0]) > NEGLIGIBLE) return false;
    *level = (Level){{0, copysign((Real)1, level->part[1])}};
    return true;
}

bool record_chain_sweeps(ChainIteration *it, Batch batches[4])
{
    for (;; it->sweeps_left--) {
        while (it->last > 0 && splits_before(it->chain, it->last)) it->last--;
        if (it->last <= 0 || it->sweeps_left == 0) return false;

        Chase chase = {it->chain, it->last - 1, it->last,
                       .shift = choose_shift(it->chain, it->last)};
        while (!splits_before(it->chain, chase.first)) chase.first--;
        for (int i = 0; i < 4; i++) /* the batches are alike, so they fill up together */
            if (!add_sweep(batches + i, chase.first, chase.last, chase.records + i)) return true;
        sweep(&chase);
    }
}
