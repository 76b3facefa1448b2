/* The general product: its orientation, and its division among threads. */
#include "blas/blas.h"
#include "blas/kernels/multiply.h"
#include "blas/level3/deep.h"
#include "core/threads.h"

typedef struct {
    const MatrixProduct *whole;
    Index row_pieces, column_pieces;
} Grid;

/* Where a triangle's columns are cut so that `piece` of `pieces` equal areas lie to the left. */
static Index triangle_cut(Part part, Index n, Index pieces, Index piece)
{
    double share = (double)piece / (double)pieces;
    double position = part == UPPER ? sqrt(share) : 1 - sqrt(1 - share);
    return min(n, round_up((Index)(position * (double)n), COLUMN_GRAIN));
}

static void multiply_piece(void *context, Index piece)
{
    const Grid *grid = context;
    MatrixProduct p = *grid->whole;
    Range rows = share_of(p.c.rows, ROW_GRAIN, grid->row_pieces, piece % grid->row_pieces);
    Range cols = share_of(p.c.cols, COLUMN_GRAIN, grid->column_pieces, piece / grid->row_pieces);
    if (p.part != WHOLE && p.c.rows == p.c.cols) {
        cols = (Range){triangle_cut(p.part, p.c.cols, grid->column_pieces, piece),
                       triangle_cut(p.part, p.c.cols, grid->column_pieces, piece + 1)};
        rows = p.part == LOWER ? (Range){cols.from, p.c.rows} : (Range){0, cols.to};
    }
    if (rows.from == rows.to || cols.from == cols.to) return;
    p.a = row_range(p.a, rows.from, rows.to);
    p.b = column_range(p.b, cols.from, cols.to);
    p.c = block(p.c, rows.from, cols.from, p.a.rows, p.b.cols);
    p.diagonal += cols.from - rows.from;
    kernel(multiply_tiles)(&p);
}

/* Each thread packs what it needs for itself, so the best grid has the pieces of least perimeter. */
static void multiply_on_threads(const MatrixProduct *p, Index threads)
{
    Grid best = {p, 1, threads};
    for (Index rows = 2; rows <= threads && p->part == WHOLE; rows++) {
        Index cols = threads / rows;
        if (rows * cols == threads &&
            p->c.rows / rows + p->c.cols / cols <=
                p->c.rows / best.row_pieces + p->c.cols / best.column_pieces)
            best = (Grid){p, rows, cols};
    }
    parallel_for(threads, threads, multiply_piece, &best);
}

/* The kernel wants to walk down C's columns, and along the depth, in ascending addresses. */
static void orient(MatrixProduct *p)
{
    if (p->b.row_stride < 0 && p->a.col_stride < 0)
        p->a = columns_reversed(p->a), p->b = rows_reversed(p->b);
    bool flips_rows = p->c.row_stride < 0, flips_columns = p->c.col_stride < 0;
    if (p->part != WHOLE) {
        flips_rows = flips_columns = flips_rows && p->c.rows == p->c.cols;
        if (flips_rows) p->part = transposed_part(p->part);
    }
    if (flips_rows) p->c = rows_reversed(p->c), p->a = rows_reversed(p->a);
    if (flips_columns) p->c = columns_reversed(p->c), p->b = columns_reversed(p->b);
    if (p->c.row_stride == 1 || p->c.col_stride != 1) return;

    Operand A = p->a;
    p->a = transposed(p->b);
    p->b = transposed(A);
    p->c = transposed(p->c);
    p->part = transposed_part(p->part);
}

static NEVER_INLINE void form_any_product(MatrixProduct *p)
{
    if (p->c.rows == 0 || p->c.cols == 0) return;
    if (p->alpha == 0 || p->a.cols == 0) {
        scale_part(p->part, p->beta, p->c);
        return;
    }
    orient(p);
    Index threads = threads_for(level3_nanoseconds(p->c.rows, p->c.cols, p->a.cols) /
                                (p->part == WHOLE ? 1 : 2));
    if (threads == 1) kernel(multiply_tiles)(p);
    else multiply_on_threads(p, threads);
}

void form_product_uniformly(MatrixProduct *p)
{
    bool is_small = (size_t)((p->c.rows - 1) | (p->c.cols - 1) | (p->a.cols - 1)) < 32;
    if (is_small && p->c.row_stride == 1 && p->b.row_stride > 0 && p->alpha != 0)
        kernel(multiply_tiles)(p);
    else form_any_product(p);
}

void form_product(MatrixProduct *p)
{
    bool is_long = p->part == WHOLE && p->a.cols > 0 && p->a.cols * (p->c.rows + p->c.cols) > 256;
    if (is_long && p->c.cols == 1) gemv(p->alpha, p->a, p->b, p->beta, p->c);
    else if (is_long && p->c.rows == 1)
        gemv(p->alpha, transposed(p->b), transposed(p->a), p->beta, transposed(p->c));
    else if (is_deep(&p->a, &p->b) && p->alpha != 0) multiply_deep(p);
    else form_product_uniformly(p);
}
