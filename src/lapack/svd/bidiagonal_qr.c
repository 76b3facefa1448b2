#include "blas/blas.h"
#include "blas/level1/rotations.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/rotation_batches.h"
#include "lapack/auxiliary/sorting.h"
#include "lapack/svd/bidiagonal.h"
#include "lapack/svd/qr_sweeps.h"

/* The matrices that one side's rotations act on. */
typedef struct {
    Matrix targets[2];
    Debts debts;
    bool is_fast;
} Side;

static Side new_side(Scratch *scratch, Index n, Matrix first, Matrix second)
{
    Side side = {.targets = {first, second}};
    side.is_fast = (first.rows + second.rows) * REALS_PER_SCALAR > tuned(3 * LINE_REALS, 8);
    for (int t = 0; t < 2 && side.is_fast; t++)
        side.is_fast =
            side.targets[t].rows == 0 || largest_modulus(WHOLE, side.targets[t]) < (Real)0x1p40;
    if (side.is_fast) side.debts = new_debts(scratch, n);
    return side;
}

static void reverse_vectors(const Side *side, Index first, Index last)
{
    for (Index i = first, j = last; i < j; i++, j--) {
        for (int t = 0; t < 2; t++)
            if (side->targets[t].rows)
                swap_vectors(column(side->targets[t], i), column(side->targets[t], j));
        if (!side->is_fast) continue;
        SWAP(side->debts.scales[i], side->debts.scales[j]);
        SWAP(side->debts.errors[i], side->debts.errors[j]);
    }
}

static void apply_batch(const Side *side, Batch *batch, bool is_last)
{
    if (side->targets[0].rows + side->targets[1].rows == 0) return;
    kernel(seal_batch)(batch, side->is_fast ? &side->debts : NULL, is_last);
    for (int t = 0; t < 2; t++)
        if (side->targets[t].rows) rotate_by_batch(side->targets[t], batch);
}

/* Makes the values nonnegative and sorts them, and gives the order for the vectors. */
static void tidy_values(Index n, Real *d, Matrix right, Index *order)
{
    OPEN_SCRATCH(scratch);
    Real *sizes = take(&scratch, Real, n);
    for (Index j = 0; j < n; j++) {
        if (d[j] < 0 && right.rows) scale_by_real(-1, column(right, j));
        sizes[j] = fabs(d[j]);
    }
    sorting_order(DESCENDING, sizes, n, order);
    for (Index j = 0; j < n; j++) d[j] = sizes[order[j]];
}

static Index iterate(bool is_upper, Index n, Real *d, Real *e, const SingularVectors *v)
{
    OPEN_SCRATCH(scratch);
    BidiagonalIteration it = start_bidiagonal_iteration(is_upper, n, d, e, take(&scratch, bool, n));
    Side sides[2] = {new_side(&scratch, n, v->left, v->more_left),
                     new_side(&scratch, n, v->right, (Matrix){0})};
    Index capacity = min(3 * n, tuned(192, 8)), *order = take(&scratch, Index, n), failures = 0;
    Batch batches[2] = {new_batch(&scratch, n, capacity), new_batch(&scratch, n, capacity)};
    for (bool is_last = false; !is_last;) {
        Pause pause = record_bidiagonal_sweeps(&it, batches);
        is_last = pause == ITERATION_ENDED;
        for (int s = 0; s < 2; s++) {
            apply_batch(sides + s, batches + s, is_last);
            clear_batch(batches + s);
            if (pause == BLOCK_WAS_REVERSED) reverse_vectors(sides + s, it.first, it.last);
        }
    }
    for (Index i = 0; i < it.last; i++) failures += e[i] != 0;
    if (failures) return failures;

    tidy_values(n, d, v->right, order);
    if (v->left.rows) gather_columns(v->left, order);
    if (v->more_left.rows) gather_columns(v->more_left, order);
    if (v->right.rows) gather_columns(v->right, order);
    return 0;
}

static void scale_bidiagonal(Index n, Real *d, Real *e, Real factor)
{
    for (Index i = 0; factor != 1 && i < n; i++) d[i] *= factor;
    for (Index i = 0; factor != 1 && i < n - 1; i++) e[i] *= factor;
}

Index bidiagonal_qr(bool is_upper, Index n, Real *d, Real *e, const SingularVectors *v)
{
    if (n == 0) return 0;
    Real largest = larger(largest_magnitude(d, n), largest_magnitude(e, n - 1));
    if (!(largest <= REAL_MAX)) {
        for (Index i = 0; i < n; i++) d[i] = NAN;
        if (v->left.rows) fill(NAN, v->left);
        if (v->more_left.rows) fill(NAN, v->more_left);
        if (v->right.rows) fill(NAN, v->right);
        return n;
    }

    /* Scaling down could lose the small values, so it only makes room for the sweeps. */
    Real factor = 1, room = (Real)0x1p-24;
    if (largest < (Real)0x1p-4) factor = ldexp((Real)1, -ilogb(larger(largest, SAFE_MIN)));
    if (largest > room * REAL_MAX) factor = room;
    scale_bidiagonal(n, d, e, factor);
    Index failures = iterate(is_upper, n, d, e, v);
    scale_bidiagonal(n, d, e, 1 / factor);
    return failures;
}

void absorb_extra_column(Index n, Real *d, Real *e, Matrix V, Matrix W)
{
    if (n == 0) return;
    Real bulge = e[n - 1];
    e[n - 1] = 0;
    for (Index i = n - 1; i >= 0; i--) {
        RealRotation g = make_real_rotation(d[i], bulge);
        d[i] = g.r;
        if (i > 0) bulge = -g.s * e[i - 1], e[i - 1] *= g.c;
        if (V.rows) rotate(column(V, i), column(V, n), g.c, g.s);
        if (W.rows) rotate(column(W, i), column(W, n), g.c, g.s);
    }
}
