/* Level 2: products of a matrix and a vector. With beta = 0, y is not read. */
#pragma once

#include "core/matrix.h"

/* y := alpha A x + beta y */
void gemv(Scalar alpha, Operand A, Operand x, Scalar beta, Matrix y) TYPED(gemv);
#define gemv(alpha, A, x, beta, y) gemv(alpha, operand(A), operand(x), beta, y)

/* The same, for the matrix whose lower triangle A holds. */
void symv(Symmetry symmetry, Scalar alpha, Operand A, Operand x, Scalar beta, Matrix y) TYPED(symv);
#define symv(symmetry, alpha, A, x, beta, y) symv(symmetry, alpha, operand(A), operand(x), beta, y)

/* A += alpha x y^T. For y^H, pass conjugated(y). */
void ger(Scalar alpha, Operand x, Operand y, Matrix A) TYPED(ger);
#define ger(alpha, x, y, A) ger(alpha, operand(x), operand(y), A)

/* A += alpha x x', and A += alpha x y' + alpha' y x', in the lower triangle. The prime is the
 * transpose or the adjoint; with the adjoint the diagonal is left real. */
void syr(Symmetry symmetry, Scalar alpha, Operand x, Matrix A) TYPED(syr);
#define syr(symmetry, alpha, x, A) syr(symmetry, alpha, operand(x), A)
void syr2(Symmetry symmetry, Scalar alpha, Operand x, Operand y, Matrix A) TYPED(syr2);
#define syr2(symmetry, alpha, x, y, A) syr2(symmetry, alpha, operand(x), operand(y), A)

/* x := T x, and x := T^-1 x */
void trmv(Triangle T, Matrix x) TYPED(trmv);
void trsv(Triangle T, Matrix x) TYPED(trsv);
