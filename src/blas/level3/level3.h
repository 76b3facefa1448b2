/* Level 3: operations on whole matrices. With beta = 0, C is not read; with alpha = 0, A and B are
 * not. A prime stands for the transpose or the adjoint, as `symmetry` says. */
#pragma once

#include "blas/kernels/product.h"

/* These may rearrange the product that they are given. */
void form_product(MatrixProduct *product) TYPED(form_product);
void form_product_uniformly(MatrixProduct *product) TYPED(form_product_uniformly);

/* C := alpha A B + beta C, on one part of C or on the whole. */
#define gemm_part(part, alpha, A, B, beta, C)                                                      \
    form_product(&(MatrixProduct){operand(A), operand(B), C, alpha, beta, part, 0})
#define gemm(alpha, A, B, beta, C) gemm_part(WHOLE, alpha, A, B, beta, C)

/* gemm_part() without its special cases for thin shapes. An element's bits then do not depend on how
 * C was cut, so this is the one to call on a share of C that depends on the thread count. */
#define gemm_uniform(part, alpha, A, B, beta, C)                                                   \
    form_product_uniformly(&(MatrixProduct){operand(A), operand(B), C, alpha, beta, part, 0})

/* C := alpha A B + beta C, for the matrix whose lower triangle A holds. */
void symm(Symmetry symmetry, Scalar alpha, Operand A, Operand B, Scalar beta, Matrix C) TYPED(symm);
#define symm(symmetry, alpha, A, B, beta, C) symm(symmetry, alpha, operand(A), operand(B), beta, C)

/* C := alpha A A' + beta C, and C := alpha A B' + alpha' B A' + beta C, in the lower triangle. With
 * the adjoint the diagonal is taken as real, and left so. */
void syrk(Symmetry symmetry, Scalar alpha, Operand A, Scalar beta, Matrix C) TYPED(syrk);
#define syrk(symmetry, alpha, A, beta, C) syrk(symmetry, alpha, operand(A), beta, C)
void syr2k(Symmetry symmetry, Scalar alpha, Operand A, Operand B, Scalar beta, Matrix C)
    TYPED(syr2k);
#define syr2k(symmetry, alpha, A, B, beta, C)                                                      \
    syr2k(symmetry, alpha, operand(A), operand(B), beta, C)

/* B := alpha B T^-1, and B := alpha B T. */
void trsm_right(Scalar alpha, Triangle T, Matrix B) TYPED(trsm_right);
void trmm_right(Scalar alpha, Triangle T, Matrix B) TYPED(trmm_right);

/* B := T^-1 B, B T^-1, T B and B T. */
static inline void solve_left(Triangle T, Matrix B)
{
    trsm_right(1, triangle_op('T', T), transposed(B));
}
static inline void solve_right(Triangle T, Matrix B) { trsm_right(1, T, B); }
static inline void multiply_left(Triangle T, Matrix B)
{
    trmm_right(1, triangle_op('T', T), transposed(B));
}
static inline void multiply_right(Triangle T, Matrix B) { trmm_right(1, T, B); }

/* solve_left() for a share of B that depends on the thread count; see gemm_uniform(). */
void solve_left_uniform(Triangle T, Matrix B) TYPED(solve_left_uniform);

/* B := A, for any two layouts that do not overlap. Vectors too. */
void copy_part(Part part, Operand A, Matrix B) TYPED(copy_part);
#define copy_part(part, A, B) copy_part(part, operand(A), B)
#define copy(A, B) copy_part(WHOLE, A, B)

/* B := the whole matrix whose lower triangle A holds. */
void expand_symmetric(Symmetry symmetry, Operand A, Matrix B) TYPED(expand_symmetric);
#define expand_symmetric(symmetry, A, B) expand_symmetric(symmetry, operand(A), B)

/* A := value everywhere, and A := beta A, where beta = 0 overwrites even a NaN. */
void fill_part(Part part, Scalar value, Matrix A) TYPED(fill_part);
#define fill(value, A) fill_part(WHOLE, value, A)
void scale_part(Part part, Scalar beta, Matrix A) TYPED(scale_part);

static inline void set_identity(Matrix A)
{
    fill(0, A);
    for (Index i = 0; i < min(A.rows, A.cols); i++) at(A, i, i) = 1;
}

/* 0, or its position from 1. */
static inline Index first_zero_on_diagonal(Operand A)
{
    for (Index i = 0; i < min(A.rows, A.cols); i++)
        if (at(A, i, i) == 0) return i + 1;
    return 0;
}
#define first_zero_on_diagonal(A) first_zero_on_diagonal(operand(A))

static inline void conjugate_in_place(Matrix A)
{
    for (Index j = 0; IS_COMPLEX && j < A.cols; j++)
        for (Index i = 0; i < A.rows; i++) at(A, i, j) = conjugate(at(A, i, j));
}

static inline void make_diagonal_real(Matrix A)
{
    for (Index i = 0; IS_COMPLEX && i < min(A.rows, A.cols); i++) at(A, i, i) = re(at(A, i, i));
}

/* About how long one thread takes over so many multiply-adds in level 3, for threads_for(). */
static inline double level3_nanoseconds(Index m, Index n, Index k)
{
    return (double)m * (double)n * (double)k * PICK(0.01, 0.02, 0.04, 0.08);
}
