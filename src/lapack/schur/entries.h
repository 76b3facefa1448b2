#pragma once

#include "lapack/schur/arguments.h"
#include "lapack/schur/drivers.h"

/** Eigenvalues of a general matrix, and its left and right eigenvectors if jobvl and jobvr are V.
 *  Each vector has length 1 and a real largest element. A real matrix's conjugate pair has the real
 *  and imaginary parts of its first vector in two columns.
 *  @names  sgeev dgeev - - with w=NULL
 *  @names  - - cgeev zgeev with wr=NULL wi=NULL
 *  @work   work lwork complex.rwork
 *  @inout  a  general(n, n, lda)  The matrix, which is destroyed.
 *  @out    wr  vector(n) if (!IS_COMPLEX)  The real parts of the eigenvalues.
 *  @out    wi  vector(n) if (!IS_COMPLEX)  Their imaginary parts; of a pair, the positive one first.
 *  @out    w  vector(n) if (IS_COMPLEX)  The eigenvalues.
 *  @out    vl  general(n, n, ldvl) if (is(jobvl, 'V'))  The left eigenvectors.
 *  @out    vr  general(n, n, ldvr) if (is(jobvr, 'V'))  The right eigenvectors.
 *  @info   0, or i if only the eigenvalues after the i-th were found: n, with NaN results, if A is not finite. */
static inline Index geev(Call *call, char jobvl, char jobvr, Index n, Scalar *a, Index lda,
                         Real *wr, Real *wi, Scalar *w, Scalar *vl, Index ldvl, Scalar *vr,
                         Index ldvr)
{
    require_option(call, jobvl, "NV");
    require_option(call, jobvr, "NV");
    require(call, n, n >= 0);
    Matrix A = matrix_argument(call, a, n, n, lda);
    Matrix VL = optional_matrix(call, is(jobvl, 'V'), vl, n, n, ldvl);
    Matrix VR = optional_matrix(call, is(jobvr, 'V'), vr, n, n, ldvr);
    require_work(call, lwork, max((IS_COMPLEX ? 2 : VL.rows || VR.rows ? 4 : 3) * n, 1));
    if (stops(call) || n == 0) return 0;

    EigenProblem problem = {A,           VL, VR, spectrum_argument(n, wr, wi, w), .balancing = 'B',
                            .sense = 'N'};
    return solve_eigenproblem(&problem);
}

/** geev with a choice of balancing, as in gebal, and with reciprocal condition numbers: of the
 *  eigenvalues (sense E), the right eigenvectors (V), both (B) or neither (N). E and B need both sets
 *  of vectors.
 *  @names  sgeevx dgeevx - - with w=NULL
 *  @names  - - cgeevx zgeevx with wr=NULL wi=NULL
 *  @work   work lwork real.iwork complex.rwork
 *  @inout  a  general(n, n, lda)  The matrix; on return, its balanced Schur form if vectors are wanted.
 *  @out    wr  vector(n) if (!IS_COMPLEX)  The real parts of the eigenvalues.
 *  @out    wi  vector(n) if (!IS_COMPLEX)  Their imaginary parts.
 *  @out    w  vector(n) if (IS_COMPLEX)  The eigenvalues.
 *  @out    vl  general(n, n, ldvl) if (is(jobvl, 'V'))  The left eigenvectors.
 *  @out    vr  general(n, n, ldvr) if (is(jobvr, 'V'))  The right eigenvectors.
 *  @out    ilo  As from gebal.
 *  @out    ihi  As from gebal.
 *  @out    scale  vector(n)  As from gebal.
 *  @out    abnrm  The 1-norm of the balanced matrix.
 *  @out    rconde  vector(n) if (is_one_of(sense, "EB"))  The conditions of the eigenvalues.
 *  @out    rcondv  vector(n) if (is_one_of(sense, "VB"))  Those of the eigenvectors.
 *  @info   As for geev. */
static inline Index geevx(Call *call, char balanc, char jobvl, char jobvr, char sense, Index n,
                          Scalar *a, Index lda, Real *wr, Real *wi, Scalar *w, Scalar *vl,
                          Index ldvl, Scalar *vr, Index ldvr, Index *ilo, Index *ihi, Real *scale,
                          Real *abnrm, Real *rconde, Real *rcondv)
{
    require_option(call, balanc, "NPSB");
    require_option(call, jobvl, "NV");
    require_option(call, jobvr, "NV");
    require_option(call, sense, "NEVB");
    require(call, sense, is_one_of(sense, "NV") || (is(jobvl, 'V') && is(jobvr, 'V')));
    require(call, n, n >= 0);
    Matrix A = matrix_argument(call, a, n, n, lda);
    Matrix VL = optional_matrix(call, is(jobvl, 'V'), vl, n, n, ldvl);
    Matrix VR = optional_matrix(call, is(jobvr, 'V'), vr, n, n, ldvr);
    Index columns = is_one_of(sense, "VB") ? n + (IS_COMPLEX ? 2 : 6)
                                           : 2 + (!IS_COMPLEX && (VL.rows || VR.rows));
    require_work(call, lwork, max(columns * n, 1));
    if (stops(call)) return 0;

    EigenProblem problem = {A,      VL,    VR,     spectrum_argument(n, wr, wi, w),
                            balanc, sense, rconde, rcondv,
                            scale,  abnrm, {0, 0}};
    Index failed = solve_eigenproblem(&problem);
    *ilo = problem.active.from + 1, *ihi = problem.active.to;
    return failed;
}

/** The Schur form of a general matrix, A = Z T Z^H, with Z if jobvs is V. If sort is S, the
 *  eigenvalues that `select` accepts come first. geesx also finds the reciprocal condition number of
 *  their mean (sense E), of their invariant subspace (V), of both (B) or of neither (N).
 *  @names  sgees dgees - - with w=NULL sense='N' rconde=NULL rcondv=NULL
 *  @names  - - cgees zgees with wr=NULL wi=NULL sense='N' rconde=NULL rcondv=NULL
 *  @work   work lwork complex.rwork bwork
 *  @names  sgeesx dgeesx - - with w=NULL
 *  @names  - - cgeesx zgeesx with wr=NULL wi=NULL
 *  @work   work lwork real.iwork real.liwork complex.rwork bwork
 *  @inout  a  general(n, n, lda)  The matrix; on return, T.
 *  @out    sdim  How many eigenvalues are selected; either of a real matrix's pair selects both.
 *  @out    wr  vector(n) if (!IS_COMPLEX)  The real parts of the eigenvalues, in T's order.
 *  @out    wi  vector(n) if (!IS_COMPLEX)  Their imaginary parts.
 *  @out    w  vector(n) if (IS_COMPLEX)  The eigenvalues, in T's order.
 *  @out    vs  general(n, n, ldvs) if (is(jobvs, 'V'))  Z.
 *  @out    rconde  The condition of the mean.
 *  @out    rcondv  That of the subspace.
 *  @info   As for geev; or n + 1 if two blocks were too close to exchange, or n + 2 if rounding in
 *          the exchanges has changed which eigenvalues are selected. */
static inline Index gees(Call *call, char jobvs, char sort, Selector select, char sense, Index n,
                         Scalar *a, Index lda, Index *sdim, Real *wr, Real *wi, Scalar *w,
                         Scalar *vs, Index ldvs, Real *rconde, Real *rcondv)
{
    require_option(call, jobvs, "NV");
    require_option(call, sort, "NS");
    require(call, sense, is(sense, 'N') || (is(sort, 'S') && is_one_of(sense, "EVB")));
    require(call, n, n >= 0);
    Matrix A = matrix_argument(call, a, n, n, lda);
    Matrix Z = optional_matrix(call, is(jobvs, 'V'), vs, n, n, ldvs);
    require_work(call, lwork, max((IS_COMPLEX ? 2 : 3) * n, 1));
    require_work(call, liwork, 1);
    if (stops(call)) return 0;

    return decompose_schur(&(SchurProblem){A, Z, spectrum_argument(n, wr, wi, w),
                                           is(sort, 'S') ? &select : NULL, sense, rconde, rcondv,
                                           sdim});
}
