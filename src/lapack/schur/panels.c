#include "lapack/schur/panels.h"

#include "blas/blas.h"
#include "lapack/auxiliary/scaling.h"
#include "lapack/schur/moves.h"

void normalize_largest(Matrix x)
{
    Real largest = 0;
    for (Index i = 0; i < x.rows; i++) {
        Real size = complex_abs1(component(x, i));
        largest = size > largest ? size : largest;
    }
    if (has_safe_reciprocal(largest)) scale_vector(1 / largest, x);
    else if (largest > 0) divide_by_real(largest, x);
}

static void normalize_panel(Operand T, const Index *place, Matrix X)
{
    for (Index j = 0, order; j < X.cols; j += order) {
        order = order_at(T, place[j]);
        normalize_largest(column_range(X, j, j + order));
    }
}

static Index band_edge(Operand T, Index row) { return row < T.rows ? block_start(T, row) : T.rows; }

/* Low bands keep the scalar work short, and groups of them make deep products. Neither depends on
 * which vectors are wanted, so a vector's bits do not. */
static void solve_panel(Operand T, const Substitution *steps, const Index *place, Matrix X)
{
    Index height = tuned(IS_COMPLEX ? 6 : 12, 3), group = tuned(48, 9), first = X.cols;
    fill(0, block(X, 0, 0, min(X.rows + group, T.rows), X.cols)); /* to the end of the last group */
    for (Index row = X.rows / height * height; row >= 0; row -= height) {
        Index start = row / group * group, top = band_edge(T, start);
        Range band = {band_edge(T, row), band_edge(T, row + height)};
        if (band.from >= X.rows) continue;
        while (first > 0 && place[first - 1] >= band.from) first--;
        Matrix begun = column_range(X, first, X.cols);
        steps->solve(steps->form, band, begun, place + first);
        if (row == start) band.to = band_edge(T, start + group), top = 0;
        if (band.from > top) steps->update(steps->form, top, band, begun, place + first);
    }
}

void eigenvectors_by_panels(bool left, Operand T, const Substitution *steps, const Integers *select,
                            bool transforms, Matrix V)
{
    Index n = T.rows, width = min(tuned(128, 5), n), done = V.cols;
    if (left) V = columns_reversed(V);
    OPEN_SCRATCH(scratch);
    Matrix X = new_matrix(&scratch, n, width + 1), Y = new_matrix(&scratch, n, transforms * X.cols);
    Index *places = take(&scratch, Index, width + 1);

    /* From the last panel to the first, since each needs only the Schur vectors up to its own. */
    for (Index end = n; end > 0 && done > 0;) {
        Index *place = places + width + 1, count = 0;
        for (Index order; end > 0 && count < width; end -= order) {
            order = order_before(T, end);
            if (select && !is_block_selected(*select, left ? n - end : end - order, order))
                continue;
            for (Index j = 0; j < order; j++) *--place = end - order, count++;
        }
        Index rows = place[count - 1] + order_at(T, place[count - 1]);
        Matrix panel = block(X, 0, 0, rows, count), target = column_range(V, done - count, done);
        done -= count;
        solve_panel(T, steps, place, panel);
        normalize_panel(T, place, panel);
        if (transforms) {
            Matrix product = column_range(Y, 0, count);
            gemm(1, column_range(V, 0, rows), conjugated_if(left, panel), 0, product);
            normalize_panel(T, place, product);
            copy(product, target);
        } else {
            if (left) target = rows_reversed(target);
            copy(conjugated_if(left, panel), row_range(target, 0, rows));
            fill(0, row_range(target, rows, n));
        }
    }
}
