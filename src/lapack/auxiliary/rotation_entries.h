#pragma once

#include "blas/level1/rotations.h"
#include "core/arguments.h"

/** Makes the plane rotation [c s; -conj(s) c] that takes (f, g) to (r, 0).
 *  @fortran  ?lartg
 *  @out    c  The cosine, which is not negative.
 *  @out    s  The sine.
 *  @out    r  What f becomes. */
static inline void lartg(Scalar f, Scalar g, Real *c, Scalar *s, Scalar *r)
{
    Rotation rotation = make_rotation(f, g);
    *c = rotation.c, *s = rotation.s, *r = rotation.r;
}

static inline Rotation negated_if(bool wanted, Rotation rotation)
{
    return wanted ? (Rotation){-rotation.c, -rotation.s, -rotation.r} : rotation;
}

/** Makes the plane rotation [cs sn; -sn cs] that takes (f, g) to (r, 0) with r not negative.
 *  @names  slartgp dlartgp - -
 *  @in     f   scalar()  The first element.
 *  @in     g   scalar()  The second.
 *  @out    cs  The cosine.
 *  @out    sn  The sine.
 *  @out    r   What f becomes. */
static inline void lartgp(Scalar f, Scalar g, Real *cs, Scalar *sn, Scalar *r)
{
    Rotation rotation = make_rotation(f, g);
    rotation = negated_if(signbit(re(rotation.r)), rotation);
    *cs = rotation.c, *sn = rotation.s, *r = rotation.r;
}

/** Makes a rotation for each pair (x(i), y(i)), to turn y(i) into 0.
 *  @fortran  ?largv
 *  @inout  x  vector(n, incx)  The first elements, before and after.
 *  @inout  y  vector(n, incy)  The second elements; on return, the sines.
 *  @out    c  vector(n, incc)  The cosines. */
static inline void largv(Index n, Scalar *x, Index incx, Scalar *y, Index incy, Real *c, Index incc)
{
    for (Index i = 0; i < n; i++, x += incx, y += incy, c += incc) {
        Rotation rotation = make_rotation(*x, *y);
        /* In LAPACK's real form the larger of the cosine and the sine is positive. */
        rotation = negated_if(!IS_COMPLEX && -re(rotation.s) >= rotation.c, rotation);
        *c = rotation.c, *y = rotation.s, *x = rotation.r;
    }
}

static inline void rotate_pair(Scalar *x, Scalar *y, Real c, Scalar s)
{
    Scalar first = c * *x + mul(s, *y);
    *y = c * *y - mul(conjugate(s), *x);
    *x = first;
}

/** Applies a rotation of its own to each pair (x(i), y(i)).
 *  @fortran  ?lartv
 *  @inout  x  vector(n, incx)  The first elements.
 *  @inout  y  vector(n, incy)  The second elements.
 *  @in     c  vector(n, incc)  The cosines.
 *  @in     s  vector(n, incc)  The sines. */
static inline void lartv(Index n, Scalar *x, Index incx, Scalar *y, Index incy, const Real *c,
                         const Scalar *s, Index incc)
{
    for (Index i = 0; i < n; i++) rotate_pair(x + i * incx, y + i * incy, c[i * incc], s[i * incc]);
}

/** Replaces each Hermitian matrix A = [x z; conj(z) y] by G A G^H, with G = [c conj(s); -s c].
 *  @fortran  ?lar2v
 *  @inout  x  vector(n, incx)  The first diagonal elements.
 *  @inout  y  vector(n, incx)  The second diagonal elements.
 *  @inout  z  vector(n, incx)  The elements above the diagonal.
 *  @in     c  vector(n, incc)  The cosines.
 *  @in     s  vector(n, incc)  The sines. */
static inline void lar2v(Index n, Scalar *x, Scalar *y, Scalar *z, Index incx, const Real *c,
                         const Scalar *s, Index incc)
{
    for (Index i = 0; i < n; i++, x += incx, y += incx, z += incx, c += incc, s += incc) {
        Scalar a[2][2] = {{re(*x), *z}, {conjugate(*z), re(*y)}};
        for (Index k = 0; k < 2; k++) rotate_pair(&a[0][k], &a[1][k], *c, conjugate(*s));
        for (Index k = 0; k < 2; k++) rotate_pair(&a[k][0], &a[k][1], *c, *s);
        *x = re(a[0][0]), *y = re(a[1][1]), *z = a[0][1];
    }
}

/** (x, y) := (c x + s y, c y - s x), for a complex c and s.
 *  @fortran  - - clacrt zlacrt
 *  @inout  cx  vector(n, incx)  The vector x.
 *  @inout  cy  vector(n, incy)  The vector y. */
static inline void lacrt(Index n, Scalar *cx, Index incx, Scalar *cy, Index incy, Scalar c,
                         Scalar s)
{
    Matrix X = vector_argument(cx, n, incx), Y = vector_argument(cy, n, incy);
    for (Index i = 0; i < n; i++) {
        Scalar x = element(X, i), y = element(Y, i);
        element(X, i) = mul(c, x) + mul(s, y);
        element(Y, i) = mul(c, y) - mul(s, x);
    }
}
