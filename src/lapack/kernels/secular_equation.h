/* The secular equation 1 + sum z[j]^2 / (p[j] - x) = 0. Its poles p are d, or the squares of d. */
#pragma once

#include "core/dispatch.h"

/* Ranges start on a multiple of this, and every array can be read and written up to the next. */
enum { SECULAR_GRAIN = 16 };

/* Deflated, and scaled to about 1: d ascends strictly, and no z is negligible. Root i lies above
 * pole i. It is kept as an offset from the nearer pole, so its distance from any pole is accurate. */
typedef struct {
    Index n;
    bool squared;
    const Real *d, *z;
    Real *origins; /* elements of d */
    Real *offsets; /* from the origin's pole */
} Secular;

/* An eigenvalue, or a singular value. */
static inline Real secular_root(const Secular *s, Index i)
{
    return s->squared ? sqrt(square(s->origins[i]) + s->offsets[i]) : s->origins[i] + s->offsets[i];
}

/* An offset is NaN if its root cannot be found, as when the equation is not deflated. */
void find_secular_roots(const Secular *s, Index from, Index to) REAL_KERNEL(find_secular_roots);

/* Elements of the z for which the computed roots are exact. */
void fit_secular_weights(const Secular *s, Index from, Index to, Real *fitted)
    REAL_KERNEL(fit_secular_weights);

/* The unit vector along z[j] / (p[j] - root i). Here d and z may be in any order. */
void form_secular_vector(const Secular *s, Index i, Real *x) REAL_KERNEL(form_secular_vector);

/* The left singular vector that goes with it. */
void form_left_secular_vector(const Secular *s, Index i, Real *x)
    REAL_KERNEL(form_left_secular_vector);
