/* Solves and products with a small triangle on the right. Rows of B are independent, so they fill
 * the lanes: a strip of them is copied out, worked on a tile at a time, and copied back. */
#include "blas/kernels/triangular.h"

#include "blas/kernels/copy.h"
#include "blas/kernels/quick_scalar.h"
#include "blas/kernels/substitution.h"

typedef struct {
    Operand u;
    Scalar alpha;
    bool is_unit, must_divide;
    const Scalar *scales; /* the diagonal for a product, its reciprocals for a solve */
} Substitution;

ALWAYS_INLINE const Scalar *scales_from(const Substitution *s, Index j)
{
    return s->is_unit ? NULL : s->scales + j;
}

ALWAYS_INLINE void multiply_tile(TileShape shape, Scalar *strip, Operand U, Index first,
                                 const Scalar *diagonal)
{
    Tile y;
    sum_products(shape, &y, strip, TILE_ROWS, U, first, first);
    Scalar *tile = strip + first * TILE_ROWS;
    U = trailing(U, first, first);
    FOR_TILE (shape, j, v) {
        Vec x = vload(tile + j * TILE_ROWS + v * LANES);
        y.column[j][v] =
            diagonal ? vadd_scaled(y.column[j][v], factor_of(diagonal[j]), x) : y.column[j][v] + x;
        UNROLLED_FROM (later, j + 1, shape.cols)
            y.column[later][v] = vadd_scaled(y.column[later][v], factor_of(at(U, j, later)), x);
    }
    FOR_TILE (shape, j, v) vstore(tile + j * TILE_ROWS + v * LANES, y.column[j][v]);
}

/* Columns that do not fill a tile come first, where their sums are short. */
ALWAYS_INLINE void apply_to_strip(int vectors, bool solves, const Substitution *s, Scalar *strip)
{
    const TileShape wide = {.vectors = vectors, .cols = TILE_COLS},
                    narrow = {.vectors = vectors, .cols = 1};
    Operand U = s->u;
    U.conjugate = false;
    Index n = U.cols, odd = n % TILE_COLS;
    if (!solves) {
        for (Index j = n - TILE_COLS; j >= odd; j -= TILE_COLS)
            multiply_tile(wide, strip, U, j, scales_from(s, j));
        for (Index j = odd - 1; j >= 0; j--) multiply_tile(narrow, strip, U, j, scales_from(s, j));
        return;
    }
    if (s->must_divide) odd = n;
    for (Index j = 0; j < odd; j++) {
        solve_tile(narrow, strip, TILE_ROWS, U, j, s->must_divide ? NULL : scales_from(s, j));
        for (Index i = 0; s->must_divide && i < vectors * LANES; i++)
            strip[i + j * TILE_ROWS] = divide(strip[i + j * TILE_ROWS], at(U, j, j));
    }
    for (Index j = odd; j < n; j += TILE_COLS)
        solve_tile(wide, strip, TILE_ROWS, U, j, scales_from(s, j));
}

static void apply_to_rows(bool solves, const Substitution *s, Matrix rows, bool conjugates,
                          Scalar *strip)
{
    Index vectors = ceil_div(rows.rows, LANES);
    Matrix X = column_major(strip, rows.rows, rows.cols, TILE_ROWS);
    copy_padded(&rows, strip, TILE_ROWS);
    if (s->alpha != 1 || conjugates)
        for (Index j = 0; j < X.cols; j++)
            for (Index i = 0; i < X.rows; i += LANES) {
                Vec x = vconj_if(conjugates, vload(&at(X, i, j)));
                vstore(&at(X, i, j), s->alpha == 1 ? x : vscale(factor_of(s->alpha), x));
            }

    if (vectors == TILE_VECTORS) apply_to_strip(TILE_VECTORS, solves, s, strip);
    else if (vectors == 1) apply_to_strip(1, solves, s, strip);
    else apply_to_strip(2, solves, s, strip);
    Operand result = conjugated_if(conjugates, X);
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
        scales[j] = solves && !s.must_divide ? quick_reciprocal(pivot) : pivot;
    }
    for (Index i = 0; i < B->rows; i += TILE_ROWS)
        apply_to_rows(solves, &s, row_range(*B, i, min(i + TILE_ROWS, B->rows)), conjugates, strip);
}
