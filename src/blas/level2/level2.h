/* Level 2: products of a matrix and a vector. With beta = 0, y is not read. */
#pragma once

#include "blas/level1/level1.h"
#include "core/band.h"
#include "core/packed.h"

/* A += the sum of alpha[k] u[k] v[k]^T, for k < rank. */
typedef struct {
    int rank;
    Scalar alpha[2];
    Strided u[2], v[2];
    bool conjugate_u[2], conjugate_v[2];
} OuterProducts;

/* The operations for any storage. A symmetric A is either triangle; a triangular T is upper if it
 * has no diagonal below the main one. An update writes to A, which is not conjugated. */
void shaped_gemv(Scalar alpha, const Shaped *A, Strided x, bool conjugate_x, Scalar beta, Strided y)
    TYPED(shaped_gemv);
void shaped_symv(Symmetry symmetry, Scalar alpha, const Shaped *stored, Strided x, bool conjugate_x,
                 Scalar beta, Strided y) TYPED(shaped_symv);
void shaped_update(const Shaped *A, const OuterProducts *products, Symmetry symmetry)
    TYPED(shaped_update);
void apply_shaped_triangle(const Shaped *T, bool solves, Strided x) TYPED(apply_shaped_triangle);

ALWAYS_INLINE void shaped_syr(Symmetry symmetry, Scalar alpha, Operand x, const Shaped *A)
{
    bool hermitian = IS_COMPLEX && symmetry == HERMITIAN;
    OuterProducts p = {
        1, {alpha}, {strided(x)}, {strided(x)}, {x.conjugate}, {x.conjugate != hermitian}};
    shaped_update(A, &p, symmetry);
}

ALWAYS_INLINE void shaped_syr2(Symmetry symmetry, Scalar alpha, Operand x, Operand y,
                               const Shaped *A)
{
    bool hermitian = IS_COMPLEX && symmetry == HERMITIAN;
    OuterProducts p = {2,
                       {alpha, conjugate_if(hermitian, alpha)},
                       {strided(x), strided(y)},
                       {strided(y), strided(x)},
                       {x.conjugate, y.conjugate},
                       {y.conjugate != hermitian, x.conjugate != hermitian}};
    shaped_update(A, &p, symmetry);
}

/* y := alpha A x + beta y */
ALWAYS_INLINE void gemv(Scalar alpha, Operand A, Operand x, Scalar beta, Matrix y)
{
    Shaped shaped = shaped_dense(WHOLE, A);
    shaped_gemv(alpha, &shaped, strided(x), x.conjugate, beta, strided(y));
}
#define gemv(alpha, A, x, beta, y) gemv(alpha, operand(A), operand(x), beta, y)

/* The same, for the matrix whose lower triangle A holds. */
ALWAYS_INLINE void symv(Symmetry symmetry, Scalar alpha, Operand A, Operand x, Scalar beta,
                        Matrix y)
{
    Shaped shaped = shaped_dense(LOWER, A);
    shaped_symv(symmetry, alpha, &shaped, strided(x), x.conjugate, beta, strided(y));
}
#define symv(symmetry, alpha, A, x, beta, y) symv(symmetry, alpha, operand(A), operand(x), beta, y)

/* A += alpha x y^T. For y^H, pass conjugated(y). */
ALWAYS_INLINE void ger(Scalar alpha, Operand x, Operand y, Matrix A)
{
    Shaped shaped = shaped_dense(WHOLE, A);
    OuterProducts p = {1, {alpha}, {strided(x)}, {strided(y)}, {x.conjugate}, {y.conjugate}};
    shaped_update(&shaped, &p, SYMMETRIC);
}
#define ger(alpha, x, y, A) ger(alpha, operand(x), operand(y), A)

/* A += alpha x x', and A += alpha x y' + alpha' y x', in the lower triangle. The prime is the
 * transpose or the adjoint; with the adjoint the diagonal is left real. */
ALWAYS_INLINE void syr(Symmetry symmetry, Scalar alpha, Operand x, Matrix A)
{
    Shaped shaped = shaped_dense(LOWER, A);
    shaped_syr(symmetry, alpha, x, &shaped);
}
#define syr(symmetry, alpha, x, A) syr(symmetry, alpha, operand(x), A)

ALWAYS_INLINE void syr2(Symmetry symmetry, Scalar alpha, Operand x, Operand y, Matrix A)
{
    Shaped shaped = shaped_dense(LOWER, A);
    shaped_syr2(symmetry, alpha, x, y, &shaped);
}
#define syr2(symmetry, alpha, x, y, A) syr2(symmetry, alpha, operand(x), operand(y), A)

/* x := T x, and x := T^-1 x */
ALWAYS_INLINE void trmv(Triangle T, Matrix x)
{
    Shaped shaped = shaped_of_triangle(T);
    apply_shaped_triangle(&shaped, false, strided(x));
}

ALWAYS_INLINE void trsv(Triangle T, Matrix x)
{
    Shaped shaped = shaped_of_triangle(T);
    apply_shaped_triangle(&shaped, true, strided(x));
}
