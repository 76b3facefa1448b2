/* The general product: its orientation, and its division among threads. */
#include "blas/kernels/multiply.h"
#include "blas/level3/level3.h"
#include "core/threads.h"

#include <stdlib.h>

typedef struct {
    const Product *whole;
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
    Product p = *grid->whole;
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
static void multiply_on_threads(const Product *p, Index threads)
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

void(gemm_uniform)(Part part, Scalar alpha, Operand A, Operand B, Scalar beta, Matrix C)
{
    if (C.rows == 0 || C.cols == 0) return;
    if (alpha == 0 || A.cols == 0) {
        scale_part(part, beta, C);
        return;
    }

    /* The kernel wants to walk down C's columns, and along the depth, in ascending addresses. */
    if (B.row_stride < 0 && A.col_stride < 0) A = columns_reversed(A), B = rows_reversed(B);
    if (part == WHOLE) {
        if (C.row_stride < 0) C = rows_reversed(C), A = rows_reversed(A);
        if (C.col_stride < 0) C = columns_reversed(C), B = columns_reversed(B);
    } else if (C.row_stride < 0 && C.rows == C.cols) {
        C = reversed(C), A = rows_reversed(A), B = columns_reversed(B),
        part = transposed_part(part);
    }
    Product p = C.row_stride == 1 || C.col_stride != 1 ? (Product){A, B, C, alpha, beta, part, 0}
                                                       : (Product){transposed(B),
                                                                   transposed(A),
                                                                   transposed(C),
                                                                   alpha,
                                                                   beta,
                                                                   transposed_part(part),
                                                                   0};

    Index threads =
        threads_for(level3_nanoseconds(C.rows, C.cols, A.cols) / (part == WHOLE ? 1 : 2));
    if (threads == 1) kernel(multiply_tiles)(&p);
    else multiply_on_threads(&p, threads);
}

void(gemm_part)(Part part, Scalar alpha, Operand A, Operand B, Scalar beta, Matrix C)
{
    gemm_uniform(part, alpha, A, B, beta, C);
}
