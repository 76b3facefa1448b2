/* Eigenvalues and singular values of real 2 by 2 matrices. `major` has the larger magnitude. */
#pragma once

#include "core/scalar.h"

typedef struct {
    Real major, minor;
} ValuePair;

/*  [  c  s ] [ a  b ] [ c  -s ]   [ major    0   ]
 *  [ -s  c ] [ b  d ] [ s   c ] = [   0    minor ] */
typedef struct {
    Real major, minor, c, s;
} Eigen2x2;

ValuePair eigenvalues_2x2(Real a, Real b, Real d) REAL_TYPED(eigenvalues_2x2);
Eigen2x2 eigen_2x2(Real a, Real b, Real d) REAL_TYPED(eigen_2x2);

/*  [  left_c  left_s ] [ f  g ] [ right_c  -right_s ]   [ major    0   ]
 *  [ -left_s  left_c ] [ 0  h ] [ right_s   right_c ] = [   0    minor ]
 *
 * Here the values may be negative. Every number is correct to a few units in its last place. */
typedef struct {
    Real major, minor, left_c, left_s, right_c, right_s;
} Svd2x2;

Svd2x2 svd_2x2(Real f, Real g, Real h) REAL_TYPED(svd_2x2);

/* The singular values alone, which are not negative. */
ValuePair singular_values_2x2(Real f, Real g, Real h) REAL_TYPED(singular_values_2x2);
