#include "blas/kernels/sparse_product.h"

#include "blas/kernels/simd.h"

enum { VECTORS = SLICE / LANES };

/* y + a x, lane by lane. */
ALWAYS_INLINE Vec add_product(Vec y, Vec a, Vec x)
{
    if (!IS_COMPLEX) return vfma(a, x, y);
    Factor parts = {vshuffle(a, lane_numbers() & ~1),
                    vnegate_real(vshuffle(a, lane_numbers() | 1))};
    return vadd_scaled(y, parts, x);
}

/* Plain loads are as quick as the gather instructions, and on some processors much quicker. */
#define gathered(array, indices)                                                                   \
    __extension__({                                                                                \
        Vec lanes_ = {0};                                                                          \
        UNROLLED                                                                                   \
        for (int i_ = 0; i_ < REAL_LANES; i_++)                                                    \
            lanes_[i_] = ((const Real *)&(array)[(indices)[i_ >> IS_COMPLEX]])[i_ & IS_COMPLEX];   \
        lanes_;                                                                                    \
    })

ALWAYS_INLINE Mask lanes_of_bits(uint32_t bits)
{
    IntVec each = ((IntVec){0} + 1) << (lane_numbers() >> IS_COMPLEX);
    return vis_zero(each & (LaneInt)~bits);
}

/* The first `count` of y become alpha sums + beta y. */
ALWAYS_INLINE void deliver(const SparseProduct *product, Vec sums, Scalar *y, Index count)
{
    Mask some = lanes_between(0, count);
    sums = vscale(factor_of(product->alpha), sums);
    if (product->beta != 0)
        sums = vadd_scaled(sums, factor_of(product->beta),
                           count >= LANES ? vload(y) : vload_masked(y, some));
    if (count >= LANES) vstore(y, sums);
    else vstore_masked(y, some, sums);
}

ALWAYS_INLINE void tabled_slice(const Tabled *A, const SparseProduct *product, Index first,
                                Index count, bool is_coded)
{
    const uint32_t every_row = UINT32_MAX >> (32 - SLICE);
    TabledSlice slice = A->slices[first / SLICE];
    const Diagonal *diagonal = A->diagonals + slice.diagonals, *end = diagonal + slice.width;
    Vec sums[VECTORS] = {0};
    for (Index k = slice.values * (Index)SLICE; diagonal < end; diagonal++, k += SLICE) {
        const Scalar *x = product->x + first + diagonal->offset;
        uint32_t rows = diagonal->rows;
        UNROLLED
        for (Index v = 0; v < VECTORS; v++) {
            Index i = v * LANES;
            Vec a = is_coded ? gathered(A->values, A->codes + k + i) : vload(A->values + k + i);
            Vec lanes =
                rows == every_row ? vload(x + i) : vload_masked(x + i, lanes_of_bits(rows >> i));
            sums[v] = add_product(sums[v], a, lanes);
        }
    }
    UNROLLED
    for (Index v = 0; v < VECTORS; v++)
        deliver(product, sums[v], product->y + first + v * LANES, count - v * LANES);
}

void tabled_product(const Tabled *A, const SparseProduct *product, Index first, Index last)
{
    const Tabled tables = *A; /* copies, which a store to y cannot change */
    const SparseProduct own = *product;
    for (; first < last; first += SLICE) {
        if (tables.codes) tabled_slice(&tables, &own, first, last - first, true);
        else tabled_slice(&tables, &own, first, last - first, false);
    }
}

/* Where the reading of a window stands. */
typedef struct {
    const uint32_t *indices;
    const Scalar *values;
} Cursor;

ALWAYS_INLINE Vec add_next_lanes(Vec sum, Cursor *cursor, const Scalar *x)
{
    sum = add_product(sum, vload(cursor->values), gathered(x, cursor->indices));
    cursor->indices += LANES, cursor->values += LANES;
    return sum;
}

ALWAYS_INLINE Scalar rest_of_row(Cursor *cursor, const Scalar *x)
{
    Index count = *cursor->indices++;
    Scalar sum = 0;
    if (count >= LANES) {
        Vec lanes = vzero();
        for (; count >= LANES; count -= LANES) lanes = add_next_lanes(lanes, cursor, x);
        sum = vsum(lanes);
    }
    for (; count > 0; count--) sum += mul(*cursor->values++, x[*cursor->indices++]);
    return sum;
}

/* Puts the sum of row i of the slice in sums[order[i]]. */
ALWAYS_INLINE void plain_slice(Cursor *cursor, const Scalar *x, const uint16_t *order, Scalar *sums)
{
    Index common = *cursor->indices++, longer = *cursor->indices++;
    Vec lanes[VECTORS] = {0};
    for (Index k = 0; k < common; k++) {
        UNROLLED
        for (Index v = 0; v < VECTORS; v++) lanes[v] = add_next_lanes(lanes[v], cursor, x);
    }
    UNROLLED
    for (Index i = 0; i < SLICE; i++) sums[order[i]] = vlane(lanes[i / LANES], i % LANES);
    for (Index i = 0; i < longer; i++) sums[order[i]] += rest_of_row(cursor, x);
}

void plain_product(const Plain *A, const SparseProduct *product, Index first, Index last)
{
    const SparseProduct own = *product;
    _Alignas(Vec) Scalar sums[WINDOW];
    for (; first < last; first += WINDOW) {
        PlainWindow window = A->windows[first / WINDOW];
        Cursor cursor = {A->indices + window.indices, A->values + window.values};
        Index count = min(WINDOW, last - first);
        for (Index i = 0; i < count; i += SLICE)
            plain_slice(&cursor, own.x, A->order + first + i, sums);
        for (Index i = 0; i < count; i += LANES)
            deliver(&own, vload(sums + i), own.y + first + i, count - i);
    }
}
