#pragma once

#include "blas/level1/rotations.h"
#include "lapack/auxiliary/small_eigen.h"

/** The eigenvalues of the symmetric matrix [a b; b c].
 *  @fortran  slae2 dlae2 - -
 *  @out    rt1  The one of larger magnitude.
 *  @out    rt2  The other. */
static inline void lae2(Real a, Real b, Real c, Real *rt1, Real *rt2)
{
    ValuePair values = eigenvalues_2x2(a, b, c);
    *rt1 = values.major, *rt2 = values.minor;
}

/** The eigenvalues and eigenvectors of the Hermitian matrix [a b; conj(b) c].
 *  @fortran  ?laev2
 *  @out    rt1  The eigenvalue of larger magnitude.
 *  @out    rt2  The other.
 *  @out    cs1  The first element of the unit eigenvector for rt1.
 *  @out    sn1  Its second. */
static inline void laev2(Scalar a, Scalar b, Scalar c, Real *rt1, Real *rt2, Real *cs1, Scalar *sn1)
{
    Eigen2x2 eigen = eigen_2x2(re(a), IS_COMPLEX ? modulus(b) : re(b), re(c));
    *rt1 = eigen.major, *rt2 = eigen.minor, *cs1 = eigen.c;
    *sn1 = IS_COMPLEX ? conjugate(phase_of(b)) * eigen.s : eigen.s;
}

/* sqrt(x^2 + y^2), with no conjugates, for x and y that are not both 0. */
static inline Scalar root_of_squares(Scalar x, Scalar y)
{
    Real unit = larger(modulus(x), modulus(y));
    return unit * sqrt(mul(x / unit, x / unit) + mul(y / unit, y / unit));
}

/** The eigenvalues and eigenvectors of the complex symmetric matrix [a b; b c].
 *  @fortran  - - claesy zlaesy
 *  @out    rt1     The eigenvalue of larger modulus.
 *  @out    rt2     The other.
 *  @out    evscal  The factor that gave the eigenvector cs1^2 + sn1^2 = 1; or 0 if the matrix is
 *                  too nearly defective for that, and then cs1 = 1.
 *  @out    cs1     The first element of the eigenvector for rt1.
 *  @out    sn1     Its second. */
static inline void laesy(Scalar a, Scalar b, Scalar c, Scalar *rt1, Scalar *rt2, Scalar *evscal,
                         Scalar *cs1, Scalar *sn1)
{
    if (b == 0) {
        bool swapped = modulus(a) < modulus(c);
        *rt1 = swapped ? c : a, *rt2 = swapped ? a : c;
        *evscal = 1, *cs1 = !swapped, *sn1 = swapped;
        return;
    }
    Scalar mean = (a + c) / 2, spread = root_of_squares((a - c) / 2, b);
    if (modulus(mean + spread) < modulus(mean - spread)) spread = -spread;
    *rt1 = mean + spread, *rt2 = mean - spread;

    Scalar slope = divide(*rt1 - a, b), length = root_of_squares(1, slope);
    bool can_normalize = modulus(length) >= (Real)0.1;
    *cs1 = can_normalize ? divide(1, length) : 1;
    *sn1 = mul(slope, *cs1);
    *evscal = can_normalize ? *cs1 : 0;
}

/** The singular values of [f g; 0 h].
 *  @fortran  slas2 dlas2 - -
 *  @out    ssmin  The smaller.
 *  @out    ssmax  The larger. */
static inline void las2(Real f, Real g, Real h, Real *ssmin, Real *ssmax)
{
    ValuePair values = singular_values_2x2(f, g, h);
    *ssmin = values.minor, *ssmax = values.major;
}

/** The singular value decomposition of a triangle, with signed values:
 *  [csl snl; -snl csl] [f g; 0 h] [csr -snr; snr csr] = [ssmax 0; 0 ssmin].
 *  @fortran  slasv2 dlasv2 - -
 *  @out    ssmin  The value of smaller magnitude.
 *  @out    ssmax  The other.
 *  @out    snr    The sine on the right.
 *  @out    csr    The cosine on the right.
 *  @out    snl    The sine on the left.
 *  @out    csl    The cosine on the left. */
static inline void lasv2(Real f, Real g, Real h, Real *ssmin, Real *ssmax, Real *snr, Real *csr,
                         Real *snl, Real *csl)
{
    Svd2x2 svd = svd_2x2(f, g, h);
    *ssmin = svd.minor, *ssmax = svd.major;
    *snr = svd.right_s, *csr = svd.right_c, *snl = svd.left_s, *csl = svd.left_c;
}
