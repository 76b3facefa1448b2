/* The register tile on which every level 3 kernel is built: up to TILE_ROWS by TILE_COLS sums of
 * products. Each sum is one chain of FMAs in the order of the depth, so its bits do not depend on
 * the tile's shape or on where the tile was cut. */
#pragma once

#include "blas/kernels/simd.h"

#if defined(FOR_PORTABLE)
#define TILE_VECTORS 2
#else
#define TILE_VECTORS 3
#endif
#define TILE_ROWS (TILE_VECTORS * LANES)
#define TILE_COLS (REGISTERS / 4 / REALS_PER_SCALAR)

/* Constants at each use, except the mask: they select the code that is compiled. */
typedef struct {
    int vectors, cols;
    bool is_ragged; /* only the lanes `last` of the last vector exist */
    Mask last;
} TileShape;

typedef struct {
    Vec by_real[TILE_COLS][TILE_VECTORS], by_imaginary[TILE_COLS][TILE_VECTORS];
} TileSums;

/* The statement that follows is repeated for column j and vector v of the tile. */
#define FOR_TILE(shape, j, v)                                                                      \
    UNROLLED                                                                                       \
    for (int j = 0; j < (shape).cols; j++) UNROLLED                                                \
    for (int v = 0; v < (shape).vectors; v++)

ALWAYS_INLINE Vec load_tile_vector(TileShape shape, const Scalar *column, int v)
{
    const Scalar *p = column + v * LANES;
    return shape.is_ragged && v == shape.vectors - 1 ? vload_masked(p, shape.last) : vload(p);
}

ALWAYS_INLINE void store_tile_vector(TileShape shape, Scalar *column, int v, Vec value)
{
    if (shape.is_ragged && v == shape.vectors - 1)
        vstore_masked(column + v * LANES, shape.last, value);
    else vstore(column + v * LANES, value);
}

/* How many of the vectors that remain the next tile takes. A tile of one vector is bound by its
 * loads, so two and two beat three and one. */
ALWAYS_INLINE Index strip_vectors(Index remaining)
{
    return remaining == 4 ? 2 : min(remaining, TILE_VECTORS);
}

ALWAYS_INLINE void clear_sums(TileShape shape, TileSums *sums)
{
    FOR_TILE (shape, j, v) sums->by_real[j][v] = sums->by_imaginary[j][v] = vzero();
}

/* Adds the product of a contiguous column and a row whose elements are `b_stride` apart. */
ALWAYS_INLINE void add_outer_product(TileShape shape, TileSums *sums, const Scalar *a,
                                     const Scalar *b, Index b_stride)
{
    Vec column[TILE_VECTORS];
    UNROLLED
    for (int v = 0; v < shape.vectors; v++) column[v] = load_tile_vector(shape, a, v);
    FOR_TILE (shape, j, v) {
        const Real *parts = (const Real *)(b + j * b_stride);
        sums->by_real[j][v] = vfma(column[v], vsplat(parts[0]), sums->by_real[j][v]);
        if (IS_COMPLEX)
            sums->by_imaginary[j][v] = vfma(column[v], vsplat(parts[1]), sums->by_imaginary[j][v]);
    }
}

/* The signs with which the partial sums combine; conjugating either factor only changes these. */
typedef struct {
    Vec by_real, by_imaginary;
} TileSigns;

ALWAYS_INLINE TileSigns tile_signs(bool conjugate_a, bool conjugate_b)
{
    return (TileSigns){
        vconj_if(conjugate_a, vsplat(1)),
        vconj_if(conjugate_a, vnegate_real(vsplat(conjugate_a != conjugate_b ? -1 : 1)))};
}

ALWAYS_INLINE Vec tile_sum(const TileSums *sums, TileSigns signs, int j, int v)
{
    if (!IS_COMPLEX) return sums->by_real[j][v];
    return vfma(vswap_parts(sums->by_imaginary[j][v]), signs.by_imaginary,
                sums->by_real[j][v] * signs.by_real);
}
