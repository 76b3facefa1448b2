#pragma once

#include "core/integers.h"
#include "core/shaped.h"
#include "lapack/kernels/sides.h"

/* Solves with each of `count` triangles in turn, in any storage. It holds a vector for each row of B. */
void solve_triangles_in_lanes(const Shaped *triangles, Index count, const Matrix *B)
    KERNEL(solve_triangles_in_lanes);

/* B := L^-1 B or L^-T B, for the band of multipliers and the exchanges from band_lu(). */
void undo_eliminations_in_lanes(const Shaped *L, Integers pivots, bool transposes, const Matrix *B)
    KERNEL(undo_eliminations_in_lanes);

/* Whether these beat taking B's columns one by one, or all together in tiles. */
static inline bool suits_lanes(const Shaped *T, Matrix B)
{
    Index n = B.rows, reach = T->below + T->above, bytes = B.cols * (Index)sizeof(Scalar);
    if (B.cols < 2 || n > MOST_ROWS_IN_LANES) return false;
    if (reach < n - 1)
        return (B.cols > 2 || n <= 64) && (reach <= tuned(16, 4) || bytes <= tuned(256, 32));
    if (bytes > (n <= 4 ? 256 : 64)) return false;
    return n <= tuned(is_packed(T) ? 32 * B.cols * REALS_PER_SCALAR : 16, 5);
}
