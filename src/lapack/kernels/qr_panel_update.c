/* Applies a group of reflectors to a strip of panels, in two passes over its rows. The first sums
 * W = V^H C in a tile of registers, a triangular solve with the links turns that into Y, and the
 * second subtracts V Y. */
#include "lapack/kernels/qr_panels.h"

enum { GROUP = LANES < TILE_COLS ? LANES : TILE_COLS };

/* `v` and `links` point at the group's first row and lane. The shape's columns are reflectors. */
typedef struct {
    const Scalar *v, *links;
    Scalar *c;
    Index rows, pitch;
    bool is_adjoint;
} Group;

typedef Vec Tile[GROUP][TILE_VECTORS];

/* Row i of the unit triangle on top has only i reflectors' elements, and then a 1. */
ALWAYS_INLINE void add_row(TileShape shape, int stored, const Scalar *v, const Scalar *c,
                           Index pitch, Products sums[GROUP][TILE_VECTORS])
{
    Vec row[TILE_VECTORS];
    UNROLLED
    for (int p = 0; p < shape.vectors; p++) row[p] = vload(c + p * pitch);
    FOR_TILE (shape, j, p) {
        const Real *parts = (const Real *)(v + j);
        if (j < stored)
            sums[j][p] =
                add_product(sums[j][p], vsplat(parts[0]), vsplat(parts[IS_COMPLEX]), row[p]);
        else if (j == stored) sums[j][p] = (Products){row[p], vzero()};
    }
}

ALWAYS_INLINE void sum_products(TileShape shape, Group g, Tile W)
{
    Products sums[GROUP][TILE_VECTORS];
    UNROLLED
    for (int i = 0; i < shape.cols; i++) {
        add_row(shape, i, g.v + i * LANES, g.c + i * LANES, g.pitch, sums);
    }
    for (Index i = shape.cols * LANES; i < g.rows * LANES; i += LANES)
        add_row(shape, shape.cols, g.v + i, g.c + i, g.pitch, sums);
    FOR_TILE (shape, j, p) W[j][p] = total_of(sums[j][p]);
}

ALWAYS_INLINE void solve_with_links(TileShape shape, bool is_adjoint, const Scalar *links, Tile W)
{
    UNROLLED
    for (int step = 0; step < shape.cols; step++) {
        const int j = is_adjoint ? step : shape.cols - 1 - step;
        Factor tau = factor_of(conjugate_if(is_adjoint, links[j * LANES + j]));
        UNROLLED
        for (int p = 0; p < shape.vectors; p++) W[j][p] = vscale(tau, W[j][p]);
        FOR_TILE (shape, i, p) {
            if (is_adjoint ? i <= j : i >= j) continue;
            Scalar link = is_adjoint ? links[i * LANES + j] : conjugate(links[j * LANES + i]);
            W[i][p] = vsubtract_scaled(W[i][p], factor_of(link), W[j][p]);
        }
    }
}

ALWAYS_INLINE void subtract_row(TileShape shape, int stored, const Scalar *v, Scalar *c,
                                Index pitch, Tile Y, Tile Y_times_i)
{
    Vec row[TILE_VECTORS];
    UNROLLED
    for (int p = 0; p < shape.vectors; p++) row[p] = vload(c + p * pitch);
    FOR_TILE (shape, j, p) {
        const Real *parts = (const Real *)(v + j);
        if (j == stored) row[p] -= Y[j][p];
        if (j >= stored) continue;
        row[p] = vfnma(vsplat(parts[0]), Y[j][p], row[p]);
        if (IS_COMPLEX) row[p] = vfnma(vsplat(parts[1]), Y_times_i[j][p], row[p]);
    }
    UNROLLED
    for (int p = 0; p < shape.vectors; p++) vstore(c + p * pitch, row[p]);
}

ALWAYS_INLINE void reflect_group(TileShape shape, Group g)
{
    Tile Y, Y_times_i;
    sum_products(shape, g, Y);
    if (g.is_adjoint) solve_with_links(shape, true, g.links, Y);
    else solve_with_links(shape, false, g.links, Y);
    FOR_TILE (shape, j, p) Y_times_i[j][p] = vtimes_i(Y[j][p]);

    /* Upwards, so that each pass starts on the rows that the last one left in the cache. The next
     * reflectors lie in the neighbouring panel. */
    Index ahead = g.is_adjoint ? g.pitch : -g.pitch;
    for (Index i = (g.rows - 1) * LANES; i >= shape.cols * LANES; i -= LANES) {
        __builtin_prefetch(g.v + ahead + i, 0, 2);
        subtract_row(shape, shape.cols, g.v + i, g.c + i, g.pitch, Y, Y_times_i);
    }
    UNROLLED
    for (int i = 0; i < shape.cols; i++) {
        subtract_row(shape, i, g.v + i * LANES, g.c + i * LANES, g.pitch, Y, Y_times_i);
    }
}

#define DEFINE_GROUP(size, panels)                                                                 \
    static void group_##size##_##panels(const Group *g)                                            \
    {                                                                                              \
        if ((size) <= GROUP && (panels) <= TILE_VECTORS)                                           \
            reflect_group((TileShape){.vectors = (panels), .cols = (size)}, *g);                   \
    }
#define NAME_GROUP(size, panels) group_##size##_##panels,
#define EACH_STRIP(DO, size) DO(size, 1) DO(size, 2) DO(size, 3)
#define EACH_GROUP(DO) EACH_STRIP(DO, 1) EACH_STRIP(DO, 2) EACH_STRIP(DO, 4) EACH_STRIP(DO, 8)

EACH_GROUP(DEFINE_GROUP)

void reflect_panels(const Reflectors *H, bool is_adjoint, Scalar *c, Index pitch, Index panels)
{
    static void (*const groups[])(const Group *) = {EACH_GROUP(NAME_GROUP)};
    for (Index left = H->count, size; left > 0; left -= size) {
        /* Groups are powers of two, with the small ones at the panel's end. */
        int doublings = is_adjoint ? 63 - __builtin_clzll((uint64_t)min(left, GROUP))
                                   : __builtin_ctzll((uint64_t)left | GROUP);
        size = (Index)1 << doublings;
        Index j = is_adjoint ? H->count - left : left - size, corner = j * LANES + j;
        groups[doublings * 3 + panels - 1](&(Group){H->v + corner, H->links + corner, c + j * LANES,
                                                    H->rows - j, pitch, is_adjoint});
    }
}

void link_reflectors(const Reflectors *H, const Operand *tau)
{
    for (Index i = 0; i < H->count; i++) {
        Scalar *row = H->v + i * LANES;
        vstore(row, vselect(first_lanes(i), vload(row), vzero()));
    }
    for (Index first = 0; first < H->count; first += GROUP) {
        Products sums[GROUP][TILE_VECTORS] = {0};
        const TileShape shape = {.vectors = 1, .cols = GROUP};
        for (const Scalar *row = H->v + first * LANES; row < H->v + H->rows * LANES; row += LANES)
            add_row(shape, GROUP, row + first, row, 0, sums);
        UNROLLED
        for (int j = 0; j < GROUP; j++) {
            if (first + j >= H->count) break;
            Index own = (first + j) * LANES;
            vstore(H->links + own, total_of(sums[j][0]) + vload(H->v + own));
            H->links[own + first + j] = value_at(*tau, first + j, 0);
        }
    }
}
