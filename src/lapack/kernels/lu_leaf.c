/* Right-looking LU of a matrix that fits the cache. The matrix is copied row-major, so that row
 * exchanges, solves and updates all run along vectors; each panel is copied column-major, so that
 * the pivot search does too. Both copies are padded with zeros, and no tile is ragged. */
#include "lapack/kernels/lu_leaf.h"

#include "blas/kernels/copy.h"
#include "blas/kernels/quick_scalar.h"
#include "blas/kernels/substitution.h"
#include "lapack/kernels/tiny.h"

typedef struct {
    Scalar *data, *sizes; /* LU_PANEL columns, and the magnitudes in the next pivot's column */
    Index rows, padded_rows, stride;
} Panel;

/* The first row from j on whose size is `largest`; j if all are NaN. */
ALWAYS_INLINE Index first_largest(const Panel *p, Index j, Vec largest)
{
    enum { ROWS_PER_WORD = 64 / REALS_PER_SCALAR };
    for (Index start = j - j % LANES; start < p->padded_rows; start += ROWS_PER_WORD) {
        uint64_t found = 0;
        for (Index i = 0; i < min(ROWS_PER_WORD, p->padded_rows - start); i += LANES)
            found |= (uint64_t)mask_bits(vequal(vload(p->sizes + start + i), largest))
                     << (i * REALS_PER_SCALAR);
        if (!found) continue;
        Index row = start + (unsigned)__builtin_ctzll(found) / REALS_PER_SCALAR;
        return unlikely(row >= p->rows) ? j : row;
    }
    return j;
}

/* For a pivot that is zero, tiny, huge or NaN: the multipliers are formed here, by division. */
static NEVER_INLINE void divide_column(Scalar *column, Index from, Index to, Scalar pivot)
{
    for (Index i = from; i < to && pivot != 0; i++) column[i] = divide(column[i], pivot);
}

/* One pass over the rows below j makes the exchange, forms the multipliers, updates the later
 * columns and sizes up the next one. Scalar stores here would stall the vector loads, so the old
 * row j is blended into the pivot's row, and the rows of U wait in `top`. */
ALWAYS_INLINE Vec eliminate(const Panel *p, int j, Index pivot_row, Factor reciprocal,
                            Scalar top[LU_PANEL][LU_PANEL])
{
    Scalar *a = p->data;
    Vec displaced[LU_PANEL], largest = vzero();
    Factor u[LU_PANEL];
    UNROLLED
    for (int c = 0; c < LU_PANEL; c++) {
        if (c < j) SWAP(a[j + c * p->stride], a[pivot_row + c * p->stride]);
        if (c >= j) displaced[c] = vsplat_scalar(a[j + c * p->stride]);
        if (c > j) u[c] = factor_of(top[c][j] = a[pivot_row + c * p->stride]);
    }

    Index i = (j + 1) - (j + 1) % LANES;
    Mask below = lanes_between(j + 1 - i, LANES);
    IntVec distance = lane_numbers() / REALS_PER_SCALAR + (LaneInt)(i - pivot_row);
    for (; i < p->padded_rows; i += LANES, distance += LANES, below = first_lanes(LANES)) {
        Mask is_pivot_row = vis_zero(distance);
        Vec l = vselect(is_pivot_row, displaced[j], vload(a + i + j * p->stride));
        l = vselect(below, vscale(reciprocal, l), vzero());
        vstore(a + i + j * p->stride, l);
        UNROLLED
        for (int c = 0; c < LU_PANEL; c++) {
            if (c <= j) continue;
            Vec x = vselect(is_pivot_row, displaced[c], vload(a + i + c * p->stride));
            x = vsubtract_scaled(x, u[c], l);
            vstore(a + i + c * p->stride, x);
            if (c > j + 1) continue;
            Vec size = vselect(below, vabs1(x), vsplat(-1));
            vstore(p->sizes + i, size);
            largest = vmax(size, largest);
        }
    }
    return largest;
}

/* Makes `steps` eliminations, and notes their pivot rows. Returns as lu() does. */
static Index factor_panel(const Panel *panel, Index steps, Index pivot_rows[LU_PANEL])
{
    const Panel p = *panel;
    _Alignas(CACHE_LINE) Scalar top[LU_PANEL][LU_PANEL];
    UNROLLED
    for (int i = 0; i < LU_PANEL * LU_PANEL; i += LANES) vstore((Scalar *)top + i, vzero());
    Index first_zero = 0;
    Vec largest = vzero();
    for (Index i = 0; i < p.padded_rows; i += LANES) {
        Vec size = vabs1(vload(p.data + i));
        vstore(p.sizes + i, size);
        largest = vmax(size, largest);
    }

    UNROLLED
    for (int j = 0; j < LU_PANEL; j++) {
        if (j >= steps) break;
        largest = vspread_largest(largest);
        Index row = pivot_rows[j] = first_largest(&p, j, largest);
        Scalar *column = p.data + j * p.stride, pivot = top[j][j] = column[row];
        /* A real pivot's size is known before its place, so the division need not wait. */
        Factor reciprocal = IS_COMPLEX
                                ? factor_of(quick_reciprocal(pivot))
                                : (Factor){.real = vwith_sign(1 / largest, vsplat(re(pivot)))};
        if (unlikely(!has_safe_reciprocal(pivot))) {
            if (pivot == 0 && !first_zero) first_zero = j + 1;
            divide_column(column, j, p.rows, pivot);
            reciprocal = factor_of(1);
        }
        largest = eliminate(&p, j, row, reciprocal, top);
    }

    UNROLLED
    for (int j = 0; j < LU_PANEL; j++) {
        if (j >= steps) break;
        UNROLLED_FROM (c, j, LU_PANEL) p.data[j + c * p.stride] = top[c][j];
    }
    return first_zero;
}

/* Factors the first columns of A, which starts at row and column `offset` of the whole. */
static Index factor_columns(Matrix A, Panel *p, Integers pivots, Index offset)
{
    A.cols = min(A.cols, LU_PANEL);
    p->rows = A.rows;
    p->padded_rows = round_up(A.rows, LANES);
    for (Index c = A.cols; c < LU_PANEL; c++)
        for (Index i = 0; i < p->padded_rows; i += LANES)
            vstore(p->data + i + c * p->stride, vzero());
    copy_padded(&A, p->data, p->stride);

    Index steps = min(A.rows, A.cols), pivot_rows[LU_PANEL];
    Index first_zero = factor_panel(p, steps, pivot_rows);
    for (Index j = 0; j < steps; j++) set_integer(pivots, offset + j, offset + pivot_rows[j] + 1);
    return first_zero;
}

/* Solves for a strip of the panel's rows of U, and updates the rows below with it. W is the
 * transpose of the working copy from the panel's first row on. */
ALWAYS_INLINE void update_strip(int vectors, Scalar *w, Index stride, const Panel *p)
{
    const TileShape shape = {.vectors = vectors, .cols = TILE_COLS};
    const Operand Lt = view((const Scalar *)p->data, LU_PANEL, p->rows, p->stride, 1);
    UNROLLED
    for (int j = 0; j < LU_PANEL; j += TILE_COLS) solve_tile(shape, w, stride, Lt, j, NULL);
    for (Index j = LU_PANEL; j < p->rows; j += TILE_COLS) {
        Tile tile;
        load_less_products(shape, &tile, w, stride, Lt, j, LU_PANEL);
        FOR_TILE (shape, c, v) vstore(w + (j + c) * stride + v * LANES, tile.column[c][v]);
    }
}

static void update_right_of_panel(Scalar *w, Index stride, Index cols, const Panel *p)
{
    for (Index vectors = ceil_div(cols, LANES), taken; vectors > 0;
         vectors -= taken, w += taken * LANES) {
        taken = strip_vectors(vectors);
        if (taken == TILE_VECTORS) update_strip(TILE_VECTORS, w, stride, p);
        else if (taken == 2) update_strip(2, w, stride, p);
        else update_strip(1, w, stride, p);
    }
}

static void exchange_padded_rows(Matrix W, Integers pivots, Index from, Index to, Index cols)
{
    for (Index i = from; i < to; i++) {
        Scalar *x = &at(W, i, 0), *y = &at(W, integer_at(pivots, i) - 1, 0);
        for (Index j = 0; j < cols; j += LANES) {
            Vec held = vload(x + j);
            vstore(x + j, vload(y + j));
            vstore(y + j, held);
        }
    }
}

/* The last square of the working copy, from row and column k on. */
static Index finish_tiny(Matrix W, Index k, Integers pivots)
{
    Matrix rest = trailing(W, k, k);
    Index first_zero = tiny_lu(&rest, integers_from(pivots, k), NULL);
    for (Index i = k; i < W.rows; i++) set_integer(pivots, i, k + integer_at(pivots, i));
    exchange_padded_rows(W, pivots, k, W.rows, k);
    return first_zero;
}

Index lu_leaf(const Matrix *A, Integers pivots, Scalar *room)
{
    Index m = A->rows, n = A->cols,
          panel_stride = padded_stride(round_up(m, LU_PANEL), sizeof(Scalar));
    Panel p = {.data = room, .sizes = room + LU_PANEL * panel_stride, .stride = panel_stride};
    if (n <= LU_PANEL) {
        Index first_zero = factor_columns(*A, &p, pivots, 0);
        Operand factors = column_major((const Scalar *)p.data, m, n, p.stride);
        copy_block(&factors, A);
        return first_zero;
    }

    /* Strips start at multiples of LU_PANEL, so where that is under LANES they overhang. */
    Index width = round_up(n, LANES) + (LU_PANEL < LANES ? LANES : 0), first_zero = 0;
    Matrix W = view(p.sizes + panel_stride, m, n, padded_stride(width, sizeof(Scalar)), 1),
           At = transposed(*A);
    for (Index i = 0; i < round_up(m, LU_PANEL); i++)
        for (Index j = i < m ? width - LANES : 0; j < width; j += LANES)
            vstore(&at(W, i, j), vzero());
    for (Index i = 0; i < LU_PANEL * p.stride; i += LANES) vstore(p.data + i, vzero());
    copy_padded(&At, W.data, W.row_stride);

    for (Index k = 0; k < min(m, n); k += LU_PANEL) {
        Matrix rest = trailing(W, k, k);
        if (m == n && k % LANES == 0 && rest.rows <= LU_PANEL) {
            Index zero = finish_tiny(W, k, pivots);
            if (zero && !first_zero) first_zero = k + zero;
            break;
        }
        Index zero = factor_columns(rest, &p, pivots, k);
        if (zero && !first_zero) first_zero = k + zero;
        exchange_padded_rows(W, pivots, k, min(min(m, n), k + LU_PANEL), n);
        Matrix place = block(W, k, k, m - k, min(n - k, LU_PANEL));
        Operand factors = column_major((const Scalar *)p.data, place.rows, place.cols, p.stride);
        copy_block(&factors, &place);
        update_right_of_panel(&at(W, k, k + LU_PANEL), W.row_stride, n - k - LU_PANEL, &p);
    }
    Operand result = operand(W);
    copy_block(&result, A);
    return first_zero;
}

Index lu_panel_in_place(const Matrix *A, Integers pivots)
{
    Index first_zero = 0;
    for (Index j = 0; j < min(A->rows, A->cols); j++) {
        Index row = j;
        for (Index i = j + 1; i < A->rows; i++)
            if (abs1(at(*A, i, j)) > abs1(at(*A, row, j))) row = i;
        set_integer(pivots, j, row + 1);
        for (Index c = 0; c < A->cols; c++) SWAP(at(*A, j, c), at(*A, row, c));

        Scalar pivot = at(*A, j, j);
        if (pivot == 0 && !first_zero) first_zero = j + 1;
        bool is_safe = has_safe_reciprocal(pivot);
        Factor reciprocal = factor_of(is_safe ? quick_reciprocal(pivot) : 1);
        for (Index i = j + 1; i < A->rows; i++) {
            if (!is_safe) divide_column(&at(*A, i, j), 0, 1, pivot);
            Vec l = vscale(reciprocal, vsplat_scalar(at(*A, i, j)));
            at(*A, i, j) = vlane(l, 0);
            for (Index c = j + 1; c < A->cols; c++) {
                Vec x = vsplat_scalar(at(*A, i, c));
                at(*A, i, c) = vlane(vsubtract_scaled(x, factor_of(at(*A, j, c)), l), 0);
            }
        }
    }
    return first_zero;
}
