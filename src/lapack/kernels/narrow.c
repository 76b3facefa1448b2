#include "lapack/kernels/narrow.h"

#include "blas/kernels/simd.h"

typedef float Narrowed __attribute__((vector_size(REAL_LANES * sizeof(float))));

bool narrow_run(const Scalar *from, Index n, bool conjugate, SingleScalar *to)
{
    IntVec fits = ~(IntVec){0};
    Index i = 0;
    for (; i + LANES <= n; i += LANES) {
        Vec v = vconj_if(conjugate, vload(from + i));
        Narrowed narrowed = __builtin_convertvector(v, Narrowed);
        memcpy(to + i, &narrowed, sizeof narrowed);
        fits &= vabs(v) <= vsplat(FLT_MAX);
    }
    fits &= vabs(vload_masked(from + i, first_lanes(n - i))) <= vsplat(FLT_MAX);
    for (; i < n; i++) to[i] = (SingleScalar)conjugate_if(conjugate, from[i]);

    bool all_fit = true;
    for (int lane = 0; lane < REAL_LANES; lane++) all_fit &= fits[lane] != 0;
    return all_fit;
}
