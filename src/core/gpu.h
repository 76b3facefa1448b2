/* ORTHANT_GPU: whether a call is offered to the GPU module, and the loading of that module. */
#pragma once

#include "core/base.h"

/* The least m n k of a call that is offered, or 0 if none is. Set when the library is loaded. */
extern Index gpu_threshold INTERNAL(gpu_threshold);

static inline bool is_for_gpu(Index m, Index n, Index k)
{
    return unlikely(gpu_threshold) && (double)m * (double)n * (double)k >= (double)gpu_threshold;
}

/* Whether ORTHANT_GPU=always sets the cost model aside. */
bool gpu_is_forced(void) INTERNAL(gpu_is_forced);

/* A function of the module. If that cannot be loaded: NULL, and one line the first time. */
void *gpu_function(const char *name) INTERNAL(gpu_function);
