/* P A P^T = L T L', where T is tridiagonal (Aasen, BIT 11, 1971) or a band. L is unit lower
 * triangular and begins with as many columns of the identity as T has subdiagonals, so it is stored
 * that many columns to the left of its place. For A = U' T U, factor the transposed view. */
#pragma once

#include "core/band.h"

/* T replaces the diagonal and subdiagonal of A's lower triangle. */
void aasen(Symmetry symmetry, Matrix A, Integers pivots) TYPED(aasen);

/* The first H.cols steps, which set the pivots from the second on and leave H = L T. If `continues`,
 * L's first column is not the identity's, but lies just to the left of A. */
void aasen_panel(Symmetry symmetry, bool continues, Matrix A, Integers pivots, Matrix H)
    TYPED(aasen_panel);

/* B := (L T L')^-1 B. Returns 0, or the position of a zero pivot of T. */
Index aasen_solve(Symmetry symmetry, Operand A, Integers pivots, Matrix B) TYPED(aasen_solve);

/* T in the storage of gbtrf, which leaves its LU factors there. */
typedef struct {
    Band T;
    Integers pivots, band_pivots;
} TwoStage;

/* Returns what gbtrf does. T is conjugated on request, since a transposed view's would be. */
Index aasen_two_stage(Symmetry symmetry, Matrix A, bool conjugates_band, const TwoStage *F)
    TYPED(aasen_two_stage);
void aasen_two_stage_solve(Symmetry symmetry, Operand A, const TwoStage *F, Matrix B)
    TYPED(aasen_two_stage_solve);
