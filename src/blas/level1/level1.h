/* Level 1: operations on vectors, which are views with one column. */
#pragma once

#include "core/matrix.h"

/* A vector as it crosses a call. It fits two registers, where a view would be copied through the
 * stack, which takes longer than a short operation does. Not to be written if it was an Operand. */
typedef struct {
    Scalar *data;
    Index step;
} Strided;

#define strided(x) ((Strided){(Scalar *)(x).data, (x).row_stride})

void axpy_strided(Index n, Scalar alpha, Strided x, bool conjugate, Strided y) TYPED(axpy_strided);
void axpby_strided(Index n, Scalar alpha, Strided x, Scalar beta, Strided y) TYPED(axpby_strided);
void copy_strided(Index n, Strided x, Strided y) TYPED(copy_strided);
void scale_strided(Index n, Scalar alpha, Strided x) TYPED(scale_strided);
void scale_strided_by_real(Index n, Real alpha, Strided x) TYPED(scale_strided_by_real);
void swap_strided(Index n, Strided x, Strided y) TYPED(swap_strided);
void map_strided(Index n, Strided x, Strided y, Real xx, Scalar xy, Scalar yx, Real yy)
    TYPED(map_strided);
Scalar dot_strided(Index n, Strided x, bool conjugate, Strided y) TYPED(dot_strided);
Real strided_norm2(Index n, Strided x) TYPED(strided_norm2);
Real strided_sum_abs1(Index n, Strided x) TYPED(strided_sum_abs1);
Index largest_in_strided(Index n, Strided x) TYPED(largest_in_strided);

/* y += alpha x */
static inline void axpy(Scalar alpha, Operand x, Matrix y)
{
    axpy_strided(x.rows, alpha, strided(x), x.conjugate, strided(y));
}
#define axpy(alpha, x, y) axpy(alpha, operand(x), y)

/* y := alpha x + beta y, for an x that is not conjugated. What a zero multiplies is not read. */
static inline void axpby(Scalar alpha, Operand x, Scalar beta, Matrix y)
{
    axpby_strided(x.rows, alpha, strided(x), beta, strided(y));
}

/* y := x, for an x that is not conjugated. */
static inline void copy_vector(Operand x, Matrix y)
{
    copy_strided(x.rows, strided(x), strided(y));
}

/* x^T y. For x^H y, pass conjugated(x). */
static inline Scalar dot(Operand x, Operand y)
{
    return conjugate_if(y.conjugate,
                        dot_strided(x.rows, strided(x), x.conjugate != y.conjugate, strided(y)));
}
#define dot(x, y) dot(operand(x), operand(y))

/* x *= alpha, by IEEE's rules: 0 times NaN is NaN. */
static inline void scale(Scalar alpha, Matrix x) { scale_strided(x.rows, alpha, strided(x)); }
static inline void scale_by_real(Real alpha, Matrix x)
{
    scale_strided_by_real(x.rows, alpha, strided(x));
}

/* The Euclidean norm, with no overflow or underflow on the way. */
static inline Real norm2(Operand x) { return strided_norm2(x.rows, strided(x)); }
#define norm2(x) norm2(operand(x))

/* The sum of abs1 of the elements. */
static inline Real sum_abs1(Operand x) { return strided_sum_abs1(x.rows, strided(x)); }
#define sum_abs1(x) sum_abs1(operand(x))

/* The first position, from 0, of the largest abs1. x is not empty. */
static inline Index largest_abs1_at(Operand x) { return largest_in_strided(x.rows, strided(x)); }
#define largest_abs1_at(x) largest_abs1_at(operand(x))

static inline void swap_vectors(Matrix x, Matrix y)
{
    swap_strided(x.rows, strided(x), strided(y));
}

/* (x, y) := (xx x + xy y, yx x + yy y) */
static inline void map_plane(Matrix x, Matrix y, Real xx, Scalar xy, Scalar yx, Real yy)
{
    map_strided(x.rows, strided(x), strided(y), xx, xy, yx, yy);
}

/* (x, y) := (c x + s y, c y - conj(s) x) */
static inline void rotate(Matrix x, Matrix y, Real c, Scalar s)
{
    map_plane(x, y, c, s, -conjugate(s), c);
}
