/* The QZ iteration, from Hessenberg-triangular form to the generalized Schur form. A and B hold
 * zeros below those shapes.
 *
 * No rounding inside the active block depends on what else is wanted, so the eigenvalues have the
 * same bits with and without the Schur form and its vectors. */
#pragma once

#include "lapack/generalized/pencil.h"
#include "lapack/schur/iteration.h"

typedef struct {
    Pencil p;
    PencilSpectrum w;
    bool wants_form; /* otherwise A and B are kept right only inside the active block */
} Qz;

static inline Range kept_range(const Qz *qz, Range active)
{
    return qz->wants_form ? (Range){0, qz->p.A.cols} : active;
}

static inline PencilSpectrum spectrum_range(PencilSpectrum w, Index from, Index to)
{
    return (PencilSpectrum){row_range(w.alpha, from, to), row_range(w.beta, from, to)};
}

/* Returns 0, or the end of the leading part that has not converged. Takes input of any size. */
Index find_pencil_schur_form(const Qz *qz, Range active) TYPED(find_pencil_schur_form);

/* Makes the eigenvalues and vectors NaN, and the form if it is wanted. */
void spoil_pencil(const Qz *qz, Range active) TYPED(spoil_pencil);

/* What one bulge carries. Real shifts are (alpha[0] + i imaginary) / beta[0] and its conjugate, or
 * alpha[k] / beta[k]; the one complex shift is alpha[0] / beta[0]. */
typedef struct {
    Scalar alpha[2], beta[2];
    Real imaginary;
} BulgeShifts;

/* Shares the values of w among bulges, but for an odd real one. Returns the number of bulges. */
Index share_shifts(PencilSpectrum w, BulgeShifts *shifts) TYPED(share_shifts);

/* A multiple of the first column of the shifts' polynomial in A B^-1, for an order of 2 or more. */
void start_pencil_bulge(Operand A, Operand B, BulgeShifts shifts, Scalar x[3])
    TYPED(start_pencil_bulge);

/* One QZ step for each bulge. */
void sweep_pencil(const Qz *qz, Range active, const BulgeShifts *shifts, Index bulges)
    TYPED(sweep_pencil);

/* At the end of the active block, w gets the deflated eigenvalues, and the shifts before them. */
Deflation deflate_pencil_early(const Qz *qz, Range active, Index window)
    TYPED(deflate_pencil_early);
