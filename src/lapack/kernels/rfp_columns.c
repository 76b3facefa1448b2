#include "lapack/kernels/rfp_columns.h"

#include "blas/kernels/simd.h"

/* Elements whose distance starts as `step` and grows by `bend`. */
typedef struct {
    Scalar *data;
    Index step, bend;
} Line;

ALWAYS_INLINE void copy_elements(Index n, bool conjugate, Line from, Line to)
{
    if (from.step == 1 && to.step == 1 && !from.bend && !to.bend) {
        for (; n > LANES; n -= LANES, from.data += LANES, to.data += LANES)
            vstore(to.data, vconj_if(conjugate, vload(from.data)));
        vstore_masked(to.data, first_lanes(n),
                      vconj_if(conjugate, vload_masked(from.data, first_lanes(n))));
        return;
    }
#pragma GCC unroll 2
    for (; n > 0; n--, from.data += from.step, from.step += from.bend, to.data += to.step,
                  to.step += to.bend)
        *to.data = conjugate_if(conjugate, *from.data);
}

/* The columns of the larger half are columns of R, and the others are its rows, conjugated. */
ALWAYS_INLINE void copy_columns(bool is_into, bool is_upper, int row_bend, Operand R,
                                const Shaped *other)
{
    const Index n = other->matrix.rows, small = n >> 1, large = n - small, odd = n & 1;
    const Index down = other->matrix.row_stride, col_bend = other->col_bend;
    Line outside = {writable(other->matrix).data, down, row_bend};
    Index across = other->matrix.col_stride;
    UNROLLED
    for (int half = 0; half < 2; half++) {
        const bool are_rows = is_upper != half, conjugate = R.conjugate != are_rows;
        const Scalar *first = !is_upper ? &at(R, are_rows ? 0 : !odd, are_rows ? odd : 0)
                                        : &at(R, are_rows ? small + 1 : 0, 0);
        Line inside = {(Scalar *)first, are_rows ? R.col_stride : R.row_stride, 0};
        Index next = R.row_stride + R.col_stride - (is_upper ? inside.step : 0);
        Index length = is_upper ? 1 + half * small : half ? small : n;
        for (Index left = are_rows ? small : large; left > 0; left--, length += is_upper ? 1 : -1) {
            copy_elements(length, conjugate, is_into ? outside : inside,
                          is_into ? inside : outside);
            inside.data += next, outside.data += across, across += col_bend;
            if (!is_upper) outside.data += outside.step, outside.step += row_bend;
        }
    }
}

ALWAYS_INLINE void copy_triangle(bool is_into, const Operand *R, const Shaped *other)
{
    if (other->row_bend) copy_columns(is_into, other->above > 0, other->row_bend, *R, other);
    else if (other->above) copy_columns(is_into, true, 0, *R, other);
    else copy_columns(is_into, false, 0, *R, other);
}

void copy_into_rfp(const Operand *R, const Shaped *other) { copy_triangle(true, R, other); }
void copy_out_of_rfp(const Operand *R, const Shaped *other) { copy_triangle(false, R, other); }
