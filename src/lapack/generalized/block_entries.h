#pragma once

#include "lapack/generalized/blocks.h"
#include "lapack/schur/arguments.h"

/** The eigenvalues of a real 2 by 2 pencil, as quotients whose terms cannot overflow in
 *  scale A - w B. safmin has no effect.
 *  @fortran  slag2 dlag2 - -
 *  @in   a  general(2, 2, lda)  A.
 *  @in   b  triangle('U', 2, ldb)  B. A negligible diagonal element is taken as a little larger.
 *  @out  scale1  The first denominator.
 *  @out  scale2  The second, which is the same for a complex pair.
 *  @out  wr1  The real part of the first numerator: the one nearer to the last element of A B^-1.
 *  @out  wr2  That of the second.
 *  @out  wi  The imaginary part of the first, which is not negative. */
static inline void lag2(const Scalar *a, Index lda, const Scalar *b, Index ldb, Real safmin,
                        Real *scale1, Real *scale2, Real *wr1, Real *wr2, Real *wi)
{
    (void)safmin;
    BlockEigenvalues e = block_eigenvalues(column_major(a, 2, 2, lda), column_major(b, 2, 2, ldb));
    *scale1 = e.scale[0], *scale2 = e.scale[1], *wr1 = e.real[0], *wr2 = e.real[1],
    *wi = e.imaginary;
}

/** The Schur form [csl snl; -snl csl] (A, B) [csr -snr; snr csr] of a real 2 by 2 pencil.
 *  @fortran  slagv2 dlagv2 - -
 *  @inout  a  general(2, 2, lda)  A; on return, triangular if the eigenvalues are real.
 *  @in     b  triangle('U', 2, ldb)  B.
 *  @out    b  general(2, 2, ldb)  Triangular; for a complex pair diagonal, with b11 >= |b22| > 0.
 *  @out    alphar  vector(2)  The real parts of the eigenvalues' numerators.
 *  @out    alphai  vector(2)  Their imaginary parts.
 *  @out    beta  vector(2)  The denominators.
 *  @out    csl  The cosine on the left.
 *  @out    snl  The sine.
 *  @out    csr  The cosine on the right.
 *  @out    snr  The sine. */
static inline void lagv2(Scalar *a, Index lda, Scalar *b, Index ldb, Real *alphar, Real *alphai,
                         Scalar *beta, Real *csl, Real *snl, Real *csr, Real *snr)
{
    Scalar left[2] = {1, 0}, right[2] = {1, 0}; /* the first rows of Q and Z */
    Pencil p = {column_major(a, 2, 2, lda), column_major(b, 2, 2, ldb), column_major(left, 1, 2, 1),
                column_major(right, 1, 2, 1)};
    at(p.B, 1, 0) = 0;
    rotate_to_standard(&p);
    if (order_at(p.A, 0) == 2 && re(at(p.B, 0, 0)) < 0) rotate_block_columns(&p, 0, -1, 0);
    read_pencil_spectrum(
        p.A, p.B, 0, 2,
        (PencilSpectrum){spectrum_argument(2, alphar, alphai, NULL), vector(beta, 2)});
    *csl = re(left[0]), *snl = -re(left[1]), *csr = re(right[0]), *snr = -re(right[1]);
}
