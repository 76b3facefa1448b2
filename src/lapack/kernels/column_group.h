/* The inner loop of a reduction to tridiagonal form, which in one visit to a few columns of a
 * Hermitian matrix does A -= v w^H + w v^H and then z += A x. For kernels only. */
#pragma once

#include "blas/kernels/simd.h"

/* A group has GROUP columns, and so one real number for each of its PARTS in a row. */
#define PARTS (REAL_LANES < 4 ? REAL_LANES : 4)
#define GROUP (PARTS / REALS_PER_SCALAR)

#define FOR_PARTS(p)                                                                               \
    UNROLLED                                                                                       \
    for (int p = 0; p < PARTS; p++)
#define FOR_GROUP(j)                                                                               \
    UNROLLED                                                                                       \
    for (int j = 0; j < GROUP; j++)

typedef struct {
    Vec v[PARTS], w[PARTS], x[PARTS]; /* the vectors' elements that belong to these columns */
    Vec dot[PARTS]; /* what the columns, as rows of the other triangle, add to z */
} ColumnGroup;

/* The vectors' elements that belong to LANES rows. */
typedef struct {
    Vec v, w, x;
} RowFactors;

ALWAYS_INLINE void open_group(ColumnGroup *group, const Scalar *v, const Scalar *w, const Scalar *x)
{
    FOR_PARTS(p)
    {
        group->v[p] = vsplat(((const Real *)v)[p]);
        group->w[p] = vsplat(((const Real *)w)[p]);
        group->x[p] = vsplat(((const Real *)x)[p]);
        group->dot[p] = vzero();
    }
}

/* Enough of a group to update its first column. */
ALWAYS_INLINE void open_column(ColumnGroup *group, const Scalar *v, const Scalar *w)
{
    UNROLLED
    for (int p = 0; p < REALS_PER_SCALAR; p++)
        group->v[p] = vsplat(((const Real *)v)[p]), group->w[p] = vsplat(((const Real *)w)[p]);
}

ALWAYS_INLINE Vec updated_column(const ColumnGroup *group, int j, RowFactors rows, Vec a)
{
    const int p = j * REALS_PER_SCALAR, q = p + IS_COMPLEX;
    a = vfnma(rows.w, group->v[p], vfnma(rows.v, group->w[p], a));
    if (!IS_COMPLEX) return a;
    return vfnma(vtimes_minus_i(rows.w), group->v[q],
                 vfnma(vtimes_minus_i(rows.v), group->w[q], a));
}

/* z plus the product of these rows of the group and x. */
ALWAYS_INLINE Vec add_row_products(const ColumnGroup *group, const Vec a[GROUP], Vec z)
{
    Vec crossed = vzero();
    FOR_PARTS(p)
    {
        if (p % REALS_PER_SCALAR) crossed = vfma(a[p / REALS_PER_SCALAR], group->x[p], crossed);
        else z = vfma(a[p / REALS_PER_SCALAR], group->x[p], z);
    }
    return IS_COMPLEX ? z - vtimes_minus_i(crossed) : z;
}

ALWAYS_INLINE void add_column_products(ColumnGroup *group, const Vec a[GROUP], Vec x)
{
    FOR_PARTS(p)
    {
        Vec factor = p % REALS_PER_SCALAR ? vtimes_minus_i(x) : x;
        group->dot[p] = vfma(a[p / REALS_PER_SCALAR], factor, group->dot[p]);
    }
}

/* Lanes whose number has the bit `step` clear get sums of pairs from a, the others from b. */
ALWAYS_INLINE Vec vfold(Vec a, Vec b, int step)
{
    IntVec own = lane_numbers() + (((lane_numbers() & step) != 0) & REAL_LANES);
    return vshuffle2(a, b, own) + vshuffle2(a, b, own ^ step);
}

/* The finished dot products: that of column j is in every scalar lane j mod GROUP. */
ALWAYS_INLINE Vec column_products(const ColumnGroup *group)
{
    Vec sums = vfold(group->dot[0], group->dot[1], 1);
    if (PARTS == 4) sums = vfold(sums, vfold(group->dot[PARTS - 2], group->dot[PARTS - 1], 1), 2);
    if (REAL_LANES > 4) sums += vshuffle(sums, lane_numbers() ^ 4);
    if (REAL_LANES > 8) sums += vshuffle(sums, lane_numbers() ^ 8);
    return sums;
}
