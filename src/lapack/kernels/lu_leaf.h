#pragma once

#include "core/dispatch.h"
#include "core/integers.h"
#include "core/matrix.h"

enum { LU_PANEL = IS_COMPLEX ? 4 : 8 }; /* columns that are factored together */

/* The scalars of room that lu_leaf() needs: a copy of the panel, and of the matrix if it is wider. */
static inline Index lu_leaf_room(Index m, Index n)
{
    return (m + 48) * (LU_PANEL + 1 + (n > LU_PANEL ? n + 48 : 0));
}

/* lu() on one thread, for a matrix that is not empty. `room` is aligned to a cache line. */
Index lu_leaf(const Matrix *A, Integers pivots, Scalar *room) KERNEL(lu_leaf);

/* The same bits for at most LU_PANEL columns, slowly and with no room at all. */
Index lu_panel_in_place(const Matrix *A, Integers pivots) KERNEL(lu_panel_in_place);
