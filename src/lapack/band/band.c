/* Narrow bands go to the window kernels. Wide ones are factored a panel at a time by the dense
 * routines, on copies of the blocks that stick out of the band. */
#include "lapack/band/band.h"

#include "blas/blas.h"
#include "lapack/cholesky/cholesky.h"
#include "lapack/kernels/band_window.h"
#include "lapack/kernels/triangles_in_lanes.h"
#include "lapack/lu/lu.h"
#include "lapack/triangular/solve.h"

static Band band_block(Band A, Index i, Index j, Index rows, Index cols)
{
    return (Band){block(A.matrix, i, j, rows, cols), A.below + j - i, A.above + i - j};
}

/* The top left corner of `room`, holding the block with zeros outside the band. */
static Matrix unpacked(Band block, Matrix room)
{
    Matrix dense = block(room, 0, 0, block.matrix.rows, block.matrix.cols);
    unpack_band(block, dense);
    return dense;
}

static void put_back(Matrix dense, Band block)
{
    copy_band(band_of(dense, block.below, block.above), block.matrix);
}

static Index panel_width(Index below)
{
    return min(below, tuned(below < 96 ? 16 : below < 192 ? 24 : 48, 3));
}

/* Applies each step's exchange to the columns before it, or takes that back. */
static void exchange_multipliers(Matrix panel, const Index *pivots, bool backwards)
{
    for (Index k = 1; k < panel.cols; k++) {
        Index i = backwards ? panel.cols - k : k;
        if (pivots[i] - 1 == i) continue;
        for (Index c = 0; c < i; c++) SWAP(at(panel, i, c), at(panel, pivots[i] - 1, c));
    }
}

static void clear_fill_in(Band A, Index from, Index to)
{
    Band room = {A.matrix, A.below - A.above - 1, A.above};
    for (Index j = from; j < min(to, A.matrix.cols); j++) fill(0, band_column(room, j));
}

/* Exchanges rows of the matrix whose first rows are `top` and whose others are `rest`. */
static void exchange_rows(Matrix top, Matrix rest, const Index *pivots)
{
    for (Index i = 0; i < top.rows; i++) {
        Index p = pivots[i] - 1;
        if (p != i)
            swap_vectors(row_vector(top, i),
                         p < top.rows ? row_vector(top, p) : row_vector(rest, p - top.rows));
    }
}

static Index lu_by_panels(Band A, Integers pivots)
{
    OPEN_SCRATCH(scratch);
    Index m = A.matrix.rows, n = A.matrix.cols, steps = min(m, n), width = panel_width(A.below);
    Matrix panel_room = new_matrix(&scratch, min(m, width + A.below), width);
    Matrix top_room = new_matrix(&scratch, width, min(n, A.above));
    Index *local = take(&scratch, Index, width), first_zero = 0;
    Index reach = 0; /* no row so far has an element in this column or beyond */

    clear_fill_in(A, 0, A.above);
    for (Index j = 0; j < steps; j += width) {
        Index k = min(width, steps - j), height = min(k + A.below, m - j);
        clear_fill_in(A, j + A.above, j + A.above + k);
        Band left = band_block(A, j, j, height, k);
        Matrix panel = unpacked(left, panel_room);
        Index zero = lu(panel, integers_of(local));
        if (zero && !first_zero) first_zero = j + zero;
        for (Index i = 0; i < k; i++) {
            set_integer(pivots, j + i, j + local[i]);
            reach = max(reach, min(n, j + local[i] + A.above - A.below));
        }

        Band right = band_block(A, j, j + k, k, reach - j - k);
        Matrix top = unpacked(right, top_room);
        Matrix rest = block(A.matrix, j + k, j + k, height - k, top.cols);
        exchange_rows(top, rest, local);
        solve_left(unit_lower(row_range(panel, 0, k)), top);
        gemm(-1, row_range(panel, k, height), top, 1, rest);
        put_back(top, right);
        exchange_multipliers(panel, local, true);
        put_back(panel, left);
    }
    return first_zero;
}

Index band_lu(Band A, Integers pivots)
{
    Index m = A.matrix.rows, n = A.matrix.cols;
    if (m == 0 || n == 0) return 0;
    Index window = min(m, A.below + 1) * min(n, A.above + 1) * (Index)sizeof(Scalar);
    if (A.below < tuned(16, 4) || window <= tuned(32 << 10, 0))
        return kernel(window_lu)(&A, pivots);
    return lu_by_panels(A, pivots);
}

static void undo_by_panels(char trans, BandOperand LU, Integers pivots, Matrix B)
{
    OPEN_SCRATCH(scratch);
    Index n = B.rows, width = panel_width(LU.below), panels = ceil_div(n, width);
    Matrix room = new_matrix(&scratch, min(n, width + LU.below), width);
    Index *local = take(&scratch, Index, width);
    Band L = {writable(LU.matrix), LU.below, 0};
    bool forwards = is(trans, 'N');
    for (Index done = 0; done < panels; done++) {
        Index j = (forwards ? done : panels - 1 - done) * width;
        Index k = min(width, n - j), height = min(k + L.below, n - j);
        for (Index i = 0; i < k; i++) local[i] = integer_at(pivots, j + i) - j;
        Matrix panel = unpacked(band_block(L, j, j, height, k), room);
        exchange_multipliers(panel, local, false);

        Matrix rows = row_range(B, j, j + height), top = row_range(rows, 0, k),
               rest = row_range(rows, k, height);
        Operand beneath = op(trans, row_range(panel, k, height));
        if (forwards) swap_rows(rows, integers_of(local), 0, k, false);
        else gemm(-1, beneath, rest, 1, top);
        solve_left(triangle_op(trans, unit_lower(row_range(panel, 0, k))), top);
        if (forwards) gemm(-1, beneath, top, 1, rest);
        else swap_rows(rows, integers_of(local), 0, k, true);
    }
}

static void solve_lower(char trans, BandOperand LU, Integers pivots, Matrix B)
{
    if (LU.below == 0) return;
    Shaped L = shaped_band(conjugated_if(is(trans, 'C'), LU.matrix), LU.below, 0);
    if (suits_lanes(&L, B)) {
        kernel(undo_eliminations_in_lanes)(&L, pivots, !is(trans, 'N'), &B);
        return;
    }
    if (B.cols >= tuned(6, 2) && LU.below >= tuned(6, 3)) {
        undo_by_panels(trans, LU, pivots, B);
        return;
    }
    LU.matrix = L.matrix;
    for (Index j = 0; j < B.cols; j++)
        kernel(undo_eliminations)(&LU, pivots, !is(trans, 'N'), &at(B, 0, j), B.row_stride);
}

void band_lu_solve(char trans, BandOperand LU, Integers pivots, Matrix B)
{
    if (is(trans, 'N')) solve_lower(trans, LU, pivots, B);
    triangular_solve(shaped_op(trans, shaped_band(LU.matrix, 0, LU.above)), B);
    if (!is(trans, 'N')) solve_lower(trans, LU, pivots, B);
}

static Index cholesky_by_panels(Band A)
{
    OPEN_SCRATCH(scratch);
    Index n = A.matrix.rows, width = panel_width(A.below);
    Matrix room = new_matrix(&scratch, min(n, A.below), width);
    for (Index j = 0; j < n; j += width) {
        Index k = min(width, n - j), height = min(A.below, n - j - k);
        Matrix corner = block(A.matrix, j, j, k, k);
        Index failed = cholesky(corner);
        if (failed) return j + failed;

        Band beneath = band_block(A, j + k, j, height, k);
        Matrix panel = unpacked(beneath, room);
        solve_right(upper(adjoint(corner)), panel);
        syrk(HERMITIAN, -1, panel, 1, block(A.matrix, j + k, j + k, height, height));
        put_back(panel, beneath);
    }
    return 0;
}

Index band_cholesky(Band A)
{
    Index n = A.matrix.rows;
    if (n == 0) return 0;
    if (A.below >= n - 1) return cholesky(A.matrix);
    return A.below <= tuned(PICK(56, 40, 32, 24), 3) ? kernel(window_cholesky)(&A)
                                                     : cholesky_by_panels(A);
}
