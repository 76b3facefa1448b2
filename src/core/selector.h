/* A caller's function that says which eigenvalues it wants. */
#pragma once

#include "core/scalar.h"

#if IS_COMPLEX
typedef int32_t (*Select)(const Scalar *value);
typedef int32_t (*PencilSelect)(const Scalar *alpha, const Scalar *beta);
#else
typedef int32_t (*Select)(const Real *real, const Real *imaginary);
typedef int32_t (*PencilSelect)(const Real *real, const Real *imaginary, const Real *beta);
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

/* The same for the eigenvalues (real + i imaginary) / beta of a pencil. */
typedef struct {
    PencilSelect function;
} PencilSelector;

static inline bool selects_ratio(PencilSelector selector, Real real, Real imaginary, Scalar beta)
{
#if IS_COMPLEX
    Scalar alpha = make_scalar(real, imaginary);
    return selector.function(&alpha, &beta) != 0;
#else
    return selector.function(&real, &imaginary, &beta) != 0;
#endif
}
