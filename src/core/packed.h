/* A triangle stored without gaps, column after column or row after row. */
#pragma once

#include "core/arguments.h"

typedef struct {
    Scalar *data; /* not to be written if it came from a const array */
    Index n;
    bool is_upper, by_rows;
} Packed;

static inline Packed packed_argument(const Call *call, char uplo, const Scalar *data, Index n)
{
    return (Packed){(Scalar *)data, n, is(uplo, 'U'), call->row_major};
}

static inline Index packed_size(Index n) { return n * (n + 1) / 2; }
static inline Part packed_part(Packed A) { return A.is_upper ? UPPER : LOWER; }

static inline Packed packed_transposed_if(bool wanted, Packed A)
{
    return (Packed){A.data, A.n, A.is_upper != wanted, A.by_rows != wanted};
}

/* Element (i, j), which must lie in the triangle, as an lvalue. */
#define packed_at(A, i, j) (*packed_address(A, i, j))

static inline Scalar *packed_address(Packed A, Index i, Index j)
{
    Index line = A.by_rows ? i : j, along = A.by_rows ? j : i;
    bool lines_grow = A.is_upper != A.by_rows;
    return A.data + along + (lines_grow ? packed_size(line) : line * A.n - packed_size(line));
}

/* To and from the same triangle of an n by n matrix, whose other triangle is left alone. */
void unpack_triangle(Packed A, Matrix B) TYPED(unpack_triangle);
void pack_triangle(Operand A, Packed B) TYPED(pack_triangle);
#define pack_triangle(A, B) pack_triangle(operand(A), B)
