/* Each lane holds a column of its own, so applying a reflector needs no sum across lanes. One walk
 * down the strip applies a batch of reflectors and takes the inner products for the next batch. */
#include "lapack/kernels/reflector_product.h"

#include "blas/kernels/simd.h"

#define BATCH (REGISTERS / 8 / REALS_PER_SCALAR)
#define VECTORS 3

#define FOR_BATCH(b)                                                                               \
    UNROLLED                                                                                       \
    for (int b = 0; b < BATCH; b++)
#define FOR_VECTORS(r)                                                                             \
    UNROLLED                                                                                       \
    for (int r = 0; r < VECTORS; r++)

/* For each reflector of a batch, a row of the strip's width; the second index is the real or
 * imaginary part of the reflector's element, by which that row is multiplied. */
typedef Vec BatchRows[BATCH][REALS_PER_SCALAR][VECTORS];

/* Batches start on multiples of BATCH. One that runs past `count` repeats its last reflector, which
 * then gets no weight. */
typedef struct {
    const Scalar *column[BATCH];
} Batch;

ALWAYS_INLINE Batch batch_at(Operand V, Index k, Index count)
{
    Batch batch;
    FOR_BATCH(b) batch.column[b] = &at(V, 0, min(k + b, count - 1));
    return batch;
}

void couple_reflectors(const ReflectorProduct *Q)
{
    Operand V = Q->vectors;
    for (Index k = 0; BATCH > 1 && k < V.rows - 1; k += BATCH) {
        Batch batch = batch_at(V, k, V.rows - 1);
        Scalar sums[BATCH][BATCH] = {0};
        for (Index i = k + 2; i < V.rows; i++) {
            Index offset = i * V.row_stride;
            FOR_BATCH(a) FOR_BATCH(b)
            {
                if (b > a)
                    sums[a][b] += mul(conjugate(batch.column[a][offset]), batch.column[b][offset]);
            }
        }
        FOR_BATCH(a) FOR_BATCH(b)
        {
            if (b > a) Q->couplings[(k + a) * BATCH + b] = sums[a][b];
        }
    }
}

/* From the products v^H C of the batch at k, the multiples of each v that leave C. */
ALWAYS_INLINE void weigh_batch(const ReflectorProduct *Q, Index k, Index count, BatchRows products,
                               BatchRows weights)
{
    FOR_BATCH(backwards)
    {
        const int a = BATCH - 1 - backwards;
        Factor tau = factor_of(k + a < count ? Q->tau[k + a] : 0);
        FOR_VECTORS(r)
        {
            Vec sum = products[a][0][r];
            if (IS_COMPLEX) sum -= vtimes_i(products[a][IS_COMPLEX][r]);
            FOR_BATCH(b)
            {
                if (b > a)
                    sum = vsubtract_scaled(sum, factor_of(Q->couplings[(k + a) * BATCH + b]),
                                           weights[b][0][r]);
            }
            weights[a][0][r] = vscale(tau, sum);
            if (IS_COMPLEX) weights[a][IS_COMPLEX][r] = vtimes_i(weights[a][0][r]);
            products[a][0][r] = vzero(), products[a][IS_COMPLEX][r] = vzero();
        }
    }
}

/* Over rows [from, to): subtracts one batch with its weights, and multiplies by another. Either may
 * be null. */
ALWAYS_INLINE void walk_rows(Scalar *strip, Index from, Index to, Index stride,
                             const Batch *applied, BatchRows weights, const Batch *next,
                             BatchRows products)
{
    for (Index i = from; i < to; i++) {
        Scalar *row = strip + i * STRIP_WIDTH;
        Vec c[VECTORS];
        FOR_VECTORS(r) c[r] = vload(row + r * LANES);
        UNROLLED
        for (int p = 0; p < BATCH * REALS_PER_SCALAR; p++) {
            const int b = p / REALS_PER_SCALAR, part = p % REALS_PER_SCALAR;
            if (!applied) continue;
            Vec v = vsplat(((const Real *)(applied->column[b] + i * stride))[part]);
            FOR_VECTORS(r) c[r] = vfnma(v, weights[b][part][r], c[r]);
        }
        if (applied) {
            FOR_VECTORS(r) vstore(row + r * LANES, c[r]);
        }
        UNROLLED
        for (int p = 0; p < BATCH * REALS_PER_SCALAR; p++) {
            const int b = p / REALS_PER_SCALAR, part = p % REALS_PER_SCALAR;
            if (!next) continue;
            Vec v = vsplat(((const Real *)(next->column[b] + i * stride))[part]);
            FOR_VECTORS(r) products[b][part][r] = vfma(v, c[r], products[b][part][r]);
        }
    }
}

/* The columns start as those of the identity, which reflectors from `to - 1` onwards leave alone. */
static void form_columns(const ReflectorProduct *Q, Index from, Index to, Scalar *strip)
{
    Index n = Q->vectors.rows, stride = Q->vectors.row_stride, count = to - 1;
    for (Index i = 0; i < n; i++) {
        FOR_VECTORS(r) vstore(strip + i * STRIP_WIDTH + r * LANES, vzero());
    }
    for (Index j = from; j < to; j++) strip[j * STRIP_WIDTH + j - from] = 1;
    if (count == 0) return;

    BatchRows weights = {0}, products = {0};
    Index k = (count - 1) / BATCH * BATCH;
    Batch applied = batch_at(Q->vectors, k, count);
    walk_rows(strip, k + 1, to, stride, NULL, weights, &applied, products);
    for (; k > 0; k -= BATCH) {
        weigh_batch(Q, k, count, products, weights);
        Batch next = batch_at(Q->vectors, k - BATCH, n);
        if (k >= from)
            walk_rows(strip, k - BATCH + 1, k + 1, stride, NULL, weights, &next, products);
        walk_rows(strip, k + 1, n, stride, &applied, weights, &next, products);
        applied = next;
    }
    weigh_batch(Q, 0, count, products, weights);
    walk_rows(strip, 1, n, stride, &applied, weights, NULL, products);
}

void form_strip(const ReflectorProduct *Q, Index from, Index to, Scalar *strip)
{
    for (Index j = from; j < to; j += VECTORS * LANES)
        form_columns(Q, j, min(j + VECTORS * LANES, to), strip + (j - from));
}
