/* Rotations without square roots: Gentleman's, in the form of Lawson, Hanson, Kincaid and Krogh
 * (ACM TOMS 5, 1979). */
#pragma once

#include "core/scalar.h"

typedef enum { IDENTITY_FORM = -2, FULL_FORM, UNIT_DIAGONAL_FORM, UNIT_CORNERS_FORM } RotationForm;

typedef struct {
    RotationForm form;
    Real h[2][2];
} ModifiedRotation;

/* The H with H (x, y) = (x', 0) and H^T D' H = D. Overwrites D and x with D' and x'. If there is
 * none with d1' >= 0, all of them are zero. */
ModifiedRotation make_modified_rotation(Real *d1, Real *d2, Real *x, Real y)
    REAL_TYPED(make_modified_rotation);
