/* One view for dense, triangular, band and packed storage, so that work of order n^2 is written
 * once. */
#pragma once

#include "core/matrix.h"
#include "core/threads.h"

/* What a stored triangle stands for besides itself. A Hermitian diagonal is taken to be real. */
typedef enum { NOTHING_IMPLIED, ONES_ON_DIAGONAL, SYMMETRIC_MIRROR, HERMITIAN_MIRROR } Implied;

/* Element (i, j) is stored if -above <= i - j <= below. It lies where `matrix` says, except that in
 * packed storage one of the strides grows by its `bend` from each line to the next. */
typedef struct {
    Operand matrix;
    Index below, above;
    int row_bend, col_bend;
    Implied implied;
} Shaped;

static inline Shaped shaped_band(Operand A, Index below, Index above)
{
    /* Field by field, which keeps a view that was just built in registers. */
    return (Shaped){{A.data, A.rows, A.cols, A.row_stride, A.col_stride, A.conjugate},
                    below,
                    above,
                    0,
                    0,
                    NOTHING_IMPLIED};
}
#define shaped_band(A, below, above) shaped_band(operand(A), below, above)

static inline Shaped shaped_dense(Part part, Operand A)
{
    return shaped_band(A, part == UPPER ? 0 : A.rows, part == LOWER ? 0 : A.cols);
}
#define shaped_dense(part, A) shaped_dense(part, operand(A))

/* The triangle `uplo` of A, with `width` diagonals beside the main one. */
static inline Shaped shaped_half(char uplo, Operand A, Index width)
{
    return shaped_band(A, is(uplo, 'U') ? 0 : width, is(uplo, 'U') ? width : 0);
}
#define shaped_half(uplo, A, width) shaped_half(uplo, operand(A), width)

static inline Shaped with_unit_diagonal_if(bool wanted, Shaped half)
{
    half.implied = wanted ? ONES_ON_DIAGONAL : NOTHING_IMPLIED;
    return half;
}

static inline Shaped with_mirror_image(Symmetry symmetry, Shaped half)
{
    half.implied = symmetry == HERMITIAN ? HERMITIAN_MIRROR : SYMMETRIC_MIRROR;
    return half;
}

static inline Shaped shaped_of_triangle(Triangle T)
{
    return with_unit_diagonal_if(T.is_unit, shaped_dense(T.is_upper ? UPPER : LOWER, T.matrix));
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
#define shaped_transposed(A) shaped_transposed_if(true, A)

static inline Shaped shaped_conjugated_if(bool wanted, Shaped A)
{
    A.matrix.conjugate = IS_COMPLEX && A.matrix.conjugate != wanted;
    return A;
}

static inline Shaped shaped_op(char trans, Shaped A)
{
    return shaped_transposed_if(!is(trans, 'N'), shaped_conjugated_if(is(trans, 'C'), A));
}

/* A triangle stored without gaps, column after column or row after row. */
static inline Shaped shaped_packed(char uplo, const Scalar *data, Index n, bool by_rows)
{
    bool grows = is(uplo, 'U') != by_rows;
    Shaped lines = shaped_dense(grows ? UPPER : LOWER, view(data, n, n, 1, grows ? 1 : n - 1));
    lines.col_bend = grows ? 1 : -1;
    return shaped_transposed_if(by_rows, lines);
}

static inline bool is_mirrored(const Shaped *A) { return A->implied >= SYMMETRIC_MIRROR; }
static inline bool is_packed(const Shaped *A) { return A->row_bend || A->col_bend; }

/* Whether it is columns, not rows, that are best to walk along. If so, stored_column() is allowed. */
static inline bool runs_down(const Shaped *A)
{
    Index down = A->matrix.row_stride, across = A->matrix.col_stride;
    return is_packed(A) ? !A->row_bend : max(down, -down) <= max(across, -across);
}

/* Not const, for a caller that owns the elements. */
static inline Scalar *shaped_address(const Shaped *A, Index i, Index j)
{
    Index bent = A->row_bend * (i * (i - 1) >> 1) + A->col_bend * (j * (j - 1) >> 1);
    return (Scalar *)&at(A->matrix, i, j) + bent;
}

/* Of an element that is stored, or on the diagonal. */
static inline Scalar shaped_value(const Shaped *A, Index i, Index j)
{
    if (A->implied == ONES_ON_DIAGONAL && i == j) return 1;
    Scalar stored = conjugate_if(A->matrix.conjugate, *shaped_address(A, i, j));
    return A->implied == HERMITIAN_MIRROR && i == j ? re(stored) : stored;
}

/* Only a block on the diagonal implies anything. */
static inline Shaped shaped_block(const Shaped *A, Index i, Index j, Index rows, Index cols)
{
    Operand M = {shaped_address(A, i, j),
                 rows,
                 cols,
                 A->matrix.row_stride + i * A->row_bend,
                 A->matrix.col_stride + j * A->col_bend,
                 A->matrix.conjugate};
    return (Shaped){M,           A->below + j - i, A->above + i - j,
                    A->row_bend, A->col_bend,      i == j ? A->implied : NOTHING_IMPLIED};
}

/* Which rows column j has. If none, `from` may be past `to`. */
static inline Range rows_in_column(const Shaped *A, Index j)
{
    return (Range){max(j - A->above, 0), min(j + A->below + 1, A->matrix.rows)};
}

/* Rows `from` up to `to` of one column. */
typedef struct {
    Operand values;
    Index from, to;
} Segment;

/* What is stored of column j. Only a triangle or a trapezoid can leave out its diagonal. */
static inline Segment stored_column(const Shaped *A, Index j, bool with_diagonal)
{
    Range rows = rows_in_column(A, j);
    if (!with_diagonal && j < A->matrix.rows) {
        if (A->above == 0) rows.from++;
        else rows.to--;
    }
    Index from = min(rows.from, rows.to);
    Operand values = {shaped_address(A, from, j), rows.to - from, 1, A->matrix.row_stride, 0,
                      A->matrix.conjugate};
    return (Segment){values, from, rows.to};
}
