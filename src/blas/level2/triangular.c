/* Triangular products and solves. A large triangle is halved, which leaves most of the work to
 * shaped_gemv() and its threads. */
#include "blas/level2/orientation.h"
#include "blas/level2/short_lines.h"

NEVER_INLINE static void solve_strided(Shaped T, TriangleUse use, Strided xs)
{
    OPEN_SCRATCH(scratch);
    Matrix x = strided_view(xs, T.matrix.rows);
    if (straighten(&T)) x = rows_reversed(x);
    Matrix held = x.row_stride == 1 ? x : new_vector(&scratch, x.rows);
    if (held.data != x.data) copy(x, held);
    kernel(solve_run)(&T, use, held.data);
    if (held.data != x.data) copy(held, x);
}

/* Out of place, a product needs no scalar work on the blocks along the diagonal. */
NEVER_INLINE static void multiply_from_copy(Shaped T, Strided x)
{
    Index n = T.matrix.rows;
    bool is_unit = T.implied == ONES_ON_DIAGONAL;
    if (is_unit && T.below == 0) T.below = -1;
    else if (is_unit) T.above = -1;
    OPEN_SCRATCH(scratch);
    Strided held = {take(&scratch, Scalar, n), 1};
    copy_strided(n, x, held);
    shaped_gemv(1, &T, held, false, is_unit, x);
}

NEVER_INLINE static void apply_by_halves(const Shaped *T, bool solves, Matrix x)
{
    /* The block off the diagonal takes the `source` half of x to the `target` half. */
    Index n = x.rows, k = n >= 64 ? round_up(n / 2, 16) : n / 2;
    Range source = {0, k}, target = {k, n};
    if (T->below == 0) SWAP(source, target);
    Matrix xs = row_range(x, source.from, source.to), xt = row_range(x, target.from, target.to);
    Shaped S = shaped_block(T, source.from, source.from, xs.rows, xs.rows);
    Shaped U = shaped_block(T, target.from, target.from, xt.rows, xt.rows);
    Shaped coupling = shaped_block(T, target.from, source.from, xt.rows, xs.rows);

    apply_shaped_triangle(solves ? &S : &U, solves, solves ? strided(xs) : strided(xt));
    shaped_gemv(solves ? -1 : 1, &coupling, strided(xs), false, 1, strided(xt));
    apply_shaped_triangle(solves ? &U : &S, solves, solves ? strided(xt) : strided(xs));
}

void apply_shaped_triangle(const Shaped *T, bool solves, Strided xs)
{
    Index n = T->matrix.rows, reach = min(n, T->below + T->above);
    bool is_short =
        solves ? n <= tuned(xs.step == 1 ? 2 : 5, 2) : has_rows_within(T, IS_COMPLEX ? 12 : 10);
    if (is_short) {
        apply_short_triangle(T, solves, xs);
        return;
    }
    bool needs_copy = !solves || xs.step != 1 || T->matrix.row_stride + T->matrix.col_stride < 0;
    if (reach > tuned(768, 20) || (n > chunk_rows() && needs_copy)) {
        apply_by_halves(T, solves, strided_view(xs, n));
        return;
    }
    if (!solves) {
        multiply_from_copy(*T, xs);
        return;
    }
    TriangleUse use = {runs_along_rows(T), T->implied == ONES_ON_DIAGONAL};
    Shaped flipped;
    if (use.transposes) flipped = shaped_transposed(*T), T = &flipped;
    if (xs.step == 1 && T->matrix.row_stride != -1) kernel(solve_run)(T, use, xs.data);
    else solve_strided(*T, use, xs);
}
