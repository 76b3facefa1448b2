#pragma once

#include "lapack/schur/arguments.h"

/** Eigenvalues of a Hessenberg matrix (job E), or its Schur form too (S): H = Z T Z^H. Z is not
 *  wanted (compz N), is computed (I), or multiplies the matrix given (V).
 *  @names  shseqr dhseqr - - with w=NULL
 *  @names  - - chseqr zhseqr with wr=NULL wi=NULL
 *  @work   work lwork
 *  @inout  h  general(n, n, ldh)  H, triangular outside rows ilo to ihi; on return, T if it is wanted.
 *  @out    wr  vector(n) if (!IS_COMPLEX)  The real parts of the eigenvalues, in T's order.
 *  @out    wi  vector(n) if (!IS_COMPLEX)  Their imaginary parts; of a pair, the positive one first.
 *  @out    w  vector(n) if (IS_COMPLEX)  The eigenvalues, in T's order.
 *  @in     z  general(n, n, ldz) if (is(compz, 'V'))  A matrix that is the identity outside rows ilo to ihi.
 *  @out    z  general(n, n, ldz) if (is_one_of(compz, "IV"))  Z, or the product.
 *  @info   0, or i if the eigenvalues from ilo to i were not found; they are NaN if H is not finite. */
static inline Index hseqr(Call *call, char job, char compz, Index n, Index ilo, Index ihi,
                          Scalar *h, Index ldh, Real *wr, Real *wi, Scalar *w, Scalar *z, Index ldz)
{
    require_option(call, job, "ES");
    require_option(call, compz, "NIV");
    require(call, n, n >= 0);
    Range active = active_argument(call, n, ilo, ihi);
    Matrix H = matrix_argument(call, h, n, n, ldh);
    Matrix Z = optional_matrix(call, !is(compz, 'N'), z, n, n, ldz);
    require_work(call, lwork, max(n, 1));
    if (stops(call) || n == 0) return 0;

    if (is(compz, 'I')) set_identity(Z);
    Schur s = {H, Z.rows ? row_range(Z, ilo - 1, ihi) : Z, spectrum_argument(n, wr, wi, w),
               is(job, 'S')};
    for (Index k = 0; k < n; k++) set_component(s.w, k, at(H, k, k));
    Index failed = find_schur_form(&s, active);
    if (s.wants_form || failed) clear_below_subdiagonal(H, n);
    return failed;
}

/** The QR iteration on rows ilo to ihi of a Hessenberg matrix, with no check of the arguments.
 *  @fortran  slaqr0 dlaqr0 - - with w=NULL
 *  @fortran  slaqr4 dlaqr4 - - with w=NULL
 *  @fortran  - - claqr0 zlaqr0 with wr=NULL wi=NULL
 *  @fortran  - - claqr4 zlaqr4 with wr=NULL wi=NULL
 *  @work     work lwork
 *  @fortran  slahqr dlahqr - - with w=NULL
 *  @fortran  - - clahqr zlahqr with wr=NULL wi=NULL
 *  @inout  h  general(n, n, ldh)  H; on return, its Schur form if wantt.
 *  @out    wr  vector(ihi) if (!IS_COMPLEX)  From ilo, the real parts of the eigenvalues.
 *  @out    wi  vector(ihi) if (!IS_COMPLEX)  Their imaginary parts.
 *  @out    w  vector(ihi) if (IS_COMPLEX)  From ilo, the eigenvalues.
 *  @inout  z  general(n, n, ldz) if (wantz)  Rows iloz to ihiz are multiplied by the Schur vectors.
 *  @info   0, or i if the eigenvalues from ilo to i were not found. */
static inline Index laqr0(Call *call, bool wantt, bool wantz, Index n, Index ilo, Index ihi,
                          Scalar *h, Index ldh, Real *wr, Real *wi, Scalar *w, Index iloz,
                          Index ihiz, Scalar *z, Index ldz)
{
    if (stops(call) || n == 0) return 0;
    Schur s = iteration_argument(wantt, wantz, n, h, ldh, spectrum_argument(n, wr, wi, w), iloz,
                                 ihiz, z, ldz);
    return find_schur_form(&s, (Range){ilo - 1, ihi});
}

/** A multiple of the first column of (H - s1)(H - s2), for n = 2 or 3. Real shifts are sr1 + i si1
 *  and sr2 + i si2: both real, or conjugates.
 *  @fortran  slaqr1 dlaqr1 - -
 *  @fortran  - - claqr1 zlaqr1 with si1=0 si2=0
 *  @in     h  general(n, n, ldh)  H.
 *  @out    v  vector(n)  The column. */
static inline void laqr1(Index n, const Scalar *h, Index ldh, Scalar sr1, Real si1, Scalar sr2,
                         Real si2, Scalar *v)
{
    if (n != 2 && n != 3) return;
    Scalar x[3];
    start_bulge(column_major(h, n, n, ldh),
                (ShiftPair){sr1 + complex_of(0, si1), sr2 + complex_of(0, si2)}, x);
    for (Index i = 0; i < n; i++) v[i] = x[i];
}

/** Aggressive early deflation, in the last nw rows of the block from ktop to kbot.
 *  @fortran  slaqr2 dlaqr2 - - with sh=NULL
 *  @fortran  slaqr3 dlaqr3 - - with sh=NULL
 *  @fortran  - - claqr2 zlaqr2 with sr=NULL si=NULL
 *  @fortran  - - claqr3 zlaqr3 with sr=NULL si=NULL
 *  @work     v:Scalar ldv nh t:Scalar ldt nv wv:Scalar ldwv work lwork
 *  @inout  h  general(n, n, ldh)  A Hessenberg matrix; on return, a similar one.
 *  @inout  z  general(n, n, ldz) if (wantz)  Rows iloz to ihiz are multiplied by the transformation.
 *  @out    ns  The number of shifts, which come just before the deflated eigenvalues.
 *  @out    nd  The number of those, which end at kbot.
 *  @out    sr  vector(kbot) if (!IS_COMPLEX)  The real parts of both.
 *  @out    si  vector(kbot) if (!IS_COMPLEX)  Their imaginary parts.
 *  @out    sh  vector(kbot) if (IS_COMPLEX)  The shifts and the eigenvalues. */
static inline void laqr3(Call *call, bool wantt, bool wantz, Index n, Index ktop, Index kbot,
                         Index nw, Scalar *h, Index ldh, Index iloz, Index ihiz, Scalar *z,
                         Index ldz, Index *ns, Index *nd, Real *sr, Real *si, Scalar *sh)
{
    if (stops(call)) return;
    Schur s = iteration_argument(wantt, wantz, n, h, ldh, spectrum_argument(n, sr, si, sh), iloz,
                                 ihiz, z, ldz);
    Deflation found = deflate_early(&s, (Range){ktop - 1, kbot}, nw);
    *ns = found.shifts, *nd = found.deflated;
}

/** One multishift QR sweep over the block from ktop to kbot. kacc22 has no effect.
 *  @fortran  slaqr5 dlaqr5 - - with s=NULL
 *  @fortran  - - claqr5 zlaqr5 with sr=NULL si=NULL
 *  @work     v:Scalar ldv u:Scalar ldu nv wv:Scalar ldwv nh wh:Scalar ldwh
 *  @in     sr  vector(nshfts) if (!IS_COMPLEX)  The real parts of the shifts, with conjugates adjacent.
 *  @in     si  vector(nshfts) if (!IS_COMPLEX)  Their imaginary parts.
 *  @in     s  vector(nshfts) if (IS_COMPLEX)  The shifts.
 *  @inout  h  general(n, n, ldh)  A Hessenberg matrix; on return, a similar one.
 *  @inout  z  general(n, n, ldz) if (wantz)  Rows iloz to ihiz are multiplied by the transformation. */
static inline void laqr5(Call *call, bool wantt, bool wantz, Index kacc22, Index n, Index ktop,
                         Index kbot, Index nshfts, Real *sr, Real *si, Scalar *s, Scalar *h,
                         Index ldh, Index iloz, Index ihiz, Scalar *z, Index ldz)
{
    (void)kacc22;
    if (stops(call) || nshfts < 2 || ktop >= kbot) return;
    Schur schur = iteration_argument(wantt, wantz, n, h, ldh, spectrum_argument(nshfts, sr, si, s),
                                     iloz, ihiz, z, ldz);
    OPEN_SCRATCH(scratch);
    ShiftPair *shifts = take(&scratch, ShiftPair, nshfts);
    clear_below_subdiagonal(diagonal_block(schur.H, ktop - 1, kbot), 2);
    multishift_sweep(&schur, (Range){ktop - 1, kbot}, shifts, pair_shifts(schur.w, shifts));
}
