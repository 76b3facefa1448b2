#include "blas/kernels/packed_copy.h"

#include "blas/kernels/simd.h"

ALWAYS_INLINE void copy_columns(bool packs, bool is_upper, Index n, const Scalar *from, Scalar *to,
                                Index ld)
{
    for (Index j = 0; j < n; j++) {
        Index length = is_upper ? j + 1 : n - j, i = 0;
        for (; i + LANES < length; i += LANES) vstore(to + i, vload(from + i));
        Mask tail = first_lanes(length - i);
        vstore_masked(to + i, tail, vload_masked(from + i, tail));
        from += packs ? ld + !is_upper : length;
        to += packs ? length : ld + !is_upper;
    }
}

void unpack_columns(bool is_upper, Index n, const Scalar *packed, Scalar *a, Index ld)
{
    copy_columns(false, is_upper, n, packed, a, ld);
}

void pack_columns(bool is_upper, Index n, const Scalar *a, Index ld, Scalar *packed)
{
    copy_columns(true, is_upper, n, a, packed, ld);
}
