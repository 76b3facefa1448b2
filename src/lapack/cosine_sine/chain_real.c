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
        theta[i] = atan2(chain[0].part[1], chain[0].part[0]);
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

/* A zero on the diagonal of either left block gives a zero shift once it is near the end. */
static Shift choose_shift(const Level *chain, Index last)
{
    Real least[2];
    for (Index a = 0, k = 2 * last - 1; a < 2; a++)
        least[a] = singular_values_2x2(link_of(chain, k - 2, 0, a), link_of(chain, k - 1, a, 0),
                                       link_of(chain, k, 0, a))
                       .minor;
    bool is_sine = least[1] < least[0];
    return (Shift){least[is_sine] > NEGLIGIBLE ? least[is_sine] : 0, is_sine};
}

/* Before level k is restored, element [a][b][i] is where half a of level k + 2 i meets half b of the
 * level before k, or of the level after it. */
typedef struct {
    Real before[2][2][2], after[2][2][2];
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
    Level weights = k < 2 * chase->first ? (Level){{0}} : outgoing(chase->chain, k - 1);
    Real x = weights.part[0] * bulge->before[a][0][0] + weights.part[1] * bulge->before[a][1][0];
    Real y = weights.part[0] * bulge->before[a][0][1] + weights.part[1] * bulge->before[a][1][1];
    Index line = (k & 1 ? (k + 1) / 2 - a : k / 2) - chase->first;
    if (line < 0 || line >= chase->last - chase->first) return (RealRotation){1, 0, x};

    Real squared = x * x + y * y, r = sqrt(squared);
    RealRotation g;
    if (unlikely(squared <= NEGLIGIBLE * NEGLIGIBLE)) {
        const Real *row = chase->shift.is_sine ? bulge->after[a][1 - a] : bulge->after[a][a];
        g = shifted_rotation(row[0], row[1], chase->shift.value), g.r = 0;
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
    Real r[2];
#pragma GCC unroll 2
    for (Index a = 0; a < 2; a++) {
        RealRotation g = chasing_rotation(chase, bulge, k, a);
        r[a] = g.r;
#pragma GCC unroll 2
        for (Index b = 0; b < 2; b++) {
            Real x = bulge->after[a][b][0], y = bulge->after[a][b][1];
            Real fresh = k + 2 > 2 * chase->last ? 0 : link_of(chase->chain, k + 2, a, b);
            moved.before[b][a][0] = g.c * x + g.s * y, moved.before[b][a][1] = g.s * fresh;
            moved.after[b][a][0] = g.c * y - g.s * x, moved.after[b][a][1] = g.c * fresh;
        }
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
    for (Index a = 0; a < 2; a++)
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
