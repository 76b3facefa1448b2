/* Moves a group of a batch's members into vectors, one member to each real lane, and back. */
#pragma once

#include "blas/kernels/simd.h"
#include "core/matrix.h"
#include "core/threads.h"

/* REAL_LANES adjacent reals of a member: which are elements, and the vector to which each goes. */
typedef struct {
    Mask present;
    Index offset;
    uint16_t place[REAL_LANES];
} Stretch;

typedef struct {
    Real *first;
    Index stride, length;
    Stretch *stretches;
} Route;

/* The route of one part of members like A, whose elements are `width` reals each. Strides count
 * elements. The vectors are in column-major order, and one more must follow them. */
Route plan_route(Scratch *scratch, const RealMatrix *A, Index width, Index stride, Part part)
    REAL_KERNEL(plan_route);

/* The group is the first REAL_LANES of the members; if there are fewer, the last is repeated. */
void interleave(const Route *route, Range members, Vec *vectors) REAL_KERNEL(interleave);

/* Writes the lanes whose bits are set, to the members from `first` on. */
void deinterleave(const Route *route, Index first, unsigned lanes, const Vec *vectors)
    REAL_KERNEL(deinterleave);

/* The bits of the lanes that hold a member of their own. */
ALWAYS_INLINE unsigned lanes_in_use(Range members)
{
    return (1U << min(members.to - members.from, REAL_LANES)) - 1;
}
