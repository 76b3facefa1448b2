/* The iteration on input of any size, finite or not. */
#include "lapack/schur/iteration.h"

#include "blas/blas.h"
#include "lapack/schur/reorder.h"

void unscale_schur_form(const Schur *s, Range active, Scaling scaling)
{
    if (!is_scaled(scaling)) return;
    undo_scaling(scaling, WHOLE, row_range(s->w, active.from, active.to));
    if (!s->wants_form) return;
    Matrix T = diagonal_block(s->H, active.from, active.to);
    rescale_band(scaling.to, scaling.from, T, 1, T.cols);

    /* An underflow in a 2 by 2 block makes its eigenvalues real. */
    for (Index k = active.from; !IS_COMPLEX && k < active.to - 1; k++) {
        if (!(imaginary_part(component(s->w, k)) > 0) && at(s->H, k + 1, k) == 0) continue;
        if (at(s->H, k + 1, k) != 0 && at(s->H, k, k + 1) != 0) continue;
        standardize_block(s->H, k, true, s->Z);
        read_spectrum(s->H, k, k + 2, s->w);
    }
}

Index find_schur_form(const Schur *s, Range active)
{
    Matrix H = diagonal_block(s->H, active.from, active.to);
    clear_below_subdiagonal(H, 2);
    Real norm = hessenberg_norm('M', H);
    if (!isfinite(norm) && has_non_finite(H, 1)) {
        fill(NOT_A_NUMBER, row_range(s->w, active.from, active.to));
        fill(NOT_A_NUMBER, column_range(s->Z, active.from, active.to));
        if (s->wants_form) fill_part(UPPER, NOT_A_NUMBER, H);
        return active.to;
    }

    /* Rotations do not care that the blocks beside this one keep their scale. */
    Scaling scaling = scaling_for_iteration(norm);
    if (is_scaled(scaling)) rescale_band(scaling.from, scaling.to, H, 1, H.cols);
    Index failed = multishift_qr(s, active);
    unscale_schur_form(s, active, scaling);
    return failed;
}
