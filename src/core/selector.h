/* A caller's function that says which eigenvalues it wants. */
#pragma once

#include "core/scalar.h"

#if IS_COMPLEX
typedef int32_t (*Select)(const Scalar *value);
#else
typedef int32_t (*Select)(const Real *real, const Real *imaginary);
#endif

typedef struct {
    Select function;
} Selector;

static inline bool selects(Selector selector, Real real, Real imaginary)
{
#if IS_COMPLEX
    Scalar value = make_scalar(real, imaginary);
    return selector.function(&value) != 0;
#else
    return selector.function(&real, &imaginary) != 0;
#endif
}
