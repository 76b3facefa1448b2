/* The matrix product, blocked for the caches after Goto and van de Geijn, "Anatomy of
 * high-performance matrix multiplication" (2008). An operand is packed only where that pays. */
#include "blas/kernels/multiply.h"

#include "blas/kernels/copy.h"
#include "blas/kernels/product_batch.h"
#include "blas/kernels/tile.h"

enum { SCALARS_PER_LINE = CACHE_LINE / sizeof(Scalar) };

/* What the tiles of one block have in common. */
typedef struct {
    Index depth, a_step, b_step, b_stride, c_stride;
    Scalar alpha, beta;
    bool conjugate_a, conjugate_b;
    const Scalar *upcoming; /* a piece of B to prefetch */
} Tiling;

/* Tiles of one shape, side by side over `n` columns. */
typedef void Tile(const Tiling *tiling, const Scalar *a, const Scalar *b, Scalar *c, Index rows,
                  Index n);

ALWAYS_INLINE void finish_tile(TileShape shape, const Tiling *t, const TileSums *sums, Scalar *c)
{
    TileSigns signs = tile_signs(t->conjugate_a, t->conjugate_b);
    Index stride = t->c_stride;
    Vec result[TILE_COLS][TILE_VECTORS];
    FOR_TILE (shape, j, v) result[j][v] = tile_sum(sums, signs, j, v);
    if (t->alpha != 1) {
        Factor alpha = factor_of(t->alpha);
        FOR_TILE (shape, j, v) result[j][v] = vscale(alpha, result[j][v]);
    }
    /* Every load comes before any store: a masked store stalls the loads that overlap it. */
    if (t->beta == 1) {
        FOR_TILE (shape, j, v) result[j][v] += load_tile_vector(shape, c + j * stride, v);
    } else if (t->beta != 0) {
        Factor beta = factor_of(t->beta);
        FOR_TILE (shape, j, v)
            result[j][v] =
                vadd_scaled(result[j][v], beta, load_tile_vector(shape, c + j * stride, v));
    }
    FOR_TILE (shape, j, v) store_tile_vector(shape, c + j * stride, v, result[j][v]);
}

ALWAYS_INLINE void any_tile(TileShape shape, const Tiling *t, const Scalar *a, const Scalar *b,
                            Scalar *c)
{
    TileSums sums;
    clear_sums(shape, &sums);
    Index a_step = t->a_step, b_step = t->b_step, b_stride = t->b_stride, p = t->depth;
    do {
        add_outer_product(shape, &sums, a, b, b_stride);
        a += a_step, b += b_step;
    } while (--p);
    finish_tile(shape, t, &sums, c);
}

ALWAYS_INLINE void any_tiles(int vectors, int cols, const Tiling *t, const Scalar *a,
                             const Scalar *b, Scalar *c, Index rows, Index n)
{
    if (vectors > TILE_VECTORS || cols > TILE_COLS) return;
    const TileShape shape = {vectors, cols, true, first_lanes(rows - (vectors - 1) * LANES)};
    do {
        any_tile(shape, t, a, b, c);
        b += cols * t->b_stride, c += cols * t->c_stride, n -= cols;
    } while (cols == TILE_COLS && n > 0);
}

#define DEFINE_TILE(vectors, cols)                                                                 \
    static void tile_##vectors##_##cols(const Tiling *t, const Scalar *a, const Scalar *b,         \
                                        Scalar *c, Index rows, Index n)                            \
    {                                                                                              \
        any_tiles(vectors, cols, t, a, b, c, rows, n);                                             \
    }
#define NAME_TILE(vectors, cols) tile_##vectors##_##cols,
#define EACH_WIDTH(DO, v) DO(v, 1) DO(v, 2) DO(v, 3) DO(v, 4) DO(v, 5) DO(v, 6) DO(v, 7) DO(v, 8)
#define EACH_TILE(DO) EACH_WIDTH(DO, 1) EACH_WIDTH(DO, 2) EACH_WIDTH(DO, 3)

EACH_TILE(DEFINE_TILE)

static inline Tile *tile_of_shape(Index rows, Index cols)
{
    static Tile *const tiles[] = {EACH_TILE(NAME_TILE)};
    return tiles[(size_t)(rows - 1) / LANES * 8 + cols - 1];
}

/* The tile in which large products spend their time: full, with A packed. */
ALWAYS_INLINE void full_tile(const Tiling *t, const Scalar *a, const Scalar *b, Scalar *c,
                             Index b_step, Index b_stride)
{
    const TileShape shape = {.vectors = TILE_VECTORS, .cols = TILE_COLS};
    TileSums sums;
    clear_sums(shape, &sums);
    const Scalar *upcoming = t->upcoming, *c_column = c;
    Index p = t->depth;
    for (Index j = 0; p >= 4; p -= 4, j++, upcoming += 4) {
        __builtin_prefetch(upcoming, 0, 2);
        if (j < TILE_COLS) {
            UNROLLED
            for (int i = 0; i < TILE_ROWS; i += SCALARS_PER_LINE)
                __builtin_prefetch(c_column + i, 1, 3);
            __builtin_prefetch(c_column + TILE_ROWS - 1, 1, 3);
            c_column += t->c_stride;
        }
        UNROLLED
        for (int step = 0; step < 4; step++, a += TILE_ROWS, b += b_step) {
            add_outer_product(shape, &sums, a, b, b_stride);
        }
    }
    for (; p > 0; p--, a += TILE_ROWS, b += b_step) add_outer_product(shape, &sums, a, b, b_stride);
    finish_tile(shape, t, &sums, c);
}

static void full_tile_packed_b(const Tiling *t, const Scalar *a, const Scalar *b, Scalar *c,
                               Index rows, Index n)
{
    (void)rows, (void)n;
    full_tile(t, a, b, c, TILE_COLS, 1);
}

static void full_tile_b_in_place(const Tiling *t, const Scalar *a, const Scalar *b, Scalar *c,
                                 Index rows, Index n)
{
    (void)rows, (void)n;
    full_tile(t, a, b, c, 1, t->b_stride);
}

/* The rows of column j that belong to the part, as a range within [0, rows). */
static inline void rows_in_part(Part part, Index diagonal, Index rows, Index j, Index *from,
                                Index *to)
{
    *from = part == LOWER ? clamp(j + diagonal, 0, rows) : 0;
    *to = part == UPPER ? clamp(j + diagonal + 1, 0, rows) : rows;
}

/* A tile that the diagonal crosses, or whose columns are not contiguous, is formed apart and then
 * added, with the roundings of finish_tile(). */
static NEVER_INLINE void staged_tile(Tile *tile, Tiling tiling, const Scalar *a, const Scalar *b,
                                     Matrix C, Part part, Index diagonal)
{
    _Alignas(CACHE_LINE) Scalar stage[TILE_ROWS * TILE_COLS];
    const Scalar beta = tiling.beta;
    tiling.c_stride = TILE_ROWS, tiling.beta = 0;
    tile(&tiling, a, b, stage, C.rows, C.cols);
    for (Index j = 0; j < C.cols; j++) {
        Index first, last;
        rows_in_part(part, diagonal, C.rows, j, &first, &last);
        for (Index i = first & -LANES; i < last; i += LANES) {
            Scalar *sums = stage + i + j * TILE_ROWS;
            Mask kept = lanes_between(first - i, last - i);
            Vec old = vzero(), sum = vload_masked(sums, kept);
            if (beta == 0) continue;
            if (C.row_stride == 1) old = vload_masked(&at(C, i, j), kept);
            else
                for (Index r = max(i, first); r < min(i + LANES, last); r++)
                    memcpy((Scalar *)&old + (r - i), &at(C, r, j), sizeof(Scalar));
            vstore(sums, beta == 1 ? sum + old : vadd_scaled(sum, factor_of(beta), old));
        }
    }
    /* Every load came before any store: a masked store stalls the loads that overlap it. */
    for (Index j = 0; j < C.cols; j++) {
        Index first, last;
        rows_in_part(part, diagonal, C.rows, j, &first, &last);
        const Scalar *sums = stage + j * TILE_ROWS;
        if (C.row_stride == 1)
            for (Index i = first & -LANES; i < last; i += LANES)
                vstore_masked(&at(C, i, j), lanes_between(first - i, last - i), vload(sums + i));
        else
            for (Index i = first; i < last; i++) at(C, i, j) = sums[i];
    }
}

/* An operand as the tiles see it: the panel that starts at row or column i is at data + i * pitch. */
typedef struct {
    const Scalar *data;
    Index pitch;
    bool is_packed;
} Panels;

static void multiply_block(Tiling *t, Panels a, Panels b, Matrix C, Part part, Index diagonal)
{
    Tile *full = !a.is_packed     ? NULL
                 : b.is_packed    ? full_tile_packed_b
                 : t->b_step == 1 ? full_tile_b_in_place
                                  : NULL;
    for (Index j = 0; j < C.cols; j += TILE_COLS) {
        Index cols = min(TILE_COLS, C.cols - j), top, bottom, inner_top, inner_bottom;
        rows_in_part(part, diagonal, C.rows, j, &top, &inner_bottom);
        rows_in_part(part, diagonal, C.rows, j + cols - 1, &inner_top, &bottom);
        const Scalar *b_panel = b.data + j * b.pitch;
        t->upcoming = b_panel + TILE_COLS * b.pitch;

        for (Index i = top - top % LANES, rows; i < bottom; i += rows, t->upcoming += b.pitch) {
            Index skipped = a.is_packed ? i % TILE_ROWS : 0;
            rows = min(TILE_ROWS - skipped, bottom - i);
            /* A tile of one vector is bound by its loads: two of two vectors beat three and one. */
            if (!a.is_packed && bottom - i > TILE_ROWS && bottom - i <= 4 * LANES) rows = 2 * LANES;

            const Scalar *a_panel = a.data + (i - skipped) * a.pitch + skipped;
            Tile *tile =
                full && rows == TILE_ROWS && cols == TILE_COLS ? full : tile_of_shape(rows, cols);
            if (C.row_stride == 1 && i >= inner_top && i + rows <= inner_bottom)
                tile(t, a_panel, b_panel, &at(C, i, j), rows, cols);
            else
                staged_tile(tile, *t, a_panel, b_panel, block(C, i, j, rows, cols), part,
                            diagonal + j - i);
        }
    }
}

static inline bool misses_part(Part part, Index diagonal, Matrix C)
{
    return (part == LOWER && C.rows <= diagonal) || (part == UPPER && C.cols + diagonal <= 0);
}

/* The depth of a block fixes the rounding, so it may not depend on the machine's caches. */
static inline Index depth_limit(void) { return tuned(PICK(512, 384, 384, 256), 12); }

static NEVER_INLINE void multiply_in_blocks(const MatrixProduct *p, bool packs_a, bool packs_b)
{
    Index m = p->c.rows, n = p->c.cols, k = p->a.cols, depth = even_block(k, depth_limit(), 4);
    Index cached_rows = settings()->level2_bytes / 2 / (max(depth, 64) * (Index)sizeof(Scalar));
    Index height = even_block(m, tuned(max(cached_rows / TILE_ROWS, 1), 2) * TILE_ROWS, TILE_ROWS);
    Index width = even_block(n, tuned(packs_b ? 2048 : 4096, 3 * TILE_COLS), TILE_COLS);

    OPEN_SCRATCH(scratch);
    Scalar *packed_a = take(&scratch, Scalar, depth * (packs_a * height + packs_b * width));
    Scalar *packed_b = packed_a + packs_a * height * depth;
    Tiling tiling = {.a_step = packs_a ? TILE_ROWS : p->a.col_stride,
                     .b_step = packs_b ? TILE_COLS : p->b.row_stride,
                     .b_stride = packs_b ? 1 : p->b.col_stride,
                     .c_stride = p->c.col_stride,
                     .alpha = p->alpha,
                     .conjugate_a = p->a.conjugate,
                     .conjugate_b = p->b.conjugate};

    for (Index j = 0; j < n; j += width)
        for (Index l = 0; l < k; l += depth) {
            tiling.depth = min(depth, k - l);
            tiling.beta = l == 0 ? p->beta : 1;
            Operand B = transposed(block(p->b, l, j, tiling.depth, min(width, n - j)));
            Panels b = {packs_b ? packed_b : B.data, packs_b ? B.cols : B.row_stride, packs_b};
            if (packs_b) pack_panels(&B, TILE_COLS, packed_b);

            for (Index i = 0; i < m; i += height) {
                Matrix C = block(p->c, i, j, min(height, m - i), B.rows);
                if (misses_part(p->part, p->diagonal + j - i, C)) continue;
                Operand A = block(p->a, i, l, C.rows, tiling.depth);
                Panels a = {packs_a ? packed_a : A.data, packs_a ? A.cols : 1, packs_a};
                if (packs_a) pack_panels(&A, TILE_ROWS, packed_a);
                multiply_block(&tiling, a, b, C, p->part, p->diagonal + j - i);
            }
        }
}

ALWAYS_INLINE Tiling tiling_in_place(const MatrixProduct *p)
{
    return (Tiling){p->a.cols, p->a.col_stride, p->b.row_stride, p->b.col_stride, p->c.col_stride,
                    p->alpha,  p->beta,         p->a.conjugate,  p->b.conjugate,  NULL};
}

ALWAYS_INLINE void multiply_strip(const Tiling *t, const Scalar *a, const Scalar *b, Scalar *c,
                                  Index rows, Index n)
{
    /* A narrow tile has too few sums to hide their latency, so the last two share their columns. */
    Index rest = (size_t)n % TILE_COLS, whole = n - rest;
    if (whole && rest && rest < TILE_COLS / 2) whole -= TILE_COLS, rest += TILE_COLS;
    if (whole) tile_of_shape(rows, TILE_COLS)(t, a, b, c, rows, whole);
    for (Index j = whole, cols = rest > TILE_COLS ? (rest + 1) / 2 : rest; j < n;
         j += cols, cols = n - j)
        tile_of_shape(rows, cols)(t, a, b + j * t->b_stride, c + j * t->c_stride, rows, cols);
}

enum { STRIP_DEPTH = 160 };

/* One strip of A at a time stays in the first cache, and is copied only if it lies badly. */
static NEVER_INLINE void multiply_by_strips(const MatrixProduct *p)
{
    _Alignas(CACHE_LINE) Scalar room[TILE_ROWS * STRIP_DEPTH];
    Index m = p->c.rows, n = p->c.cols, k = p->a.cols;
    bool shares_sets =
        p->a.col_stride * (Index)sizeof(Scalar) % 512 == 0 && k > 64 && n > 4 * TILE_COLS;
    bool copies = (p->a.row_stride != 1 && m > 1) || shares_sets;
    Tiling tiling = tiling_in_place(p);
    if (copies) tiling.a_step = TILE_ROWS;
    for (Index i = 0, rows; i < m; i += rows) {
        rows = min(strip_vectors(ceil_div(m - i, LANES)) * LANES, m - i);
        Matrix A = view((Scalar *)&at(p->a, i, 0), rows, k, p->a.row_stride, p->a.col_stride);
        if (copies) copy_padded(&A, room, TILE_ROWS);
        multiply_strip(&tiling, copies ? room : A.data, p->b.data, p->c.data + i, rows, n);
    }
}

void multiply_tiles(const MatrixProduct *p)
{
    Index m = p->c.rows, n = p->c.cols, k = p->a.cols;
    bool has_columns = p->a.row_stride == 1 || m == 1;
    if (p->part == WHOLE && p->c.row_stride == 1 && k <= tuned(STRIP_DEPTH, 12)) {
        if (has_columns && m <= TILE_ROWS) {
            Tiling tiling = tiling_in_place(p);
            multiply_strip(&tiling, p->a.data, p->b.data, p->c.data, m, n);
            return;
        }
        if (m <= TILE_ROWS || (m + k) * n * (Index)sizeof(Scalar) <= tuned(320 << 10, 4 << 10)) {
            multiply_by_strips(p);
            return;
        }
    }
    if (has_columns && max(m, n) <= tuned(48, 8) && k <= tuned(STRIP_DEPTH, 12)) {
        Tiling tiling = tiling_in_place(p);
        multiply_block(&tiling, (Panels){p->a.data, 1, false},
                       (Panels){p->b.data, p->b.col_stride, false}, p->c, p->part, p->diagonal);
        return;
    }
    Index a_bytes = m * k * (Index)sizeof(Scalar), b_bytes = k * n * (Index)sizeof(Scalar);
    bool packs_a = !has_columns || (n > tuned(48, 16) && a_bytes > tuned(24 << 10, 0)) ||
                   (n > TILE_COLS && a_bytes > (256 << 10));
    bool packs_b = p->b.row_stride != 1 && m > 2 * TILE_ROWS && b_bytes > tuned(128 << 10, 1 << 10);
    multiply_in_blocks(p, packs_a, packs_b);
}

/* Of the next member, or of one a little further on. */
ALWAYS_INLINE void prefetch_member(const Scalar *first, Index stride, Index elements)
{
    const Index ahead = 2048 / sizeof(Scalar);
    for (Index i = 0; i < elements; i += SCALARS_PER_LINE)
        __builtin_prefetch(first + (stride < ahead ? ahead : stride) + i, 0, 3);
}

void multiply_each(const ProductBatch *batch, Range members)
{
    MatrixProduct p = product_in_batch(batch, members.from);
    const Index m = p.c.rows, n = p.c.cols;
    const Tiling tiling = tiling_in_place(&p);
    const bool is_strip = p.a.row_stride == 1 && m <= TILE_ROWS;
    Tile *tile = is_strip && (n <= TILE_COLS || n % TILE_COLS == 0)
                     ? tile_of_shape(m, min(n, TILE_COLS))
                     : NULL;
    for (Index i = members.from; i < members.to; i++) {
        if (m * n > 160) { /* smaller batches tend to lie in the cache */
            prefetch_member(p.a.data, batch->a_stride, m * p.a.cols);
            prefetch_member(p.b.data, batch->b_stride, n * p.a.cols);
            prefetch_member(p.c.data, batch->c_stride, m * n);
        }
        if (tile) tile(&tiling, p.a.data, p.b.data, p.c.data, m, n);
        else if (is_strip) multiply_strip(&tiling, p.a.data, p.b.data, p.c.data, m, n);
        else multiply_by_strips(&p);
        p.a.data += batch->a_stride, p.b.data += batch->b_stride, p.c.data += batch->c_stride;
    }
}
