/* Solves and products with a small triangle on the right. Rows of B are independent, so they fill
 * the lanes: a strip of them is copied out, worked on a tile at a time, and copied back. */
#include "blas/kernels/triangular.h"

#include "blas/kernels/copy.h"
#include "blas/kernels/tile.h"

typedef struct {
    Operand u;
    Scalar alpha;
    bool is_unit, must_divide;
    const Scalar *scales; /* the diagonal for a product, its reciprocals for a solve */
} Substitution;

static NEVER_INLINE Vec divide_lanes(Vec x, Scalar divisor)
{
    Scalar lanes[LANES];
    vstore(lanes, x);
    for (int i = 0; i < LANES; i++) lanes[i] = divide(lanes[i], divisor);
    return vload(lanes);
}

/* The sums over the strip's columns before `first`, for the tile that starts there. */
ALWAYS_INLINE void sum_earlier_columns(TileShape shape, TileSums *sums, Operand U,
                                       const Scalar *strip, Index first)
{
    clear_sums(shape, sums);
    const Scalar *u = &at(U, 0, first);
#pragma GCC unroll 2
    for (Index p = 0; p < first; p++, strip += TILE_ROWS, u += U.row_stride)
        add_outer_product(shape, sums, strip, u, U.col_stride);
}

ALWAYS_INLINE void solve_tile(TileShape shape, const Substitution *s, Scalar *strip, Index first,
                              bool divides)
{
    TileSums sums;
    sum_earlier_columns(shape, &sums, s->u, strip, first);
    Scalar *tile = strip + first * TILE_ROWS;
    Operand U = trailing(s->u, first, first);
    Vec x[TILE_COLS][TILE_VECTORS];
    FOR_TILE (shape, j, v)
        x[j][v] = vload(tile + j * TILE_ROWS + v * LANES) -
                  tile_sum(&sums, tile_signs(false, false), j, v);

    UNROLLED
    for (int j = 0; j < shape.cols; j++) {
        UNROLLED
        for (int v = 0; v < shape.vectors; v++) {
            if (divides) x[j][v] = divide_lanes(x[j][v], at(U, j, j));
            else if (!s->is_unit) x[j][v] = vscale(factor_of(s->scales[first + j]), x[j][v]);
            vstore(tile + j * TILE_ROWS + v * LANES, x[j][v]);
        }
        FOR_TILE (shape, later, v) {
            if (later > j)
                x[later][v] = vsubtract_scaled(x[later][v], factor_of(at(U, j, later)), x[j][v]);
        }
    }
}

ALWAYS_INLINE void multiply_tile(TileShape shape, const Substitution *s, Scalar *strip, Index first)
{
    TileSums sums;
    sum_earlier_columns(shape, &sums, s->u, strip, first);
    Scalar *tile = strip + first * TILE_ROWS;
    Operand U = trailing(s->u, first, first);
    Vec y[TILE_COLS][TILE_VECTORS];
    FOR_TILE (shape, j, v) y[j][v] = tile_sum(&sums, tile_signs(false, false), j, v);

    FOR_TILE (shape, j, v) {
        Vec x = vload(tile + j * TILE_ROWS + v * LANES);
        y[j][v] =
            s->is_unit ? y[j][v] + x : vadd_scaled(y[j][v], factor_of(s->scales[first + j]), x);
        vstore(tile + j * TILE_ROWS + v * LANES, y[j][v]);
        UNROLLED
        for (int later = 0; later < shape.cols; later++) {
            if (later > j) y[later][v] = vadd_scaled(y[later][v], factor_of(at(U, j, later)), x);
        }
    }
}

/* Columns that do not fill a tile come first, where their sums are short. */
ALWAYS_INLINE void apply_to_strip(int vectors, bool solves, const Substitution *s, Scalar *strip)
{
    const TileShape wide = {.vectors = vectors, .cols = TILE_COLS},
                    narrow = {.vectors = vectors, .cols = 1};
    Index n = s->u.cols, odd = n % TILE_COLS;
    if (!solves) {
        for (Index j = n - TILE_COLS; j >= odd; j -= TILE_COLS) multiply_tile(wide, s, strip, j);
        for (Index j = odd - 1; j >= 0; j--) multiply_tile(narrow, s, strip, j);
    } else if (unlikely(s->must_divide)) {
        for (Index j = 0; j < n; j++) solve_tile(narrow, s, strip, j, true);
    } else {
        for (Index j = 0; j < odd; j++) solve_tile(narrow, s, strip, j, false);
        for (Index j = odd; j < n; j += TILE_COLS) solve_tile(wide, s, strip, j, false);
    }
}

static void apply_to_rows(bool solves, const Substitution *s, Matrix rows, bool conjugates,
                          Scalar *strip)
{
    Index vectors = ceil_div(rows.rows, LANES);
    Matrix X = column_major(strip, rows.rows, rows.cols, TILE_ROWS);
    if (rows.rows % LANES) /* stale lanes could be subnormal, which is slow */
        for (Index j = 0; j < X.cols; j++) vstore(&at(X, (vectors - 1) * LANES, j), vzero());
    Operand given = conjugated_if(conjugates, rows), result = conjugated_if(conjugates, X);
    copy_block(&given, &X);
    if (s->alpha != 1)
        for (Index j = 0; j < X.cols; j++)
            for (Index i = 0; i < X.rows; i += LANES)
                vstore(&at(X, i, j), vscale(factor_of(s->alpha), vload(&at(X, i, j))));

    if (vectors == TILE_VECTORS) apply_to_strip(TILE_VECTORS, solves, s, strip);
    else if (vectors == 1) apply_to_strip(1, solves, s, strip);
    else apply_to_strip(2, solves, s, strip);
    copy_block(&result, &rows);
}

void apply_triangle(bool solves, Scalar alpha, const Triangle *U, const Matrix *B)
{
    Index n = B->cols;
    OPEN_SCRATCH(scratch);
    Scalar *strip = take(&scratch, Scalar, (TILE_ROWS + 1) * n), *scales = strip + TILE_ROWS * n;

    /* X conj(U) is the conjugate of conj(X) U, so the copies do the conjugating. */
    bool conjugates = U->matrix.conjugate;
    Substitution s = {U->matrix, conjugate_if(conjugates, alpha), U->is_unit, false, scales};
    for (Index j = 0; j < n && !s.is_unit; j++) {
        Scalar pivot = at(s.u, j, j);
        s.must_divide |= !has_safe_reciprocal(pivot);
        scales[j] = solves && !s.must_divide ? divide(1, pivot) : pivot;
    }
    for (Index i = 0; i < B->rows; i += TILE_ROWS)
        apply_to_rows(solves, &s, row_range(*B, i, min(i + TILE_ROWS, B->rows)), conjugates, strip);
}
