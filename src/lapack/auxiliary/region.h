#pragma once

#include "core/matrix.h"
#include "core/threads.h"

typedef enum { STORED_DIAGONAL, UNIT_DIAGONAL, REAL_DIAGONAL } DiagonalKind;

/* The elements (i, j) of a view with -above <= i - j <= below: a general, triangular, Hessenberg or
 * band matrix. In packed storage column j starts a further bend * j (j + 1) / 2 elements on. */
typedef struct {
    Operand matrix;
    Index below, above, bend;
    DiagonalKind diagonal_kind;
    bool is_symmetric; /* the elements are one triangle, and stand for the other too */
} Region;

static inline Region band_region(Operand A, Index below, Index above)
{
    return (Region){A, below, above, 0, STORED_DIAGONAL, false};
}
#define band_region(A, below, above) band_region(operand(A), below, above)

static inline Region part_region(Part part, Operand A)
{
    return band_region(A, part == UPPER ? 0 : A.rows, part == LOWER ? 0 : A.cols);
}
#define part_region(part, A) part_region(part, operand(A))

/* A triangle that is packed column after column. */
static inline Region packed_region(Part part, const Scalar *data, Index n)
{
    Region R = part_region(part, view(data, n, n, 1, part == UPPER ? 0 : n));
    R.bend = part == UPPER ? 1 : -1;
    return R;
}

static inline Region with_unit_diagonal_if(bool wanted, Region R)
{
    if (wanted) R.diagonal_kind = UNIT_DIAGONAL;
    return R;
}

static inline Region with_mirror_image(Symmetry symmetry, Region R)
{
    R.is_symmetric = true;
    if (IS_COMPLEX && symmetry == HERMITIAN) R.diagonal_kind = REAL_DIAGONAL;
    return R;
}

/* Whether the transpose would run through memory better. */
static inline bool lies_by_rows(const Region *R)
{
    Index down = R->matrix.row_stride, across = R->matrix.col_stride;
    if (down == 1) return across == 1 && R->matrix.rows == 1;
    return across != 0 && max(across, -across) < max(down, -down);
}

static inline void transpose_region(Region *R)
{
    R->matrix = transposed(R->matrix);
    SWAP(R->below, R->above);
}

/* Where element (0, j) would lie, and which rows column j has. */
static inline const Scalar *column_start(const Region *R, Index j)
{
    return R->matrix.data + j * R->matrix.col_stride + R->bend * (j * (j + 1) >> 1);
}

static inline Range rows_in_column(const Region *R, Index j)
{
    return (Range){max(j - R->above, 0), min(j + R->below + 1, R->matrix.rows)};
}
