/* Views of matrices. Element (i, j) lies at data[i * row_stride + j * col_stride], and either
 * stride may be negative. A vector is a view with one column. */
#pragma once

#include "core/scalar.h"
#include "core/scratch.h"

typedef struct {
    Scalar *data;
    Index rows, cols, row_stride, col_stride;
} Matrix;

/* 0 or 1. As wide as the fields beside it: copying a struct stalls on a narrower one just stored. */
typedef Index Flag;

/* A read-only view, which may stand for the conjugate of what is stored. */
typedef struct {
    const Scalar *data;
    Index rows, cols, row_stride, col_stride;
    Flag conjugate;
} Operand;

#define VIEW Matrix
#define NAMED(name) matrix_##name
#include "core/view_template.h"
#define VIEW Operand
#define NAMED(name) operand_##name
#include "core/view_template.h"

#if IS_COMPLEX
/* Laid out as the real precision's Matrix, so it can be passed to REAL_TYPED functions. */
typedef struct {
    Real *data;
    Index rows, cols, row_stride, col_stride;
} RealMatrix;

#define VIEW RealMatrix
#define NAMED(name) real_##name
#include "core/view_template.h"
#define FOR_VIEW(A, name)                                                                          \
    _Generic(A, Matrix : matrix_##name, Operand : operand_##name, RealMatrix : real_##name)
#else
typedef Matrix RealMatrix;
#define FOR_VIEW(A, name) _Generic(A, Matrix : matrix_##name, Operand : operand_##name)
#endif

/* Each of these takes any kind of view and gives the same kind. Ranges exclude `to`. */
#define block(A, i, j, rows, cols) FOR_VIEW(A, block)(A, i, j, rows, cols)
#define row_range(A, from, to) FOR_VIEW(A, row_range)(A, from, to)
#define column_range(A, from, to) FOR_VIEW(A, column_range)(A, from, to)
#define trailing(A, i, j) FOR_VIEW(A, trailing)(A, i, j) /* from (i, j) to the last element */
#define transposed(A) FOR_VIEW(A, transposed)(A)
#define transposed_if(wanted, A) FOR_VIEW(A, transposed_if)(A, wanted)
#define rows_reversed(A) FOR_VIEW(A, rows_reversed)(A)
#define columns_reversed(A) FOR_VIEW(A, columns_reversed)(A)
#define reversed(A) FOR_VIEW(A, rows_reversed)(columns_reversed(A))
#define column(A, j) FOR_VIEW(A, column)(A, j)
#define row_vector(A, i) FOR_VIEW(A, column)(transposed(A), i) /* row i, stood upright */
#define diagonal(A) FOR_VIEW(A, diagonal)(A)

/* The stored element, as an lvalue. For an Operand, value_at() also applies its conjugation. */
#define at(A, i, j) (*FOR_VIEW(A, address)(A, i, j))
#define element(x, i) at(x, i, 0)

static inline Operand matrix_operand(Matrix A)
{
    return (Operand){A.data, A.rows, A.cols, A.row_stride, A.col_stride, false};
}

static inline Operand operand_itself(Operand A) { return A; }

/* Functions that read a matrix have a macro of their own name that applies this for the caller. */
#define operand(A) _Generic(A, Matrix : matrix_operand, Operand : operand_itself)(A)

/* The stored elements, with no conjugation, for a caller that owns them. */
static inline Matrix writable(Operand A)
{
    return (Matrix){(Scalar *)A.data, A.rows, A.cols, A.row_stride, A.col_stride};
}

/* Whether the transpose would run through memory better. */
static inline bool lies_by_rows(Operand A)
{
    Index down = A.row_stride, across = A.col_stride;
    if (down == 1) return across == 1 && A.rows == 1;
    return across != 0 && max(across, -across) < max(down, -down);
}
#define lies_by_rows(A) lies_by_rows(operand(A))

static inline Operand conjugated_if(bool wanted, Operand A)
{
    A.conjugate = IS_COMPLEX && A.conjugate != wanted;
    return A;
}
#define conjugated_if(wanted, A) conjugated_if(wanted, operand(A))
#define conjugated(A) conjugated_if(true, A)
#define adjoint(A) operand_transposed(conjugated(A))

/* The transpose or the adjoint: what the stored triangle says of the other one. */
#define mirrored(symmetry, A) operand_transposed(conjugated_if((symmetry) == HERMITIAN, A))

/* A, its transpose or its adjoint, for the option letter N, T or C. */
static inline Operand op(char trans, Operand A)
{
    return operand_transposed_if(conjugated_if(is(trans, 'C'), A), !is(trans, 'N'));
}
#define op(trans, A) op(trans, operand(A))

static inline Scalar value_at(Operand A, Index i, Index j)
{
    return conjugate_if(A.conjugate, at(A, i, j));
}

/* A view with the given strides: a Matrix, an Operand or a RealMatrix, as the pointer's type says. */
static inline Matrix matrix_view(Scalar *data, Index rows, Index cols, Index down, Index across)
{
    return (Matrix){data, rows, cols, down, across};
}

static inline Operand operand_view(const Scalar *data, Index rows, Index cols, Index down,
                                   Index across)
{
    return (Operand){data, rows, cols, down, across, false};
}

static inline RealMatrix real_view(Real *data, Index rows, Index cols, Index down, Index across)
{
    return (RealMatrix){data, rows, cols, down, across};
}

#define FOR_POINTER(data, name)                                                                    \
    _Generic(data, Scalar * : matrix_##name, const Scalar * : operand_##name, default : real_##name)
#define view(data, rows, cols, down, across) FOR_POINTER(data, view)(data, rows, cols, down, across)
#define column_major(data, rows, cols, ld) view(data, rows, cols, 1, ld)
#define vector(data, n) view(data, n, 1, 1, 0)

/* Uninitialized, column-major, with columns that start on cache lines and do not share cache sets. */
static inline Index padded_stride(Index rows, Index element_size)
{
    Index line = CACHE_LINE / element_size, lines = ceil_div(rows, line);
    return (lines + (lines % 16 == 0)) * line;
}

static inline Matrix new_matrix(Scratch *scratch, Index rows, Index cols)
{
    Index ld = padded_stride(rows, sizeof(Scalar));
    return matrix_view(take(scratch, Scalar, ld * cols), rows, cols, 1, ld);
}

static inline RealMatrix new_real_matrix(Scratch *scratch, Index rows, Index cols)
{
    Index ld = padded_stride(rows, sizeof(Real));
    return real_view(take(scratch, Real, ld * cols), rows, cols, 1, ld);
}

static inline Matrix new_vector(Scratch *scratch, Index n)
{
    return matrix_view(take(scratch, Scalar, n), n, 1, 1, 0);
}

typedef struct {
    Matrix a11, a12, a21, a22;
} Quadrants;

/* Cuts A so that a11 is k by k. */
static inline Quadrants split(Matrix A, Index k)
{
    return (Quadrants){block(A, 0, 0, k, k), block(A, 0, k, k, A.cols - k),
                       block(A, k, 0, A.rows - k, k), trailing(A, k, k)};
}

/* Where a recursion halves n >= 2: on a multiple of 8 or 24 if it can, which suits every kernel. */
static inline Index split_point(Index n)
{
    Index step = n >= 96 ? 24 : n >= 16 ? 8 : 1;
    return (n + step) / (2 * step) * step;
}

/* Which elements of a view an operation touches. Both triangles include the diagonal. */
typedef enum { WHOLE, LOWER, UPPER } Part;

static inline Part transposed_part(Part part)
{
    return part == WHOLE ? WHOLE : part == LOWER ? UPPER : LOWER;
}

/* A triangular matrix. The other triangle is never read, nor is a unit diagonal. */
typedef struct {
    Operand matrix;
    Flag is_upper, is_unit;
} Triangle;

#define lower(A) ((Triangle){operand(A), false, false})
#define upper(A) ((Triangle){operand(A), true, false})
#define unit_lower(A) ((Triangle){operand(A), false, true})
#define unit_upper(A) ((Triangle){operand(A), true, true})

static inline Triangle triangle_op(char trans, Triangle T)
{
    return (Triangle){op(trans, T.matrix), T.is_upper == is(trans, 'N'), T.is_unit};
}
