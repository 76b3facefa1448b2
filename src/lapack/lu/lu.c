/* LU with partial pivoting. Panels are halved recursively (Toledo, 1997); a large matrix goes panel
 * by panel, and one thread factors the next panel while the others update the rest. */
#include "lapack/lu/lu.h"

#include "blas/blas.h"
#include "core/threads.h"
#include "lapack/kernels/lu_leaf.h"
#include "lapack/kernels/tiny.h"

enum { STACK_ROOM = 24576 / sizeof(Scalar) };

static Index first_of(Index earlier, Index offset, Index later)
{
    return earlier || !later ? earlier : offset + later;
}

static void shift_pivots(Integers pivots, Index from, Index to)
{
    for (Index i = from; i < to; i++) set_integer(pivots, i, integer_at(pivots, i) + from);
}

static bool is_leaf(Index m, Index n)
{
    return n <= LU_PANEL || (n <= tuned(192, 20) && m <= min(tuned(320, 30), max(3 * n, 40)) &&
                             m * n * (Index)sizeof(Scalar) <= 300 << 10);
}

/* For one column, or one row. */
static Index factor_column(Matrix x, Integers pivots)
{
    Index row = largest_abs1_at(x);
    set_integer(pivots, 0, row + 1);
    SWAP(element(x, 0), element(x, row));
    if (element(x, 0) == 0) return 1;
    if (x.rows > 1 && has_safe_reciprocal(element(x, 0)))
        scale(divide(1, element(x, 0)), row_range(x, 1, x.rows));
    else
        for (Index i = 1; i < x.rows; i++) element(x, i) = divide(element(x, i), element(x, 0));
    return 0;
}

static NEVER_INLINE Index factor_leaf(const Matrix *A, Integers pivots)
{
    Index size = lu_leaf_room(A->rows, A->cols);
    if (size <= STACK_ROOM) {
        _Alignas(CACHE_LINE) Scalar room[STACK_ROOM];
        return kernel(lu_leaf)(A, pivots, room);
    }
    OPEN_SCRATCH(scratch);
    bool is_long =
        A->cols <= LU_PANEL && size * (Index)sizeof(Scalar) > tuned(RESERVE_BYTES / 2, 0);
    Scalar *room = is_long ? try_take(&scratch, Scalar, size) : take(&scratch, Scalar, size);
    return room ? kernel(lu_leaf)(A, pivots, room) : kernel(lu_panel_in_place)(A, pivots);
}

/* Applies the factored columns [from, to) of A to the columns `right`, which have all of A's rows. */
static void apply_panel(Matrix A, Integers pivots, Index from, Index to, Matrix right)
{
    Matrix U12 = row_range(right, from, to);
    swap_rows(right, pivots, from, to, false);
    solve_left_uniform(unit_lower(block(A, from, from, to - from, to - from)), U12);
    gemm_uniform(WHOLE, -1, block(A, to, from, A.rows - to, to - from), U12, 1,
                 row_range(right, to, A.rows));
}

static Index lu_by_halves(Matrix A, Integers pivots)
{
    if (is_leaf(A.rows, A.cols)) return factor_leaf(&A, pivots);

    Index steps = min(A.rows, A.cols), k = A.cols > A.rows ? steps : round_up(A.cols / 2, LU_PANEL);
    Matrix left = column_range(A, 0, k);
    Index left_zero = lu_by_halves(left, pivots);
    apply_panel(A, pivots, 0, k, column_range(A, k, A.cols));
    if (k == steps) return left_zero;
    Index right_zero = lu_by_halves(trailing(A, k, k), integers_from(pivots, k));
    shift_pivots(pivots, k, steps);
    swap_rows(left, pivots, k, steps, false);
    return first_of(left_zero, k, right_zero);
}

typedef struct {
    Matrix a;
    Integers pivots;
    Index width, steps, threads;
    Index from, to, next; /* the panel to apply is [from, to), and the one to factor [to, next) */
    Index first_zero;
} Sweep;

static void factor_next_panel(Sweep *s)
{
    Matrix panel = block(s->a, s->to, s->to, s->a.rows - s->to, s->next - s->to);
    s->first_zero =
        first_of(s->first_zero, s->to, lu_by_halves(panel, integers_from(s->pivots, s->to)));
    shift_pivots(s->pivots, s->to, s->next);
}

/* Piece 0 is the next panel. The others shrink, so that the threads finish together. */
static Range columns_of_piece(const Sweep *s, Index piece)
{
    Range cols = {s->to, s->next};
    for (; piece > 0; piece--) {
        Index rest = s->a.cols - cols.to, least = s->width / 2;
        Index width = max(round_up(ceil_div(rest, s->threads), 8), least);
        cols = (Range){cols.to, rest - width < least ? s->a.cols : cols.to + width};
    }
    return cols;
}

static void advance_piece(void *context, Index piece)
{
    Sweep *s = context;
    Range cols = columns_of_piece(s, piece);
    apply_panel(s->a, s->pivots, s->from, s->to, column_range(s->a, cols.from, cols.to));
    if (piece == 0 && s->next > s->to) factor_next_panel(s);
}

/* A panel's later exchanges wait until the end, when one pass over it makes them all. */
static void finish_panel(void *context, Index panel)
{
    const Sweep *s = context;
    Index end = (panel + 1) * s->width;
    swap_rows(column_range(s->a, end - s->width, end), s->pivots, end, s->steps, false);
}

static Index lu_with_look_ahead(Matrix A, Integers pivots, Index width)
{
    Index steps = min(A.rows, A.cols);
    Sweep s = {A, pivots, width, steps, .next = width};
    factor_next_panel(&s);
    while (s.next > s.to) {
        s.from = s.to, s.to = s.next, s.next = min(s.to + width, steps);
        s.threads = threads_for(level3_nanoseconds(A.rows - s.from, A.cols - s.to, width));
        Index pieces = 1;
        while (columns_of_piece(&s, pieces - 1).to < A.cols) pieces++;
        parallel_for(s.threads, pieces, advance_piece, &s);
    }
    parallel_for(threads_for(0.25 * (double)steps * (double)steps), (steps - 1) / width,
                 finish_panel, &s);
    return s.first_zero;
}

static NEVER_INLINE Index lu_of_any_size(Matrix A, Integers pivots)
{
    Index steps = min(A.rows, A.cols);
    if (steps <= 1) return steps ? factor_column(column(A, 0), pivots) : 0;
    if (steps <= tuned(192, 32) || A.rows > 4 * A.cols) return lu_by_halves(A, pivots);
    return lu_with_look_ahead(A, pivots,
                              tuned(steps < 500    ? 48
                                    : steps < 1200 ? 96
                                    : steps < 2500 ? 144
                                                   : 192,
                                    12));
}

static bool is_tiny(Matrix A) { return A.rows == A.cols && A.rows > 0 && A.rows <= TINY_LU_LIMIT; }

Index lu(Matrix A, Integers pivots)
{
    return is_tiny(A) ? kernel(tiny_lu)(&A, pivots, NULL) : lu_of_any_size(A, pivots);
}

Index lu_and_solve(Matrix A, Integers pivots, Matrix B)
{
    if (B.cols == 1 && is_tiny(A)) return kernel(tiny_lu)(&A, pivots, &B);
    Index first_zero = lu(A, pivots);
    if (!first_zero) lu_solve('N', A, pivots, B);
    return first_zero;
}
