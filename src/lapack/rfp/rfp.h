/* Rectangular full packed storage: Gustavson, Wasniewski, Dongarra and Langou, "Rectangular full
 * packed format for Cholesky's algorithm" (ACM TOMS 37, 2010). */
#pragma once

#include "core/shaped.h"

/* A lower triangle as three views, each of which may be stored conjugated. An upper triangle U
 * appears as U^H, so for a Hermitian matrix or its Cholesky factor `uplo` matters no further. */
typedef struct {
    Operand a11, a21, a22;
} Rfp;

/* The larger half of the triangle, a trapezoid, lies in the rectangle as it is, and the adjoint of
 * the smaller half fills the corner that is left. */
static inline Operand rfp_rectangle(char transr, Index n, const Scalar *data, bool row_major)
{
    Index rows = n | 1, cols = (n + 1) >> 1;
    bool by_columns = is(transr, 'N') != row_major;
    Operand R = view(data, rows, cols, by_columns ? 1 : cols, by_columns ? rows : 1);
    return conjugated_if(!is(transr, 'N'), R);
}

static inline Rfp rfp_view(char uplo, Index n, Operand R)
{
    Index small = n / 2, large = n - small, odd = n % 2;
    if (is(uplo, 'L'))
        return (Rfp){block(R, !odd, 0, large, large), block(R, !odd + large, 0, small, large),
                     adjoint(block(R, 0, odd, small, small))};
    return (Rfp){block(R, small + 1, 0, small, small), adjoint(block(R, 0, 0, small, large)),
                 adjoint(block(R, small, 0, large, large))};
}

static inline Rfp rfp_conjugated_if(bool wanted, Rfp L)
{
    return (Rfp){conjugated_if(wanted, L.a11), conjugated_if(wanted, L.a21),
                 conjugated_if(wanted, L.a22)};
}

/* Copies between a rectangle and the other form of its triangle, which is dense or packed. */
typedef enum { INTO_RFP, OUT_OF_RFP } Direction;
void rfp_copy(Direction direction, const Operand *R, const Shaped *other) TYPED(rfp_copy);

/* As cholesky(), invert_triangle() and multiply_by_own_adjoint() for a lower triangle. */
Index rfp_cholesky(Rfp A) TYPED(rfp_cholesky);
Index rfp_invert(char diag, Rfp L) TYPED(rfp_invert);
void rfp_multiply_by_own_adjoint(Rfp L) TYPED(rfp_multiply_by_own_adjoint);

/* B := alpha L^-1 B, or alpha L^-H B */
void rfp_solve(bool by_adjoint, char diag, Scalar alpha, Rfp L, Matrix B) TYPED(rfp_solve);

/* C := alpha A A^H + beta C */
void rfp_rank_update(Real alpha, Operand A, Real beta, Rfp C) TYPED(rfp_rank_update);

/* Of the Hermitian matrix, by the letter M, 1, O, I, F or E. */
Real rfp_norm(char norm, Rfp A) TYPED(rfp_norm);
