/* Each row of U^-1, of U^-1 L^-1 and of U U^H can be found without the others, so rows fill the
 * lanes. A strip of them is built a tile at a time, passing over its zeros, and then stored. */
#include "lapack/kernels/small_inverse.h"

#include "blas/kernels/copy.h"
#include "blas/kernels/tile.h"
#include "lapack/kernels/tiny.h"

static inline Scalar *new_strip(Scratch *scratch, Index n)
{
    return take(scratch, Scalar, TILE_ROWS * round_up(n, LANES));
}

/* How many vectors of the strip's first `rows` rows there are. */
static inline int vectors_for(Index rows) { return (int)min(ceil_div(rows, LANES), TILE_VECTORS); }

/* Lanes [from, to) of a line that runs forwards or backwards from p. */
ALWAYS_INLINE void store_line(Scalar *p, Index step, Index from, Index to, Vec line)
{
    if (step > 0) vstore_masked(p, lanes_between(from, to), line);
    else vstore_masked(p - (LANES - 1), lanes_between(LANES - to, LANES - from), vreverse(line));
}

ALWAYS_INLINE Vec load_line(const Scalar *p, Index step, Index from, Index to)
{
    if (step > 0) return vload_masked(p, lanes_between(from, to));
    return vreverse(vload_masked(p - (LANES - 1), lanes_between(LANES - to, LANES - from)));
}

/* Moves the first rows of the upper triangle U to the strip, or back. */
ALWAYS_INLINE void move_by_columns(bool loads, Scalar *strip, Matrix U, Index step, bool is_unit)
{
    for (Index i = 0; i < min(U.rows, TILE_ROWS); i += LANES) {
        Index j = i, diagonal_end = min(i + LANES, U.cols);
        for (; j < diagonal_end; j++) {
            Scalar *held = strip + i + j * TILE_ROWS;
            if (loads) vstore(held, load_line(&at(U, i, j), step, 0, j - i + 1));
            else store_line(&at(U, i, j), step, 0, j - i + !is_unit, vload(held));
        }
        for (; j < U.cols; j++) {
            Scalar *held = strip + i + j * TILE_ROWS;
            if (loads) vstore(held, load_line(&at(U, i, j), step, 0, LANES));
            else store_line(&at(U, i, j), step, 0, LANES, vload(held));
        }
    }
}

ALWAYS_INLINE void move_by_rows(bool loads, Scalar *strip, Matrix U, bool is_unit)
{
    for (Index i = 0; i < min(U.rows, TILE_ROWS); i += LANES)
        for (Index j = i; j < U.cols; j += LANES) {
            Scalar *held = strip + i + j * TILE_ROWS, *row = &at(U, i, j);
            Index count = min(U.cols - j, LANES), rows = min(U.rows - i, LANES);
            Index slant = i == j, first = slant && is_unit;
            Vec square[LANES];
            UNROLLED
            for (int k = 0; k < LANES; k++) {
                square[k] = !loads ? vload(held + k * TILE_ROWS)
                            : k < rows
                                ? load_line(row + k * U.row_stride, U.col_stride, slant * k, count)
                                : vzero();
            }
            vtranspose(square);
            UNROLLED
            for (int k = 0; k < LANES; k++) {
                if (loads) vstore(held + k * TILE_ROWS, square[k]);
                else if (k < rows)
                    store_line(row + k * U.row_stride, U.col_stride, first + slant * k, count,
                               square[k]);
            }
        }
}

static void load_strip(Scalar *strip, const Matrix *U)
{
    if (U->row_stride == 1 || U->row_stride == -1)
        move_by_columns(true, strip, *U, U->row_stride, false);
    else move_by_rows(true, strip, *U, false);
}

static void store_strip(Scalar *strip, const Matrix *U, bool is_unit)
{
    if (U->row_stride == 1) move_by_columns(false, strip, *U, 1, is_unit);
    else if (U->row_stride == -1) move_by_columns(false, strip, *U, -1, is_unit);
    else move_by_rows(false, strip, *U, is_unit);
}

/* X := X U^-1, for a strip X whose columns are `step` apart. */
typedef struct {
    Scalar *strip;
    Index step;
    Operand u;
    const Scalar *reciprocals; /* NULL for a unit diagonal */
    bool is_identity;          /* X is the first rows of I, and is not read */
} Substitution;

ALWAYS_INLINE Vec identity_vector(Index one_at)
{
    IntVec is_one = lane_numbers() == (LaneInt)(one_at * REALS_PER_SCALAR);
    return (Vec)(is_one & (IntVec)vsplat(1));
}

ALWAYS_INLINE void solve_tile(int vectors, int cols, const Substitution *s, Index first)
{
    const TileShape shape = {.vectors = vectors, .cols = cols};
    const Operand U = s->u;
    const Index step = s->step;
    Scalar *column = s->strip;
    const Scalar *u = &at(U, 0, first), *reciprocals = s->reciprocals;

    TileSums sums;
    clear_sums(shape, &sums);
    Index p = 0;
    UNROLLED
    for (int live = 1; live <= vectors; live++) { /* the others are zero so far */
        const TileShape part = {.vectors = live, .cols = cols};
        Index end = live == vectors ? first : s->is_identity ? min(first, live * LANES) : 0;
        for (; p < end; p++, column += step, u += U.row_stride)
            add_outer_product(part, &sums, column, u, U.col_stride);
    }

    Vec x[TILE_COLS][TILE_VECTORS];
    if (s->is_identity)
        FOR_TILE (shape, j, v) x[j][v] = identity_vector(first + j - v * LANES);
    else
        FOR_TILE (shape, j, v) x[j][v] = vload(column + j * step + v * LANES);
    FOR_TILE (shape, j, v) x[j][v] -= tile_sum(&sums, tile_signs(false, false), j, v);

    UNROLLED
    for (int j = 0; j < cols; j++, column += step, u += U.row_stride) {
        UNROLLED
        for (int v = 0; v < vectors; v++) {
            if (reciprocals) x[j][v] = vscale(factor_of(reciprocals[first + j]), x[j][v]);
        }
        UNROLLED
        for (int v = 0; v < TILE_VECTORS; v++)
            vstore(column + v * LANES, v < vectors ? x[j][v] : vzero());
        FOR_TILE (shape, later, v) {
            if (later > j)
                x[later][v] =
                    vsubtract_scaled(x[later][v], factor_of(u[later * U.col_stride]), x[j][v]);
        }
    }
}

/* Columns that do not fill a tile come first, where their sums are short. */
static void solve_strip(const Substitution *s, Index rows)
{
    Index n = s->u.cols, odd = n % TILE_COLS;
    for (Index j = 0; j < odd; j++) {
        if ((s->is_identity ? j + 1 : rows) <= LANES) solve_tile(1, 1, s, j);
        else solve_tile(TILE_VECTORS, 1, s, j);
    }
    for (Index j = odd; j < n; j += TILE_COLS) {
        int vectors = vectors_for(s->is_identity ? j + TILE_COLS : rows);
        if (vectors == TILE_VECTORS) solve_tile(TILE_VECTORS, TILE_COLS, s, j);
        else if (vectors == 1) solve_tile(1, TILE_COLS, s, j);
        else solve_tile(2, TILE_COLS, s, j);
    }
}

static bool find_reciprocals(const Matrix *U, Scalar *reciprocals)
{
    for (Index j = 0; j < U->rows; j++) {
        if (!has_safe_reciprocal(at(*U, j, j))) return false;
        reciprocals[j] = divide(1, at(*U, j, j));
    }
    return true;
}

bool invert_small_upper(const Matrix *U, bool is_unit)
{
    Index n = U->rows;
    if (n <= TINY_INVERSE_LIMIT) return invert_tiny_upper(U, is_unit);
    OPEN_SCRATCH(scratch);
    Scalar *strip = new_strip(&scratch, n), *reciprocals = take(&scratch, Scalar, n);
    if (!is_unit && !find_reciprocals(U, reciprocals)) return false;
    for (Index i = 0; i < n; i += TILE_ROWS) {
        Matrix rest = trailing(*U, i, i);
        Substitution s = {strip, TILE_ROWS, operand(rest), is_unit ? NULL : reciprocals + i, true};
        solve_strip(&s, n - i);
        store_strip(strip, &rest, is_unit);
    }
    return true;
}

static void exchange_columns(Scalar *strip, Index n, Integers pivots)
{
    for (Index j = n - 2; j >= 0; j--) {
        Scalar *a = strip + j * TILE_ROWS, *b = strip + (integer_at(pivots, j) - 1) * TILE_ROWS;
        UNROLLED
        for (int i = 0; i < TILE_ROWS; i += LANES) {
            Vec held = vload(a + i);
            vstore(a + i, vload(b + i));
            vstore(b + i, held);
        }
    }
}

bool invert_small_lu(const Matrix *A, Integers pivots)
{
    Index n = A->rows;
    if (n <= TINY_INVERSE_LIMIT) return invert_tiny_lu(A, pivots);
    OPEN_SCRATCH(scratch);
    Scalar *strip = new_strip(&scratch, n), *reciprocals = take(&scratch, Scalar, n);
    if (!find_reciprocals(A, reciprocals)) return false;

    Operand LU = operand(*A);
    if (n > TILE_ROWS) { /* every strip needs all of L */
        Matrix kept = transposed_if(A->row_stride != 1, new_matrix(&scratch, n, n));
        copy_block(&LU, &kept);
        LU = operand(kept);
    }
    for (Index i = 0; i < n; i += TILE_ROWS) {
        Matrix rows = row_range(*A, i, min(i + TILE_ROWS, n));
        Substitution by_u = {strip + i * TILE_ROWS, TILE_ROWS, trailing(LU, i, i), reciprocals + i,
                             true};
        Substitution by_l = {strip + (n - 1) * TILE_ROWS, -TILE_ROWS, reversed(LU), NULL, false};
        for (Index k = 0; k < i * TILE_ROWS; k += LANES) vstore(strip + k, vzero());
        solve_strip(&by_u, rows.rows);
        solve_strip(&by_l, rows.rows);
        exchange_columns(strip, n, pivots);
        Operand X = column_major((const Scalar *)strip, rows.rows, n, TILE_ROWS);
        copy_block(&X, &rows);
    }
    return true;
}

/* Overwrites columns of the strip X, from `first` on, with those of X U^H. */
ALWAYS_INLINE void multiply_tile(int vectors, int cols, Scalar *strip, Matrix U, Index first)
{
    const TileShape shape = {.vectors = vectors, .cols = cols};
    Scalar *tile = strip + first * TILE_ROWS;
    const Scalar *column = tile, *u = &at(U, first, first);
    TileSums sums;
    clear_sums(shape, &sums);
    UNROLLED
    for (int reach = 1; reach < cols; reach++, column += TILE_ROWS, u += U.col_stride)
        add_outer_product((TileShape){.vectors = vectors, .cols = reach}, &sums, column, u,
                          U.row_stride);
    for (Index p = first + cols - 1; p < U.cols; p++, column += TILE_ROWS, u += U.col_stride)
        add_outer_product(shape, &sums, column, u, U.row_stride);
    FOR_TILE (shape, j, v)
        vstore(tile + j * TILE_ROWS + v * LANES, tile_sum(&sums, tile_signs(false, true), j, v));
}

void multiply_small_by_adjoint(const Matrix *U)
{
    OPEN_SCRATCH(scratch);
    Scalar *strip = new_strip(&scratch, U->rows);
    for (Index i = 0; i < U->rows; i += TILE_ROWS) {
        Matrix rest = trailing(*U, i, i);
        /* Tiles reach below the diagonal, where stale numbers could be subnormal, which is slow. */
        for (Index k = 0; k < min(rest.cols, TILE_ROWS - LANES) * TILE_ROWS; k += LANES)
            vstore(strip + k, vzero());
        load_strip(strip, &rest);
        Index j = 0;
        for (; j + TILE_COLS <= rest.cols; j += TILE_COLS) {
            int vectors = vectors_for(j + TILE_COLS);
            if (vectors == TILE_VECTORS) multiply_tile(TILE_VECTORS, TILE_COLS, strip, rest, j);
            else if (vectors == 1) multiply_tile(1, TILE_COLS, strip, rest, j);
            else multiply_tile(2, TILE_COLS, strip, rest, j);
        }
        for (; j < rest.cols; j++) multiply_tile(TILE_VECTORS, 1, strip, rest, j);
        store_strip(strip, &rest, false);
    }
}
