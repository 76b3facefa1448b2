/* Forward substitution on a strip of rows, X U = B, one tile at a time. The strip is padded to whole
 * vectors and its columns are `stride` apart. U's conjugation flag must be a constant. */
#pragma once

#include "blas/kernels/tile.h"
#include "core/matrix.h"

typedef struct {
    Vec column[TILE_COLS][TILE_VECTORS];
} Tile;

/* The sums of the strip's first `depth` columns times U, for the tile at column `first`. */
ALWAYS_INLINE void sum_products(TileShape shape, Tile *tile, const Scalar *strip, Index stride,
                                Operand U, Index first, Index depth)
{
    TileSums sums;
    clear_sums(shape, &sums);
    const Scalar *u = &at(U, 0, first);
#pragma GCC unroll 2
    for (Index p = 0; p < depth; p++, strip += stride, u += U.row_stride)
        add_outer_product(shape, &sums, strip, u, U.col_stride);
    FOR_TILE (shape, j, v)
        tile->column[j][v] = tile_sum(&sums, tile_signs(false, U.conjugate), j, v);
}

/* The tile at column `first`, less those sums. */
ALWAYS_INLINE void load_less_products(TileShape shape, Tile *tile, const Scalar *strip,
                                      Index stride, Operand U, Index first, Index depth)
{
    sum_products(shape, tile, strip, stride, U, first, depth);
    FOR_TILE (shape, j, v)
        tile->column[j][v] = vload(strip + (first + j) * stride + v * LANES) - tile->column[j][v];
}

/* `reciprocals` are those of the tile's part of U's diagonal, or NULL if that is all ones. */
ALWAYS_INLINE void solve_tile(TileShape shape, Scalar *strip, Index stride, Operand U, Index first,
                              const Scalar *reciprocals)
{
    Tile x;
    load_less_products(shape, &x, strip, stride, U, first, first);
    U = trailing(U, first, first);
    UNROLLED
    for (int j = 0; j < shape.cols; j++) {
        UNROLLED
        for (int v = 0; v < shape.vectors; v++) {
            if (reciprocals) x.column[j][v] = vscale(factor_of(reciprocals[j]), x.column[j][v]);
        }
        UNROLLED_FROM (later, j + 1, shape.cols) {
            Factor u = factor_of(value_at(U, j, later));
            UNROLLED
            for (int v = 0; v < shape.vectors; v++)
                x.column[later][v] = vsubtract_scaled(x.column[later][v], u, x.column[j][v]);
        }
    }
    FOR_TILE (shape, j, v) vstore(strip + (first + j) * stride + v * LANES, x.column[j][v]);
}
