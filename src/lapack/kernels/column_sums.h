/* A matrix times a vector, a strip of rows at a time, for columns padded to whole vectors. */
#pragma once

#include "blas/kernels/simd.h"

enum { STRIP = 4 }; /* vectors */

/* sums := the first k columns of the strip at `a`, times the factors that lie `stride` apart. */
ALWAYS_INLINE void sum_columns(const int vectors, Index k, const Scalar *a, Index ld,
                               const Scalar *factor, Index stride, Vec sums[STRIP])
{
    Vec odd[STRIP];
    UNROLLED
    for (int v = 0; v < vectors; v++) sums[v] = odd[v] = vzero();
    for (; k >= 2; k -= 2, a += 2 * ld, factor += 2 * stride) {
        Factor f = factor_of(factor[0]), g = factor_of(factor[stride]);
        UNROLLED
        for (int v = 0; v < vectors; v++) {
            sums[v] = vadd_scaled(sums[v], f, vload(a + v * LANES));
            odd[v] = vadd_scaled(odd[v], g, vload(a + ld + v * LANES));
        }
    }
    UNROLLED
    for (int v = 0; v < vectors; v++) {
        if (k) sums[v] = vadd_scaled(sums[v], factor_of(*factor), vload(a + v * LANES));
        sums[v] += odd[v];
    }
}
