/* Moler and Stewart's reduction by rotations, with the delayed updates of Kagstrom, Kressner,
 * Quintana-Orti and Quintana-Orti, "Blocked algorithms for the reduction to Hessenberg-triangular
 * form revisited", BIT 48, 2008. The delayed rotations are replayed, not multiplied together. */
#include "lapack/generalized/reduction.h"

#include "blas/blas.h"
#include "lapack/generalized/turning.h"
#include "lapack/kernels/pencil_steps.h"

enum { WIDEST_PANEL = 16 };

/* Folds column j of A into its subdiagonal, one window of B's diagonal at a time. B is kept right
 * in the diagonal block `kept`. */
static void fold_column(const Pencil *p, Index j, Range kept, const Run *left, const Run *right)
{
    Index stride = tuned(15, 2);
    Matrix x = column(p->A, j);
    for (Index last = left->last, first; last > left->first; last = first) {
        first = last - left->first < 3 * stride / 2 ? left->first : last - stride;
        Run l = {left->turns + (left->last - last), first, last, UPWARD};
        Run r = {right->turns + (left->last - last), first, last, UPWARD};
        kernel(fold_pencil_column)(&x, &p->B, &l, &r);
        replay_all(1, on_rows(&l, 1, p->B, last + 1, kept.to),
                   on_columns(&r, 1, p->B, kept.from, first));
    }
}

/* The next column needs every turn of A's columns at once. All else waits for the end of the panel. */
static void reduce_panel(const Pencil *p, Range panel, Index end, Range kept, Turn *turns)
{
    Run left[WIDEST_PANEL], right[WIDEST_PANEL];
    Index top = panel.from + 1, m = end - top, count = 0;
    for (Index j = panel.from; j < panel.to; j++, turns += 2 * m) {
        if (count > 0) replay_all(1, on_rows(left, count, p->A, j, j + 1));
        Index last = end - 1;
        while (last > j + 1 && at(p->A, last, j) == 0) last--;
        if (last == j + 1) continue;

        left[count] = (Run){turns, j + 1, last, UPWARD};
        right[count] = (Run){turns + m, j + 1, last, UPWARD};
        fold_column(p, j, (Range){top, end}, &left[count], &right[count]);
        replay_all(last - j, on_columns(&right[count], 1, p->A, top, end));
        count++;
    }
    if (count == 0) return;
    replay_all(count * m, on_rows(left, count, p->A, panel.to, kept.to),
               on_rows(left, count, p->B, end, kept.to),
               on_columns(right, count, p->A, kept.from, top),
               on_columns(right, count, p->B, kept.from, top), on_vectors(left, count, p->Q),
               on_vectors(right, count, p->Z));
}

void reduce_general_pencil(const Pencil *p, Range active, bool whole)
{
    Range kept = whole ? (Range){0, p->A.cols} : active;
    Index end = active.to, n = end - active.from;
    Index width = tuned(clamp(n / 16, 1, WIDEST_PANEL), 3);
    OPEN_SCRATCH(scratch);
    Turn *turns = take(&scratch, Turn, 2 * width * n);
    for (Index j = active.from; j < end - 2; j += width)
        reduce_panel(p, (Range){j, min(j + width, end - 2)}, end, kept, turns);
}

void multiply_by_banded(Operand Q, Index n1, Matrix C)
{
    Index n = C.rows, n2 = n - n1, width = min(tuned(192, 3), C.cols);
    OPEN_SCRATCH(scratch);
    Matrix room = new_matrix(&scratch, n, width);
    for (Index j = 0; j < C.cols; j += width) {
        Matrix X = column_range(C, j, min(j + width, C.cols)), Y = column_range(room, 0, X.cols);
        Matrix x1 = row_range(X, 0, n2), x2 = row_range(X, n2, n);
        Matrix y1 = row_range(Y, 0, n1), y2 = row_range(Y, n1, n);
        copy(x2, y1), copy(x1, y2);
        multiply_left(lower(block(Q, 0, n2, n1, n1)), y1);
        multiply_left(upper(block(Q, n1, 0, n2, n2)), y2);
        gemm(1, block(Q, 0, 0, n1, n2), x1, 1, y1);
        gemm(1, block(Q, n1, n2, n2, n1), x2, 1, y2);
        copy(Y, X);
    }
}
