#include "lapack/auxiliary/small_eigen.h"

#include "lapack/auxiliary/norms.h"

static Real sign_of(Real x) { return copysign((Real)1, x); }

/* `gap` is the distance between the eigenvalues. The smaller comes from the determinant, since
 * trace - gap would cancel. */
static inline ValuePair eigenvalues_apart_by(Real gap, Real a, Real b, Real d)
{
    Real trace = a + d, major = (trace + (trace < 0 ? -gap : gap)) / 2;
    if (trace == 0) return (ValuePair){major, -major};
    if (fabs(a) <= fabs(d)) SWAP(a, d);
    return (ValuePair){major, a / major * d - b / major * b};
}

ValuePair eigenvalues_2x2(Real a, Real b, Real d)
{
    return eigenvalues_apart_by(hypotenuse(a - d, 2 * b), a, b, d);
}

Eigen2x2 eigen_2x2(Real a, Real b, Real d)
{
    Real gap = hypotenuse(a - d, 2 * b);
    ValuePair values = eigenvalues_apart_by(gap, a, b, d);

    /* (-2 b, spread) belongs to the eigenvalue nearer to d, and forming it cancels nothing. */
    Real spread = a >= d ? a - d + gap : a - d - gap, c = 1, s = 0;
    if (fabs(spread) > fabs(2 * b)) {
        Real cotangent = -2 * b / spread;
        s = 1 / sqrt(1 + square(cotangent)), c = cotangent * s;
    } else if (b != 0) {
        Real tangent = -spread / (2 * b);
        c = 1 / sqrt(1 + square(tangent)), s = tangent * c;
    }
    bool major_is_nearer_to_a = (a + d >= 0) == (a >= d);
    return major_is_nearer_to_a ? (Eigen2x2){values.major, values.minor, -s, c}
                                : (Eigen2x2){values.major, values.minor, c, s};
}

/* The sum and the difference of the singular values are the lengths of (|f| + |h|, g) and
 * (|f| - |h|, g), and their product is |f h| (Demmel and Kahan, SIAM J. Sci. Comput. 11, 1990). */
ValuePair singular_values_2x2(Real f, Real g, Real h)
{
    Real big = larger(fabs(f), fabs(h)), small = smaller(fabs(f), fabs(h));
    if (small == 0) return (ValuePair){hypotenuse(big, g), 0};

    Real unit = larger(big, fabs(g));
    if (isinf(unit)) return (ValuePair){unit, isinf(big) ? small : 0};
    Real coupling = square(g / unit), ratio = big / unit;
    Real mean = (sqrt(square(ratio + small / unit) + coupling) +
                 sqrt(square((big - small) / unit) + coupling)) /
                2;
    return (ValuePair){unit * mean, ratio < SAFE_MIN ? small * big / unit : small * ratio / mean};
}

/* For |f| >= |h|, with the values' signs still to be found (Bai and Demmel, SIAM J. Sci. Comput. 14,
 * 1993, appendix). */
static Svd2x2 unsigned_svd(Real f, Real g, Real h)
{
    if (g == 0) return (Svd2x2){fabs(f), fabs(h), 1, 0, 1, 0};
    if (fabs(f / g) < ROUNDOFF) {
        Real minor = fabs(h) > 1 ? f / (g / h) : f / g * h;
        return (Svd2x2){fabs(g), fabs(minor), 1, h / g, f / g, 1};
    }

    /* All in units of f. The test for equality copes with an infinite f. */
    Real excess = fabs(f) - fabs(h), minus = excess == fabs(f) ? 1 : excess / fabs(f);
    Real plus = 2 - minus, coupling = g / f, coupling_squared = square(coupling);
    Real sum = sqrt(square(plus) + coupling_squared);
    Real difference = minus == 0 ? fabs(coupling) : sqrt(square(minus) + coupling_squared);
    Real major = (sum + difference) / 2;

    Real twice_tangent;
    if (coupling_squared != 0)
        twice_tangent = (coupling / (sum + plus) + coupling / (difference + minus)) * (1 + major);
    else if (minus != 0) twice_tangent = g / copysign(excess, f) + coupling / plus;
    else twice_tangent = 2 * sign_of(f) * sign_of(g);

    Real length = sqrt(square(twice_tangent) + 4), c = 2 / length, s = twice_tangent / length;
    return (Svd2x2){
        fabs(f) * major, fabs(h) / major, (c + s * coupling) / major, h / f * s / major, c, s};
}

Svd2x2 svd_2x2(Real f, Real g, Real h)
{
    bool flipped = fabs(h) > fabs(f);
    Svd2x2 r = flipped ? unsigned_svd(h, g, f) : unsigned_svd(f, g, h);
    if (flipped) r = (Svd2x2){r.major, r.minor, r.right_s, r.right_c, r.left_s, r.left_c};

    /* The largest element's term decides the sign of left^T A right; the determinant gives the other. */
    Real sign = fabs(g) > fmax(fabs(f), fabs(h)) ? sign_of(r.left_c) * sign_of(g * r.right_s)
                : flipped                        ? sign_of(r.left_s) * sign_of(h * r.right_s)
                                                 : sign_of(r.left_c) * sign_of(f * r.right_c);
    r.major *= sign;
    r.minor *= sign * sign_of(f) * sign_of(h);
    return r;
}
