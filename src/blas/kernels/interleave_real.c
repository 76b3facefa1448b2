#include "blas/kernels/interleave.h"

static void add_to_route(Route *route, Index offset, Index place, Index spare)
{
    Stretch *last = route->stretches + route->length - 1;
    if (route->length == 0 || offset >= last->offset + REAL_LANES) {
        last = route->stretches + route->length++;
        last->offset = offset;
        for (int lane = 0; lane < REAL_LANES; lane++) last->place[lane] = (uint16_t)spare;
    }
    last->place[offset - last->offset] = (uint16_t)place;
}

Route plan_route(Scratch *scratch, const RealMatrix *A, Index width, Index stride, Part part)
{
    bool by_rows = lies_by_rows(*A);
    Index lines = by_rows ? A->rows : A->cols, length = by_rows ? A->cols : A->rows;
    Index spare = lines * length * width;
    Route route = {A->data, stride * width, 0,
                   take(scratch, Stretch, lines * ceil_div(length * width, REAL_LANES))};
    for (Index line = 0; line < lines; line++)
        for (Index k = 0; k < length * width; k++) {
            Index i = by_rows ? line : k / width, j = by_rows ? k / width : line;
            if ((part == LOWER && i < j) || (part == UPPER && i > j)) continue;
            add_to_route(&route, (i * A->row_stride + j * A->col_stride) * width + k % width,
                         (i + j * A->rows) * width + k % width, spare);
        }
    for (Stretch *s = route.stretches; s < route.stretches + route.length; s++) {
        IntVec is_absent = {0};
        for (int lane = 0; lane < REAL_LANES; lane++) is_absent[lane] = s->place[lane] == spare;
        s->present = vis_zero(is_absent);
    }
    return route;
}

void interleave(const Route *route, Range members, Vec *vectors)
{
    const Index stride = route->stride, last = members.to - 1 - members.from;
    const Index ahead = last >= 2 * REAL_LANES ? REAL_LANES * stride : 0;
    const Stretch *end = route->stretches + route->length;
    for (const Stretch *s = route->stretches; s < end; s++) {
        const Real *from = route->first + members.from * stride + s->offset;
        Vec square[REAL_LANES];
        UNROLLED
        for (int lane = 0; lane < REAL_LANES; lane++) {
            square[lane] = vload_masked(from, s->present);
            __builtin_prefetch(from + ahead, 0, 2);
            from += lane < last ? stride : 0;
        }
        vtranspose(square);
        UNROLLED
        for (int k = 0; k < REAL_LANES; k++) vectors[s->place[k]] = square[k];
    }
}

void deinterleave(const Route *route, Index first, unsigned lanes, const Vec *vectors)
{
    const Index stride = route->stride;
    const Stretch *end = route->stretches + route->length;
    for (const Stretch *s = route->stretches; s < end; s++) {
        Real *to = route->first + first * stride + s->offset;
        const Mask present = s->present;
        Vec square[REAL_LANES];
        UNROLLED
        for (int k = 0; k < REAL_LANES; k++) square[k] = vectors[s->place[k]];
        vtranspose(square);
        UNROLLED
        for (int lane = 0; lane < REAL_LANES; lane++) {
            if (lanes >> lane & 1) vstore_masked(to + lane * stride, present, square[lane]);
        }
    }
}
