/* Reduction of a Hermitian matrix to a real tridiagonal one: A = Q T Q^H, with T's diagonal in d and
 * its subdiagonal in e. Q = H0 H1 ... H(n-2), and Hk's vector is kept in column k below the
 * subdiagonal. The upper triangle's reduction is the same on reversed(A), with d, e and tau reversed. */
#pragma once

#include "core/matrix.h"

/* Of the matrix whose lower triangle A holds: an array in either layout, or its reversed view. */
void tridiagonalize(Matrix A, Real *d, Real *e, Scalar *tau) TYPED(tridiagonalize);

/* The same for either triangle, with the results in LAPACK's order. */
void tridiagonalize_triangle(char uplo, Matrix A, Real *d, Real *e, Scalar *tau)
    TYPED(tridiagonalize_triangle);

/* C := H^H C H, in the lower triangle, for H = I - tau v v^H. */
void reflect_both_sides(Scalar tau, Operand v, Matrix C) TYPED(reflect_both_sides);

/* Reduces A's first W.cols columns, and leaves the rest to be updated by -V W^H - W V^H. V is the
 * reflectors, whose leading ones take the place of e in A. tau and e are vector views. */
void reduce_panel(Matrix A, RealMatrix e, Matrix tau, Matrix W) TYPED(reduce_panel);

/* Reduces A's first `steps` < n - 1 columns, and updates the rest. One of A's strides is 1 or -1, and
 * the other has the same sign. */
void reduce_fused(Matrix A, Index steps, Real *d, Real *e, Scalar *tau) TYPED(reduce_fused);

/* Writes Q, given the reflectors below V's subdiagonal. Destroys V, which may be Q itself. */
void form_reduction_q(Matrix V, const Scalar *tau, Matrix Q) TYPED(form_reduction_q);

/* After tridiagonalize_triangle(): A := Q, and C := Q C or C Q, with Q^H unless trans is N. */
void form_triangle_q(char uplo, Matrix A, const Scalar *tau) TYPED(form_triangle_q);
void multiply_triangle_q(char side, char uplo, char trans, Operand A, const Scalar *tau, Matrix C)
    TYPED(multiply_triangle_q);

/* The order up to which a matrix is reduced on a padded copy, of about the size of a level 2 cache. */
Index small_reduction_limit(void) TYPED(small_reduction_limit);

#define REVERSE(array, n)                                                                          \
    for (Index low_ = 0, high_ = (n)-1; low_ < high_; low_++, high_--)                             \
    SWAP((array)[low_], (array)[high_])
