/* One view for dense, triangular, band and packed storage, so that level 2 is written once.
 *
 * Element (i, j) exists if -above <= i - j <= below. It lies where `matrix` says, except that in
 * packed storage one of the strides grows by its `bend` from each line to the next. */
#pragma once

#include "core/band.h"
#include "core/packed.h"

typedef struct {
    Operand matrix;
    Index below, above;
    int row_bend, col_bend;
} Shaped;

#define shaped_band(A) ((Shaped){operand((A).matrix), (A).below, (A).above, 0, 0})
#define shaped_dense(part, A) shaped_dense(part, operand(A))

static inline Shaped(shaped_dense)(Part part, Operand A)
{
    return (Shaped){{A.data, A.rows, A.cols, A.row_stride, A.col_stride, A.conjugate}, part == UPPER ? 0 : A.rows, part == LOWER ? 0 : A.cols, 0, 0};
}

static inline Shaped shaped_transposed_if(bool wanted, Shaped A)
{
    if (!wanted) return A;
    SWAP(A.matrix.rows, A.matrix.cols);
    SWAP(A.matrix.row_stride, A.matrix.col_stride);
    SWAP(A.below, A.above);
    SWAP(A.row_bend, A.col_bend);
    return A;
}

static inline Shaped shaped_conjugated_if(bool wanted, Shaped A)
{
    A.matrix.conjugate = IS_COMPLEX && A.matrix.conjugate != wanted;
    return A;
}

static inline Shaped shaped_op(char trans, Shaped A)
{
    return shaped_transposed_if(!is(trans, 'N'), shaped_conjugated_if(is(trans, 'C'), A));
}

static inline Shaped shaped_packed(Packed A)
{
    bool grows = A.is_upper != A.by_rows;
    Shaped lines =
        shaped_dense(grows ? UPPER : LOWER, view(A.data, A.n, A.n, 1, grows ? 1 : A.n - 1));
    lines.col_bend = grows ? 1 : -1;
    return shaped_transposed_if(A.by_rows, lines);
}

/* Not const, for the sake of the rank updates. */
static inline Scalar *shaped_address(const Shaped *A, Index i, Index j)
{
    Index bent = A->row_bend * (i * (i - 1) >> 1) + A->col_bend * (j * (j - 1) >> 1);
    return (Scalar *)&at(A->matrix, i, j) + bent;
}

static inline Scalar shaped_value(const Shaped *A, Index i, Index j)
{
    return conjugate_if(A->matrix.conjugate, *shaped_address(A, i, j));
}

static inline Shaped shaped_block(const Shaped *A, Index i, Index j, Index rows, Index cols)
{
    Operand M = {shaped_address(A, i, j),
                 rows,
                 cols,
                 A->matrix.row_stride + i * A->row_bend,
                 A->matrix.col_stride + j * A->col_bend,
                 A->matrix.conjugate};
    return (Shaped){M, A->below + j - i, A->above + i - j, A->row_bend, A->col_bend};
}
