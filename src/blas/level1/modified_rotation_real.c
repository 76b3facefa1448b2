#include "blas/level1/modified_rotation.h"

/* Brings a weight between 2^-24 and 2^24, at the expense of its row of H. Returns that row's factor. */
static Real rebalance(Real *weight, ModifiedRotation *H, int row)
{
    const Real step = 4096, limit = step * step;
    Real factor = 1;
    if (*weight == 0 || !isfinite(*weight)) return factor;
    for (; fabs(*weight) <= 1 / limit; factor /= step) *weight *= limit;
    for (; fabs(*weight) >= limit; factor *= step) *weight /= limit;
    if (factor != 1) H->form = FULL_FORM;
    H->h[row][0] *= factor, H->h[row][1] *= factor;
    return factor;
}

static ModifiedRotation no_rotation(Real *d1, Real *d2, Real *x)
{
    *d1 = *d2 = *x = 0;
    return (ModifiedRotation){.form = FULL_FORM};
}

ModifiedRotation make_modified_rotation(Real *d1, Real *d2, Real *x, Real y)
{
    Real weighted_x = *d1 * *x, weighted_y = *d2 * y;
    if (*d1 < 0) return no_rotation(d1, d2, x);
    if (weighted_y == 0) return (ModifiedRotation){.form = IDENTITY_FORM};

    ModifiedRotation H;
    if (fabs(weighted_x * *x) > fabs(weighted_y * y)) {
        H = (ModifiedRotation){UNIT_DIAGONAL_FORM, {{1, weighted_y / weighted_x}, {-y / *x, 1}}};
    } else {
        if (weighted_y * y < 0) return no_rotation(d1, d2, x);
        H = (ModifiedRotation){UNIT_CORNERS_FORM, {{weighted_x / weighted_y, 1}, {-1, *x / y}}};
        SWAP(*d1, *d2);
        *x = y;
    }
    Real determinant = H.h[0][0] * H.h[1][1] - H.h[0][1] * H.h[1][0];
    if (determinant <= 0) return no_rotation(d1, d2, x);
    *d1 /= determinant, *d2 /= determinant, *x *= determinant;
    *x *= rebalance(d1, &H, 0);
    rebalance(d2, &H, 1);
    return H;
}
