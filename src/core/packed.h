/* Packed triangles as arguments, and copies of them. */
#pragma once

#include "core/arguments.h"
#include "core/shaped.h"

static inline Shaped packed_argument(const Call *call, char uplo, const Scalar *data, Index n)
{
    return shaped_packed(uplo, data, n, call->row_major);
}

static inline Index packed_size(Index n) { return n * (n + 1) / 2; }

/* To and from the same triangle of an n by n matrix, whose other triangle is left alone. */
void unpack_triangle(Shaped A, Matrix B) TYPED(unpack_triangle);
void pack_triangle(Operand A, Shaped B) TYPED(pack_triangle);
#define pack_triangle(A, B) pack_triangle(operand(A), B)
