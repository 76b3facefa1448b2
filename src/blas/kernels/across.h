/* Arithmetic across a batch: each lane belongs to another matrix, so scalar algorithms carry over as
 * they are, and no lane affects another. */
#pragma once

#include "blas/kernels/interleave.h"
#include "core/batch.h"

/* One element of every matrix of a group: the real parts, and the imaginary ones if there are any. */
typedef struct {
    Vec part[REALS_PER_SCALAR];
} Across;

ALWAYS_INLINE Vec real_parts(Across x) { return x.part[0]; }
ALWAYS_INLINE Vec imaginary_parts(Across x) { return IS_COMPLEX ? x.part[IS_COMPLEX] : vzero(); }

ALWAYS_INLINE Across across_of(Vec real, Vec imaginary)
{
    Across x;
    x.part[IS_COMPLEX] = imaginary;
    x.part[0] = real;
    return x;
}

ALWAYS_INLINE Across across_splat(Scalar x) { return across_of(vsplat(re(x)), vsplat(im(x))); }
ALWAYS_INLINE Across across_conj(Across x) { return across_of(real_parts(x), -imaginary_parts(x)); }

ALWAYS_INLINE Across across_scaled(Vec s, Across x)
{
    return across_of(s * real_parts(x), s * imaginary_parts(x));
}

ALWAYS_INLINE Across across_select(Mask which, Across yes, Across no)
{
    return across_of(vselect(which, real_parts(yes), real_parts(no)),
                     vselect(which, imaginary_parts(yes), imaginary_parts(no)));
}

/* c + a b, c - a b and a b. */
ALWAYS_INLINE Across across_fma(Across a, Across b, Across c)
{
    Vec real = vfma(real_parts(a), real_parts(b), real_parts(c));
    if (!IS_COMPLEX) return across_of(real, vzero());
    return across_of(vfnma(imaginary_parts(a), imaginary_parts(b), real),
                     vfma(imaginary_parts(a), real_parts(b),
                          vfma(real_parts(a), imaginary_parts(b), imaginary_parts(c))));
}

ALWAYS_INLINE Across across_fnma(Across a, Across b, Across c)
{
    return across_fma(a, across_of(-real_parts(b), -imaginary_parts(b)), c);
}

ALWAYS_INLINE Across across_mul(Across a, Across b)
{
    Across c = across_scaled(real_parts(a), b);
    if (!IS_COMPLEX) return c;
    return across_of(vfnma(imaginary_parts(a), imaginary_parts(b), real_parts(c)),
                     vfma(imaginary_parts(a), real_parts(b), imaginary_parts(c)));
}

ALWAYS_INLINE Vec across_abs1(Across x)
{
    return IS_COMPLEX ? vabs(real_parts(x)) + vabs(imaginary_parts(x)) : vabs(real_parts(x));
}

ALWAYS_INLINE Vec across_abs_squared(Across x)
{
    Vec squared = real_parts(x) * real_parts(x);
    return IS_COMPLEX ? vfma(imaginary_parts(x), imaginary_parts(x), squared) : squared;
}

/* The bits of the lanes that are positive, and far from both underflow and overflow. */
ALWAYS_INLINE unsigned moderate_lanes(Vec x)
{
    return mask_bits(vless(vsplat(SAFE_MIN / ULP), x)) &
           mask_bits(vless(x, vsplat(SAFE_MAX * ULP)));
}

ALWAYS_INLINE void conjugate_across(Across *x, Index n)
{
    for (Index i = 0; i < n * IS_COMPLEX; i++) x[i] = across_conj(x[i]);
}

/* A group of a batch's members, in column-major order. */
typedef struct {
    Across *data;
    Index rows, cols;
    Route route;
} Group;

static inline Group new_group(Scratch *scratch, Batch batch, Part part)
{
    Matrix A = batch.first;
    RealMatrix reals = {(Real *)A.data, A.rows, A.cols, A.row_stride, A.col_stride};
    return (Group){take(scratch, Across, A.rows * A.cols + 1), A.rows, A.cols,
                   plan_route(scratch, &reals, REALS_PER_SCALAR, batch.stride, part)};
}

ALWAYS_INLINE void load_group(const Group *group, Range members)
{
    interleave(&group->route, members, (Vec *)group->data);
}

ALWAYS_INLINE void store_group(const Group *group, Range members, unsigned lanes)
{
    deinterleave(&group->route, members.from, lanes, (const Vec *)group->data);
}

/* The statement that follows is run for each group, which starts at members.from. */
#define FOR_GROUPS(members) for (; (members).from < (members).to; (members).from += REAL_LANES)
