/* Triangular products and solves. A large triangle is halved, which leaves most of the work to
 * shaped_gemv() and its threads. */
#include "blas/level2/orientation.h"
#include "blas/level2/short_lines.h"

NEVER_INLINE static void apply_to_strided(Shaped T, TriangleUse use, Strided xs)
{
    OPEN_SCRATCH(scratch);
    Matrix x = strided_view(xs, T.matrix.rows);
    if (straighten(&T)) x = rows_reversed(x);
    Matrix held = x.row_stride == 1 ? x : new_vector(&scratch, x.rows);
    if (held.data != x.data) copy(x, held);
    kernel(apply_triangle_to_run)(&T, use, held.data);
    if (held.data != x.data) copy(held, x);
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
        solves ? n <= tuned(xs.step == 1 ? 2 : 5, 2) : has_rows_within(T, IS_COMPLEX ? 12 : 9);
    if (is_short) {
        apply_short_triangle(T, solves, xs);
        return;
    }
    if (reach > tuned(768, 20) ||
        (n > chunk_rows() && (xs.step != 1 || T->matrix.row_stride + T->matrix.col_stride < 0))) {
        apply_by_halves(T, solves, strided_view(xs, n));
        return;
    }
    TriangleUse use = {solves, runs_along_rows(T), T->implied == ONES_ON_DIAGONAL};
    Shaped flipped;
    if (use.transposes) flipped = shaped_transposed(*T), T = &flipped;
    if (xs.step == 1 && T->matrix.row_stride != -1) kernel(apply_triangle_to_run)(T, use, xs.data);
    else apply_to_strided(*T, use, xs);
}
