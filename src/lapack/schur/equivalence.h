/* Unitary transformations that are found on a diagonal block, and then applied around it. */
#pragma once

#include "lapack/auxiliary/in_place.h"
#include "lapack/schur/spectrum.h"

/* The pencil A - lambda B, with the unitary matrices that gather what is done to it: Q A Z^H and
 * Q B Z^H never change. Q or Z has no rows if it is not wanted. */
typedef struct {
    Matrix A, B, Q, Z;
} Pencil;

/* The standard problem has no B, and one transformation for both sides. */
static inline Pencil standard_pencil(Matrix T, Matrix Z)
{
    return (Pencil){T, row_range(T, 0, 0), row_range(Z, 0, 0), Z};
}

/* Sets `local`, whose matrices the caller provides, to the diagonal block at k and to identities. */
void extract_block(const Pencil *p, Index k, const Pencil *local) TYPED(extract_block);

/* Puts that block back, and does to the rest what has been done to it. Q and Z always follow; the
 * rest of A and B does if `whole`. */
void restore_block(const Pencil *p, Index k, const Pencil *local, bool whole) TYPED(restore_block);

/* Room for a block of order 4 at most. */
typedef struct {
    Scalar elements[4][16];
} BlockStorage;

static inline Pencil small_block(const Pencil *p, Index n, BlockStorage *storage)
{
    Index pencil_rows = p->B.rows ? n : 0;
    return (Pencil){matrix_view(storage->elements[0], n, n, 1, 4),
                    matrix_view(storage->elements[1], pencil_rows, n, 1, 4),
                    matrix_view(storage->elements[2], pencil_rows, n, 1, 4),
                    matrix_view(storage->elements[3], n, n, 1, 4)};
}

/* rotate() on columns j and k of a small matrix, in plain loops. */
ALWAYS_INLINE void rotate_small(Matrix X, Index j, Index k, Real c, Scalar s)
{
    for (Index i = 0; i < X.rows; i++) {
        Scalar x = at(X, i, j), y = at(X, i, k);
        at(X, i, j) = c * x + mul(s, y);
        at(X, i, k) = c * y - mul(conjugate(s), x);
    }
}

/* The same on the rows, or on the columns, k and k + 1 of a small pencil. */
ALWAYS_INLINE void rotate_block_rows(const Pencil *p, Index k, Real c, Scalar s)
{
    rotate_small(transposed(p->A), k, k + 1, c, s);
    if (p->B.rows) rotate_small(transposed(p->B), k, k + 1, c, s);
    rotate_small(p->Q, k, k + 1, c, conjugate(s));
}

ALWAYS_INLINE void rotate_block_columns(const Pencil *p, Index k, Real c, Scalar s)
{
    rotate_small(p->A, k, k + 1, c, s);
    rotate_small(p->B, k, k + 1, c, s);
    rotate_small(p->Z, k, k + 1, c, s);
}

/* Of a small matrix: its largest real or imaginary part. */
ALWAYS_INLINE Real small_size(Matrix X)
{
    Real size = 0;
    for (Index j = 0; j < X.cols; j++)
        for (Index i = 0; i < X.rows; i++) size = larger(size, largest_part(at(X, i, j)));
    return size;
}

ALWAYS_INLINE void scale_small(Real factor, Matrix X)
{
    for (Index j = 0; j < X.cols; j++)
        for (Index i = 0; i < X.rows; i++) at(X, i, j) *= factor;
}

ALWAYS_INLINE void clear_small(Matrix X)
{
    for (Index j = 0; j < X.cols; j++)
        for (Index i = 0; i < X.rows; i++) at(X, i, j) = 0;
}

/* The power of two at or under a size, kept where it and its reciprocal are normal numbers. */
static inline Real unit_for(Real size)
{
    union {
        Real value;
        PICK(uint32_t, uint64_t, uint32_t, uint64_t) bits;
    } unit = {size > SAFE_MAX   ? SAFE_MAX
              : size > SAFE_MIN ? size
                                : SAFE_MIN},
      exponent = {INFINITY};
    unit.bits &= exponent.bits;
    return unit.value;
}

/* Divides a small matrix by its unit, and returns that. */
ALWAYS_INLINE Real bring_near_one(Matrix X)
{
    Real unit = unit_for(small_size(X));
    scale_small(1 / unit, X);
    return unit;
}
