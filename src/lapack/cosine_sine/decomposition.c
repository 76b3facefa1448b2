#include "lapack/cosine_sine/decomposition.h"

#include "blas/blas.h"
#include "core/settings.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/rotation_batches.h"
#include "lapack/auxiliary/sorting.h"

static Index give_nan(Index n, Level *chain, const Matrix *vectors, int sets)
{
    for (Index k = 0; k < 2 * n - 1; k++) chain[k] = (Level){{NAN, NAN}};
    for (int i = 0; i < sets; i++)
        if (vectors[i].rows) fill(NAN, vectors[i]);
    return max(n, 1);
}

static void iterate(Index n, Level *chain, const Matrix vectors[4])
{
    OPEN_SCRATCH(scratch);
    ChainIteration it = {chain, n - 1, 40 * n};
    Batch batches[4];
    for (int i = 0; i < 4; i++) batches[i] = new_batch(&scratch, n, min(3 * n, tuned(128, 8)));
    for (bool has_more = true; has_more;) {
        has_more = record_chain_sweeps(&it, batches);
        for (int i = 0; i < 4; i++) {
            if (vectors[i].rows) {
                kernel(seal_batch)(batches + i, NULL, !has_more);
                rotate_by_batch(column_range(vectors[i], 0, n), batches + i);
            }
            clear_batch(batches + i);
        }
    }
}

/* Negating one half of a level negates its outgoing vector as a whole, which the next level absorbs. */
static void make_nonnegative(Index n, Level *chain, const Matrix vectors[4])
{
    Real carried = 1;
    for (Index k = 0; k < 2 * n; k++) {
        Real incoming = carried;
        for (Index a = 0; a < 2; a++) {
            Matrix V = vectors[2 * (k & 1) + a];
            if (incoming * chain[k].part[a] < 0) {
                carried = -carried;
                if (V.rows) scale_by_real(-1, column(V, k & 1 ? (k + 1) / 2 - a : k / 2));
            }
            chain[k].part[a] = fabs(chain[k].part[a]);
        }
    }
}

static void sort_angles(Index n, Level *chain, const Matrix vectors[4])
{
    OPEN_SCRATCH(scratch);
    Real *tangents = take(&scratch, Real, n);
    Level *unsorted = take(&scratch, Level, n);
    Index *order = take(&scratch, Index, n);
    for (Index i = 0; i < n; i++) {
        unsorted[i] = chain[2 * i];
        tangents[i] = tangent_of(unsorted[i]);
    }
    sorting_order(ASCENDING, tangents, n, order);
    for (Index i = 0; i < n; i++) chain[2 * i] = unsorted[order[i]];
    for (int i = 0; i < 4; i++)
        if (vectors[i].rows) gather_columns(column_range(vectors[i], 0, n), order);
}

Index diagonalize_chain(Index n, Level *chain, const Matrix vectors[4])
{
    for (Index k = 0; k < 2 * n - 1; k++)
        if (!isfinite(chain[k].part[0] + chain[k].part[1])) return give_nan(n, chain, vectors, 4);
    if (n > 1) iterate(n, chain, vectors);
    make_nonnegative(n, chain, vectors);

    Index failures = 0;
    for (Index i = 0; i < n - 1; i++) failures += chain[2 * i + 1].part[0] != 0;
    if (n > 1 && !failures) sort_angles(n, chain, vectors);
    return failures;
}

/* Moves the `count` columns that end before column `end` to the front. */
static void bring_forward(Matrix V, Index count, Index end)
{
    if (V.rows == 0 || count <= 0 || count == end) return;
    OPEN_SCRATCH(scratch);
    Index *order = take(&scratch, Index, end);
    for (Index j = 0; j < end; j++) order[j] = j < count ? j + end - count : j - count;
    gather_columns(column_range(V, 0, end), order);
}

static bool is_finite_pair(const Matrix X[2])
{
    for (int a = 0; a < 2; a++)
        if (X[a].rows && X[a].cols && !isfinite(largest_modulus(WHOLE, X[a]))) return false;
    return true;
}

static void new_reflectors(Scratch *scratch, Index m, const Matrix *vectors, int sets,
                           Reflectors *h)
{
    for (int i = 0; i < sets; i++) h[i] = (Reflectors){take(scratch, Scalar, m), vectors[i], 0, 0};
}

/* Transposing X, or exchanging both pairs of halves, makes the left half the smallest. Each also
 * moves the negative sines to the other side. */
Index decompose_blocks(Partition blocks, Level *chain, const Matrix vectors[4])
{
    Matrix(*X)[2] = blocks.X, V[4] = {vectors[0], vectors[1], vectors[2], vectors[3]};
    Index m = X[0][0].rows + X[1][0].rows, n = angle_count(m, X[0][0].rows, X[0][0].cols);
    if (!is_finite_pair(X[0]) || !is_finite_pair(X[1])) return give_nan(n, chain, vectors, 4);

    if (min(X[0][0].cols, X[1][1].cols) > n) {
        for (int a = 0; a < 2; a++) {
            for (int b = 0; b < 2; b++) X[a][b] = transposed(X[a][b]);
            SWAP(V[TOP + a], V[LEFT + a]);
        }
        SWAP(X[0][1], X[1][0]);
        blocks.has_other_signs = !blocks.has_other_signs;
    }
    if (X[0][0].cols > n) {
        for (int b = 0; b < 2; b++) SWAP(X[0][b], X[1][1 - b]);
        SWAP(V[TOP], V[BOTTOM]);
        SWAP(V[LEFT], V[RIGHT]);
        blocks.has_other_signs = !blocks.has_other_signs;
    }

    OPEN_SCRATCH(scratch);
    Reflectors h[4];
    new_reflectors(&scratch, m, V, 4, h);
    reduce_blocks(blocks, chain, h);
    for (int i = 0; i < 4; i++) form_factor(h + i);
    Index failures = diagonalize_chain(n, chain, V);
    bring_forward(V[BOTTOM], X[1][0].rows - n, V[BOTTOM].cols);
    bring_forward(V[RIGHT], X[1][0].rows - n, V[RIGHT].cols);
    return failures;
}

Index decompose_left_blocks(const Matrix X[2], Level *chain, const Matrix vectors[3])
{
    /* For each smallest half, the vectors that belong to each half of the chain. */
    static const int roles[4][4] = {[TOP] = {LEFT, RIGHT, TOP, BOTTOM},
                                    [BOTTOM] = {RIGHT, LEFT, BOTTOM, TOP},
                                    [LEFT] = {TOP, BOTTOM, LEFT, RIGHT},
                                    [RIGHT] = {BOTTOM, TOP, RIGHT, LEFT}};
    Index p = X[0].rows, m = p + X[1].rows, q = X[0].cols, n = angle_count(m, p, q);
    if (!is_finite_pair(X)) return give_nan(n, chain, vectors, 3);
    int smallest = n == q ? LEFT : n == p ? TOP : n == m - p ? BOTTOM : RIGHT;

    OPEN_SCRATCH(scratch);
    Reflectors h[4] = {{0}};
    new_reflectors(&scratch, m, vectors, 3, h);
    reduce_left_blocks(smallest, X, take(&scratch, Scalar, m), chain, h);
    Matrix V[4];
    for (int i = 0; i < 4; i++) form_factor(h + i), V[i] = h[roles[smallest][i]].factor;
    Index failures = diagonalize_chain(n, chain, V);

    Index unit_cosines = p + q - m;
    bring_forward(vectors[TOP], unit_cosines, unit_cosines + n);
    bring_forward(vectors[LEFT], unit_cosines, unit_cosines + n);
    bring_forward(vectors[BOTTOM], -unit_cosines, m - p);
    return failures;
}
