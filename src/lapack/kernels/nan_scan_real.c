#include "lapack/kernels/nan_scan.h"

#include "blas/kernels/simd.h"

bool lines_have_nan(const Lines *lines)
{
    Mask ordered = first_lanes(LANES);
    for (Index l = 0; l < lines->count; l++) {
        const Real *line = lines->data + l * lines->stride;
        Index i = max(lines->from + lines->slope * l, 0) * lines->width;
        Index end = min(lines->to + lines->slope * l, lines->length) * lines->width;
        for (; i + LANES <= end; i += LANES) ordered &= vequal(vload(line + i), vload(line + i));
        if (i >= end) continue;
        Vec tail = vload_masked(line + i, first_lanes(end - i));
        ordered &= vequal(tail, tail);
    }
    return mask_bits(ordered) != mask_bits(first_lanes(LANES));
}
