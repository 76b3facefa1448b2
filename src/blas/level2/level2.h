/* Level 2: products of a matrix and a vector. With beta = 0, y is not read. */
#pragma once

#include "blas/level2/shaped.h"

/* The operations below, for any storage. A symmetric A is either triangle; a triangular T is upper
 * if it has no diagonal below the main one. A rank update writes to A, which is not conjugated. */
void shaped_gemv(Scalar alpha, const Shaped *A, Operand x, Scalar beta, Matrix y)
    TYPED(shaped_gemv);
void shaped_symv(Symmetry symmetry, Scalar alpha, const Shaped *A, Operand x, Scalar beta, Matrix y)
    TYPED(shaped_symv);
void shaped_ger(Scalar alpha, Operand x, Operand y, const Shaped *A) TYPED(shaped_ger);
void shaped_syr(Symmetry symmetry, Scalar alpha, Operand x, const Shaped *A) TYPED(shaped_syr);
void shaped_syr2(Symmetry symmetry, Scalar alpha, Operand x, Operand y, const Shaped *A)
    TYPED(shaped_syr2);
void shaped_trmv(const Shaped *T, bool is_unit, Matrix x) TYPED(shaped_trmv);
void shaped_trsv(const Shaped *T, bool is_unit, Matrix x) TYPED(shaped_trsv);

/* y := alpha A x + beta y */
static inline void gemv(Scalar alpha, Operand A, Operand x, Scalar beta, Matrix y)
{
    Shaped shaped = shaped_dense(WHOLE, A);
    shaped_gemv(alpha, &shaped, x, beta, y);
}
#define gemv(alpha, A, x, beta, y) gemv(alpha, operand(A), operand(x), beta, y)

/* The same, for the matrix whose lower triangle A holds. */
static inline void symv(Symmetry symmetry, Scalar alpha, Operand A, Operand x, Scalar beta,
                        Matrix y)
{
    Shaped shaped = shaped_dense(LOWER, A);
    shaped_symv(symmetry, alpha, &shaped, x, beta, y);
}
#define symv(symmetry, alpha, A, x, beta, y) symv(symmetry, alpha, operand(A), operand(x), beta, y)

/* A += alpha x y^T. For y^H, pass conjugated(y). */
static inline void ger(Scalar alpha, Operand x, Operand y, Matrix A)
{
    Shaped shaped = shaped_dense(WHOLE, A);
    shaped_ger(alpha, x, y, &shaped);
}
#define ger(alpha, x, y, A) ger(alpha, operand(x), operand(y), A)

/* A += alpha x x', and A += alpha x y' + alpha' y x', in the lower triangle. The prime is the
 * transpose or the adjoint; with the adjoint the diagonal is left real. */
static inline void syr(Symmetry symmetry, Scalar alpha, Operand x, Matrix A)
{
    Shaped shaped = shaped_dense(LOWER, A);
    shaped_syr(symmetry, alpha, x, &shaped);
}
#define syr(symmetry, alpha, x, A) syr(symmetry, alpha, operand(x), A)

static inline void syr2(Symmetry symmetry, Scalar alpha, Operand x, Operand y, Matrix A)
{
    Shaped shaped = shaped_dense(LOWER, A);
    shaped_syr2(symmetry, alpha, x, y, &shaped);
}
#define syr2(symmetry, alpha, x, y, A) syr2(symmetry, alpha, operand(x), operand(y), A)

/* x := T x, and x := T^-1 x */
static inline void trmv(Triangle T, Matrix x)
{
    Shaped shaped = shaped_dense(T.is_upper ? UPPER : LOWER, T.matrix);
    shaped_trmv(&shaped, T.is_unit, x);
}

static inline void trsv(Triangle T, Matrix x)
{
    Shaped shaped = shaped_dense(T.is_upper ? UPPER : LOWER, T.matrix);
    shaped_trsv(&shaped, T.is_unit, x);
}
