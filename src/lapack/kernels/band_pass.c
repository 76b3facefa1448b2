/* One pass over the trailing matrix per panel. Each small block is updated and then, while it is in
 * the first cache, multiplied both as it stands and as its mirror image. */
#include "blas/kernels/tile.h"
#include "lapack/kernels/column_group.h"
#include "lapack/kernels/two_stage.h"

#define ROW_VECTORS (BAND / LANES)
#define PRODUCT_COLS                                                                               \
    (ROW_VECTORS <= REALS_PER_SCALAR ? TILE_COLS : TILE_COLS * REALS_PER_SCALAR / ROW_VECTORS)

#define FOR_ROW(r)                                                                                 \
    UNROLLED                                                                                       \
    for (int r = 0; r < ROW_VECTORS; r++)

enum { BLOCK_ROWS = 48, SLAB_COLS = 256 };

Index band_width(void) { return BAND; }

/* Updates the tile whose first element is (i, j). */
ALWAYS_INLINE void update_tile(int vectors, bool meets_diagonal, const BandPass *pass, Index i,
                               Index j)
{
    const TileShape shape = {.vectors = vectors, .cols = TILE_COLS};
    Index down = pass->a.row_stride, ld = pass->a.col_stride, step = pass->update.col_stride;
    Index rows = vectors * LANES, lowest = down > 0 ? i : i + rows - 1; /* in memory */
    Scalar *c = &at(pass->a, lowest, j);
    const Scalar *left = &at(pass->update, lowest, 0), *right = &at(pass->update, j, BAND);
    const Scalar *upcoming = c + TILE_COLS * ld;

    TileSums sums;
    clear_sums(shape, &sums);
    for (int p = 0; p < TILE_COLS; p++, upcoming += ld) {
        UNROLLED
        for (int byte = 0; byte < vectors * VECTOR_BYTES + CACHE_LINE; byte += CACHE_LINE)
            __builtin_prefetch((const char *)upcoming + byte, 1, 3);
        if (p == TILE_COLS / 2) right -= 2 * BAND * step;
        for (int q = 0; q < 2 * BAND / TILE_COLS; q++, left += step, right += step) {
            if (down > 0) add_outer_product(shape, &sums, left, right, 1);
            else add_outer_product(shape, &sums, left, right, -1);
        }
    }

    TileSigns signs = tile_signs(false, true);
    FOR_TILE (shape, k, v) {
        Scalar *target = c + k * ld + v * LANES;
        Index above = j + k - i;
        Mask kept = down > 0 ? lanes_between(above - v * LANES, LANES)
                             : lanes_between(0, rows - above - v * LANES);
        Vec change = tile_sum(&sums, signs, k, v);
        if (meets_diagonal) vstore_masked(target, kept, vload_masked(target, kept) - change);
        else vstore(target, vload(target) - change);
    }
}

/* Rows [top, bottom) of TILE_COLS columns from j, as far as they lie in the lower triangle. */
static void update_block(const BandPass *pass, Index top, Index bottom, Index j)
{
    top = max(top, j - j % LANES);
    for (; bottom - TILE_ROWS >= max(top, j + TILE_COLS); bottom -= TILE_ROWS)
        update_tile(TILE_VECTORS, false, pass, bottom - TILE_ROWS, j);
    for (; bottom - 2 * LANES >= top; bottom -= 2 * LANES)
        update_tile(2, true, pass, bottom - 2 * LANES, j);
    if (bottom > top) update_tile(1, true, pass, top, j);
}

/* Elements of rows [top, bottom) and `cols` columns from j, all below the diagonal. */
ALWAYS_INLINE void multiply_rectangle(int cols, const BandPass *pass, Index top, Index bottom,
                                      Index j, Scalar *x)
{
    const Scalar *u = pass->u, *a = &at(pass->a, top, j);
    Index down = pass->a.row_stride, ld = pass->a.col_stride;
    Vec u_j[PRODUCT_COLS][ROW_VECTORS], x_j[PRODUCT_COLS][ROW_VECTORS];
    UNROLLED
    for (int k = 0; k < cols; k++) FOR_ROW(r)
        {
            u_j[k][r] = vload(u + (j + k) * BAND + r * LANES);
            x_j[k][r] = vload(x + (j + k) * BAND + r * LANES);
        }
    for (Index i = top * BAND; i < bottom * BAND; i += BAND, a += down) {
        Vec u_i[ROW_VECTORS], x_i[ROW_VECTORS], crossed[ROW_VECTORS];
        FOR_ROW(r) u_i[r] = vload(u + i + r * LANES), x_i[r] = vload(x + i + r * LANES);
        UNROLLED
        for (int k = 0; k < cols; k++) {
            const Real *parts = (const Real *)(a + k * ld);
            Vec real = vsplat(parts[0]), imaginary = vsplat(parts[IS_COMPLEX]);
            FOR_ROW(r)
            {
                x_i[r] = vfma(real, u_j[k][r], x_i[r]);
                x_j[k][r] = vfma(real, u_i[r], x_j[k][r]);
                if (!IS_COMPLEX) continue;
                crossed[r] = k ? vfma(imaginary, u_j[k][r], crossed[r]) : imaginary * u_j[k][r];
                x_j[k][r] = vfma(imaginary, vtimes_minus_i(u_i[r]), x_j[k][r]);
            }
        }
        FOR_ROW(r)
        vstore(x + i + r * LANES, IS_COMPLEX ? x_i[r] - vtimes_minus_i(crossed[r]) : x_i[r]);
    }
    UNROLLED
    for (int k = 0; k < cols; k++) FOR_ROW(r) vstore(x + (j + k) * BAND + r * LANES, x_j[k][r]);
}

/* The square on the diagonal at j. */
ALWAYS_INLINE void multiply_square(const BandPass *pass, Index j, Scalar *x)
{
    Matrix A = trailing(pass->a, j, j);
    UNROLLED
    for (int i = 0; i < PRODUCT_COLS; i++) FOR_ROW(r)
        {
            Scalar *target = x + (j + i) * BAND + r * LANES;
            Vec sum = vload(target);
            UNROLLED
            for (int k = 0; k < PRODUCT_COLS; k++) {
                Scalar a = k < i ? at(A, i, k) : k > i ? conjugate(at(A, k, i)) : re(at(A, i, i));
                sum = vadd_scaled(sum, factor_of(a), vload(pass->u + (j + k) * BAND + r * LANES));
            }
            vstore(target, sum);
        }
}

static NEVER_INLINE void multiply_block(const BandPass *pass, Index top, Index bottom, Index from,
                                        Scalar *x)
{
    for (Index j = from; j < from + TILE_COLS; j += PRODUCT_COLS) {
        if (j >= top) multiply_square(pass, j, x);
        multiply_rectangle(PRODUCT_COLS, pass, max(top, j + PRODUCT_COLS), bottom, j, x);
    }
}

void pass_over_columns(const BandPass *pass, Index from, Index to, Scalar *x)
{
    for (Index left = from, width = even_block(to - from, SLAB_COLS, BAND); left < to;
         left += width)
        for (Index bottom = pass->a.rows; bottom > left; bottom -= BLOCK_ROWS) {
            Index top = max(bottom - BLOCK_ROWS, left), right = min(min(left + width, to), bottom);
            for (Index j = left; j < right; j += TILE_COLS) {
                if (pass->update.cols) update_block(pass, top, bottom, j);
                if (pass->u) multiply_block(pass, top, bottom, j, x);
            }
        }
}
