/* Triangular products and solves. A large triangle is halved, which leaves most of the work to
 * shaped_gemv() and its threads. */
#include "blas/level2/orientation.h"

NEVER_INLINE static void apply_to_strided(const Shaped *T, TriangleUse use, Matrix x)
{
    OPEN_SCRATCH(scratch);
    Matrix held = new_vector(&scratch, x.rows);
    copy(x, held);
    kernel(apply_triangle_to_run)(T, use, held.data);
    copy(held, x);
}

static void apply(const Shaped *T, bool solves, bool is_unit, Matrix x);

NEVER_INLINE static void apply_by_halves(const Shaped *T, bool solves, bool is_unit, Matrix x)
{
    /* The block off the diagonal takes the `source` half of x to the `target` half. */
    Index n = x.rows, k = n >= 64 ? round_up(n / 2, 16) : n / 2;
    Range source = {0, k}, target = {k, n};
    if (T->below == 0) SWAP(source, target);
    Matrix xs = row_range(x, source.from, source.to), xt = row_range(x, target.from, target.to);
    Shaped S = shaped_block(T, source.from, source.from, xs.rows, xs.rows);
    Shaped U = shaped_block(T, target.from, target.from, xt.rows, xt.rows);
    Shaped coupling = shaped_block(T, target.from, source.from, xt.rows, xs.rows);

    apply(solves ? &S : &U, solves, is_unit, solves ? xs : xt);
    shaped_gemv(solves ? -1 : 1, &coupling, operand(xs), 1, xt);
    apply(solves ? &U : &S, solves, is_unit, solves ? xt : xs);
}

static void apply(const Shaped *T, bool solves, bool is_unit, Matrix x)
{
    Index reach = min(x.rows, T->below + T->above);
    if (reach > tuned(768, 20) || (x.row_stride != 1 && x.rows > chunk_rows())) {
        apply_by_halves(T, solves, is_unit, x);
        return;
    }
    TriangleUse use = {solves, runs_along_rows(T), is_unit};
    Shaped turned = shaped_transposed_if(use.transposes, *T);
    if (straighten(&turned)) x = rows_reversed(x);
    if (x.row_stride == 1) kernel(apply_triangle_to_run)(&turned, use, x.data);
    else apply_to_strided(&turned, use, x);
}

void shaped_trmv(const Shaped *T, bool is_unit, Matrix x) { apply(T, false, is_unit, x); }
void shaped_trsv(const Shaped *T, bool is_unit, Matrix x) { apply(T, true, is_unit, x); }
