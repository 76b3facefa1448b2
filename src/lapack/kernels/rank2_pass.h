/* A step of the reduction to tridiagonal form, on a matrix that stays where the caller put it. */
#pragma once

#include "core/dispatch.h"
#include "core/matrix.h"

/* A -= v w^H + w v^H, and then z += A x, on rows and columns [first, end) of a Hermitian matrix.
 * The vectors are indexed like A's rows, start on a cache line, and are padded to a whole one. */
typedef struct {
    Part part; /* the triangle that is stored, column-major; its diagonal is real */
    Scalar *a;
    Index ld, first, end;
    const Scalar *v, *w, *x;
    bool is_backwards; /* whether the columns are visited from right to left */
} Rank2Pass;

/* The share of a pass that reads columns [from, to). Shares are cut on multiples of this. */
enum { PASS_GRAIN = 4 };
void rank2_pass(const Rank2Pass *pass, Index from, Index to, Scalar *z) KERNEL(rank2_pass);
