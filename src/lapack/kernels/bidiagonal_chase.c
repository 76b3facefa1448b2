/* A sweep goes through a staircase of squares, on the diagonal and beside it in turn. Each takes the
 * reflector of the square before, and makes one for its other side that clears its first line. */
#include "lapack/kernels/bidiagonal_chase.h"

#include "blas/kernels/products.h"
#include "lapack/kernels/bulge.h"

enum { LD = 3 * BAND };

typedef struct {
    Vec v[VECTORS];
    Reflector h;
} Mirror;

ALWAYS_INLINE void keep(const Mirror *m, Scalar *place)
{
    FOR_VECTORS(r) vstore(place + r * LANES, m->v[r]);
}

/* y := conj(tau) S conj(w), so that the right reflector makes S - y w^T. */
ALWAYS_INLINE void multiply_right(const Scalar *square, const Scalar *w, Scalar tau, Vec y[VECTORS])
{
    Vec sums[4][VECTORS] = {0};
    UNROLLED
    for (int j = 0; j < BAND; j++) {
        Factor factor = factor_of(conjugate(w[j]));
        FOR_VECTORS(r)
        sums[j % 4][r] = vadd_scaled(sums[j % 4][r], factor, vload(square + j * LD + r * LANES));
    }
    FOR_VECTORS(r)
    y[r] = vscale(factor_of(conjugate(tau)), (sums[0][r] + sums[1][r]) + (sums[2][r] + sums[3][r]));
}

/* S := H^H (S - y w^T), or with no w just H^H S. Gives the new first row too. */
ALWAYS_INLINE void reflect_columns(Scalar *square, const Vec y[VECTORS], const Scalar *w,
                                   const Mirror *left, Vec top[VECTORS])
{
    FOR_VECTORS(group)
    {
        Scalar *columns = square + group * LANES * LD;
        Vec a[LANES][VECTORS], dots[LANES];
        _Alignas(CACHE_LINE) Scalar t[LANES];
        top[group] = vzero();
        UNROLLED
        for (int j = 0; j < LANES; j++) {
            Products sum = {vzero(), vzero()};
            FOR_VECTORS(r)
            {
                a[j][r] = vload(columns + j * LD + r * LANES);
                if (w) a[j][r] = vsubtract_scaled(a[j][r], factor_of(w[group * LANES + j]), y[r]);
                sum = add_products(sum, left->v[r], a[j][r]);
            }
            dots[j] = combine_products(sum, true);
            top[group] = vselect(lanes_between(j, j + 1), vspread(a[j][0], 0), top[group]);
        }
        Vec products = vscale(factor_of(conjugate(left->h.tau)), vsums(dots));
        top[group] -= products;
        vstore(t, products);
        UNROLLED
        for (int j = 0; j < LANES; j++) FOR_VECTORS(r)
        vstore(columns + j * LD + r * LANES,
               vsubtract_scaled(a[j][r], factor_of(t[j]), left->v[r]));
    }
}

/* (beta, 0, ..., 0) */
ALWAYS_INLINE Vec cleared(Real beta, int r)
{
    return r ? vzero() : vselect(reals_between(0, 1), vsplat(beta), vzero());
}

ALWAYS_INLINE void pass_diagonal_square(Scalar *square, const Scalar *w, Scalar tau, Mirror *left)
{
    Vec y[VECTORS], top[VECTORS];
    multiply_right(square, w, tau, y);
    FOR_VECTORS(r) left->v[r] = vload(square + r * LANES) - y[r];
    left->h = make_bulge(left->v);
    reflect_columns(square, y, w, left, top);
    FOR_VECTORS(r) vstore(square + r * LANES, cleared(left->h.beta, r));
}

ALWAYS_INLINE Scalar pass_upper_square(Scalar *square, const Mirror *left, Scalar *w)
{
    Mirror right;
    Vec y[VECTORS];
    reflect_columns(square, NULL, NULL, left, right.v);
    right.h = make_bulge(right.v);
    keep(&right, w);
    multiply_right(square, w, right.h.tau, y);
    UNROLLED
    for (int j = 0; j < BAND; j++) FOR_VECTORS(r)
        {
            Scalar *part = square + j * LD + r * LANES;
            Vec a = vsubtract_scaled(vload(part), factor_of(w[j]), y[r]);
            vstore(part, r ? a : vselect(first_lanes(1), cleared(right.h.beta, j), a));
        }
    return right.h.tau;
}

Real chase_to_bidiagonal(Scalar *corner, Index order, Scalar *left, Scalar *right)
{
    Mirror first, mirror;
    for (Index j = 0; j < BAND; j++) right[j] = corner[j * LD - 1];
    FOR_VECTORS(r) first.v[r] = vload(right + r * LANES);
    first.h = make_bulge(first.v);
    keep(&first, right);
    Scalar tau = first.h.tau;
    for (Index i = 0; i < order; i += BAND, corner += BAND * (LD + 1)) {
        pass_diagonal_square(corner, right + i, tau, &mirror);
        keep(&mirror, left + i);
        left[i] = mirror.h.tau, right[i] = tau;
        if (i + BAND < order)
            tau = pass_upper_square(corner + BAND * LD, &mirror, right + i + BAND);
    }
    return first.h.beta;
}
