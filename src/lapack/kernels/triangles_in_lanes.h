#pragma once

#include "core/dispatch.h"
#include "core/shaped.h"

/* Solves with each of `count` triangles in turn, in any storage. It holds a vector for each row of B. */
void solve_triangles_in_lanes(const Shaped *triangles, Index count, const Matrix *B)
    KERNEL(solve_triangles_in_lanes);

/* Whether that beats taking B's columns one by one, or all together in tiles. */
static inline bool suits_lanes(const Shaped *T, Matrix B)
{
    Index reach = min(B.rows, T->below + T->above), bytes = B.cols * (Index)sizeof(Scalar);
    if (B.cols < 2 || B.rows > 1 << 15) return false;
    if (!is_packed(T) && reach >= B.rows - 1) return B.rows <= tuned(12, 5) && bytes <= 128;
    return reach <= tuned(16, 4) ? B.cols > 2 || B.rows <= 64
                                 : B.cols > 2 && reach * bytes <= tuned(8192, 256);
}
