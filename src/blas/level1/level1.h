/* Level 1: operations on vectors, which are views with one column. */
#pragma once

#include "core/matrix.h"

/* y += alpha x */
void axpy(Scalar alpha, Operand x, Matrix y) TYPED(axpy);
#define axpy(alpha, x, y) axpy(alpha, operand(x), y)

/* x^T y. For x^H y, pass conjugated(x). */
Scalar dot(Operand x, Operand y) TYPED(dot);
#define dot(x, y) dot(operand(x), operand(y))

/* x *= alpha, by IEEE's rules: 0 times NaN is NaN. */
void scale(Scalar alpha, Matrix x) TYPED(scale);
void scale_by_real(Real alpha, Matrix x) TYPED(scale_by_real);

/* The Euclidean norm, with no overflow or underflow on the way. */
Real norm2(Operand x) TYPED(norm2);
#define norm2(x) norm2(operand(x))

/* The sum of abs1 of the elements. */
Real sum_abs1(Operand x) TYPED(sum_abs1);
#define sum_abs1(x) sum_abs1(operand(x))

/* The first position, from 0, of the largest abs1. x is not empty. */
Index largest_abs1_at(Operand x) TYPED(largest_abs1_at);
#define largest_abs1_at(x) largest_abs1_at(operand(x))

void swap_vectors(Matrix x, Matrix y) TYPED(swap_vectors);

/* (x, y) := (c x + s y, c y - conj(s) x) */
void rotate(Matrix x, Matrix y, Real c, Scalar s) TYPED(rotate);

/* (x, y) := (xx x + xy y, yx x + yy y) */
void map_plane(Matrix x, Matrix y, Real xx, Scalar xy, Scalar yx, Real yy) TYPED(map_plane);

/* y := alpha x + beta y, for an x that is not conjugated. What a zero multiplies is not read. */
void axpby(Scalar alpha, Operand x, Scalar beta, Matrix y) TYPED(axpby);

/* y := x, for an x that is not conjugated. */
void copy_vector(Operand x, Matrix y) TYPED(copy_vector);
