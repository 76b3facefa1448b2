#pragma once

#include "blas/level1/level1.h"
#include "blas/level1/modified_rotation.h"
#include "blas/level1/rotations.h"
#include "core/arguments.h"

/** Applies a plane rotation: (x, y) := (c x + s y, c y - s x).
 *  @names  srot drot csrot zdrot
 *  @inout  x  vector(n, incx)  The first coordinates.
 *  @inout  y  vector(n, incy)  The second. */
static inline void real_rot(Index n, Scalar *x, Index incx, Scalar *y, Index incy, Real c, Real s)
{
    if (n > 0) rotate(vector_argument(x, n, incx), vector_argument(y, n, incy), c, s);
}

/** Finds the plane rotation that takes (a, b) to (r, 0).
 *  @names  srotg drotg - -
 *  @inout  a  On return r, with the sign of the larger of a and b.
 *  @inout  b  On return s if |a| > |b| or b = 0, otherwise 1 / c, or 1 if c is 0.
 *  @out    c  The cosine.
 *  @out    s  The sine. */
static inline void real_rotg(Real *a, Real *b, Real *c, Real *s)
{
    bool a_leads = fabs(*a) > fabs(*b) || *b == 0;
    RealRotation g = a_leads ? make_real_rotation(*a, *b) : make_real_rotation(*b, *a);
    *c = a_leads ? g.c : g.s;
    *s = a_leads ? g.s : g.c;
    *a = g.r;
    *b = a_leads ? *s : *c != 0 ? 1 / *c : 1;
}

/** Finds the rotation (c, s; -conj(s), c) that takes (a, b) to (r, 0).
 *  @names  - - crotg zrotg
 *  @inout  a  On return r, with the phase of a.
 *  @inout  b  Left as it is.
 *  @out    c  The cosine.
 *  @out    s  The sine. */
static inline void complex_rotg(Scalar *a, Scalar *b, Real *c, Scalar *s)
{
    Rotation g = make_rotation(*a, *b);
    *a = g.r, *c = g.c, *s = g.s;
}

/** Applies a modified rotation: (x, y) := (h11 x + h12 y, h21 x + h22 y).
 *  @names  srotm drotm - -
 *  @inout  x  vector(n, incx)  The first coordinates.
 *  @inout  y  vector(n, incy)  The second.
 *  @in     param  vector(5)  A flag, h11, h21, h12 and h22. The flag -1 means that all four are
 *          given; 0 that h11 = h22 = 1; 1 that h12 = -h21 = 1; -2 that H is the identity. */
static inline void rotm(Index n, Scalar *x, Index incx, Scalar *y, Index incy, const Real *param)
{
    if (n <= 0 || param[0] == IDENTITY_FORM) return;
    bool has_diagonal = param[0] != UNIT_DIAGONAL_FORM, has_corners = param[0] <= 0;
    map_plane(vector_argument(x, n, incx), vector_argument(y, n, incy), has_diagonal ? param[1] : 1,
              has_corners ? param[3] : 1, has_corners ? param[2] : -1, has_diagonal ? param[4] : 1);
}

/** Finds the modified rotation that zeroes the second element of (sqrt(d1) x1, sqrt(d2) y1).
 *  @names  srotmg drotmg - -
 *  @inout  d1  The first weight; on return, the new one.
 *  @inout  d2  The second, likewise.
 *  @inout  x1  The first coordinate; on return, the new one.
 *  @out    param  vector(5)  The rotation, as rotm takes it. What its flag implies is not written. */
static inline void rotmg(Real *d1, Real *d2, Real *x1, Real y1, Real *param)
{
    ModifiedRotation H = make_modified_rotation(d1, d2, x1, y1);
    param[0] = H.form;
    if (H.form == FULL_FORM || H.form == UNIT_CORNERS_FORM)
        param[1] = H.h[0][0], param[4] = H.h[1][1];
    if (H.form == FULL_FORM || H.form == UNIT_DIAGONAL_FORM)
        param[2] = H.h[1][0], param[3] = H.h[0][1];
}
