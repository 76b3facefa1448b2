#pragma once

#include "lapack/generalized/drivers.h"
#include "lapack/generalized/iteration_arguments.h"

static inline Pencil eigenproblem_argument(Call *call, char jobvl, char jobvr, Index n, Scalar *a,
                                           Index lda, Scalar *b, Index ldb, Scalar *vl, Index ldvl,
                                           Scalar *vr, Index ldvr)
{
    Pencil p;
    require(call, n, n >= 0);
    p.A = matrix_argument(call, a, n, n, lda);
    p.B = matrix_argument(call, b, n, n, ldb);
    p.Q = optional_matrix(call, is(jobvl, 'V'), vl, n, n, ldvl);
    p.Z = optional_matrix(call, is(jobvr, 'V'), vr, n, n, ldvr);
    return p;
}

/** Eigenvalues alpha / beta of a general pencil A - lambda B, and its left and right eigenvectors if
 *  jobvl and jobvr are V. In each vector the largest |real part| + |imaginary part| is 1. A real
 *  pencil's conjugate pair has the real and imaginary parts of its first vector in two columns.
 *  @names    sggev dggev - - with alpha=NULL
 *  @names    sggev3 dggev3 - - with alpha=NULL
 *  @fortran  sgegv dgegv - - with alpha=NULL
 *  @names    - - cggev zggev with alphar=NULL alphai=NULL
 *  @names    - - cggev3 zggev3 with alphar=NULL alphai=NULL
 *  @fortran  - - cgegv zgegv with alphar=NULL alphai=NULL
 *  @work     work lwork complex.rwork
 *  @inout  a  general(n, n, lda)  A, which is destroyed.
 *  @inout  b  general(n, n, ldb)  B, which is destroyed.
 *  @out    alphar  vector(n) if (!IS_COMPLEX)  The real parts of the numerators.
 *  @out    alphai  vector(n) if (!IS_COMPLEX)  Their imaginary parts; of a pair, the positive one first.
 *  @out    alpha  vector(n) if (IS_COMPLEX)  The numerators.
 *  @out    beta  vector(n)  The denominators: real, not negative, and 0 for an infinite eigenvalue.
 *  @out    vl  general(n, n, ldvl) if (is(jobvl, 'V'))  The left eigenvectors.
 *  @out    vr  general(n, n, ldvr) if (is(jobvr, 'V'))  The right eigenvectors.
 *  @info   0; i if only the eigenvalues after the i-th were found: n, with NaN results, if A or B is
 *          not finite; or n + 2 if the eigenvectors were not found. */
static inline Index ggev(Call *call, char jobvl, char jobvr, Index n, Scalar *a, Index lda,
                         Scalar *b, Index ldb, Real *alphar, Real *alphai, Scalar *alpha,
                         Scalar *beta, Scalar *vl, Index ldvl, Scalar *vr, Index ldvr)
{
    require_option(call, jobvl, "NV");
    require_option(call, jobvr, "NV");
    Pencil p = eigenproblem_argument(call, jobvl, jobvr, n, a, lda, b, ldb, vl, ldvl, vr, ldvr);
    require_work(call, lwork, max((IS_COMPLEX ? 2 : 8) * n, 1));
    if (stops(call) || n == 0) return 0;

    return solve_pencil_eigenproblem(&(PencilEigenProblem){
        p, ratios_argument(n, alphar, alphai, alpha, beta), .balancing = 'P', .sense = 'N'});
}

static inline Index least_ggevx_work(char balanc, bool has_vectors, char sense, Index n)
{
    if (n == 0) return 1;
    if (IS_COMPLEX) return n * (is(sense, 'N') ? 2 : is(sense, 'E') ? 4 : 2 * n + 2);
    if (is_one_of(sense, "VB")) return 2 * n * (n + 4) + 16;
    return n * (is(sense, 'E') ? 10 : has_vectors || is_one_of(balanc, "SB") ? 6 : 2);
}

/** ggev with a choice of balancing, as in ggbal, and with reciprocal condition numbers: of the
 *  eigenvalues (sense E), the eigenvectors (V), both (B) or neither (N).
 *  @names  sggevx dggevx - - with alpha=NULL
 *  @names  - - cggevx zggevx with alphar=NULL alphai=NULL
 *  @work   work lwork complex.rwork iwork bwork
 *  @inout  a  general(n, n, lda)  A; on return, its part of the balanced Schur form if vectors are wanted.
 *  @inout  b  general(n, n, ldb)  B; on return, the other part.
 *  @out    alphar  vector(n) if (!IS_COMPLEX)  The real parts of the numerators.
 *  @out    alphai  vector(n) if (!IS_COMPLEX)  Their imaginary parts.
 *  @out    alpha  vector(n) if (IS_COMPLEX)  The numerators.
 *  @out    beta  vector(n)  The denominators.
 *  @out    vl  general(n, n, ldvl) if (is(jobvl, 'V'))  The left eigenvectors.
 *  @out    vr  general(n, n, ldvr) if (is(jobvr, 'V'))  The right eigenvectors.
 *  @out    ilo  As from ggbal.
 *  @out    ihi  As from ggbal.
 *  @out    lscale  vector(n)  As from ggbal.
 *  @out    rscale  vector(n)  As from ggbal.
 *  @out    abnrm  The 1-norm of the balanced A.
 *  @out    bbnrm  That of B.
 *  @out    rconde  vector(n) if (is_one_of(sense, "EB"))  The conditions of the eigenvalues.
 *  @out    rcondv  vector(n) if (is_one_of(sense, "VB"))  Those of the eigenvectors.
 *  @info   As for ggev. */
static inline Index ggevx(Call *call, char balanc, char jobvl, char jobvr, char sense, Index n,
                          Scalar *a, Index lda, Scalar *b, Index ldb, Real *alphar, Real *alphai,
                          Scalar *alpha, Scalar *beta, Scalar *vl, Index ldvl, Scalar *vr,
                          Index ldvr, Index *ilo, Index *ihi, Real *lscale, Real *rscale,
                          Real *abnrm, Real *bbnrm, Real *rconde, Real *rcondv)
{
    require_option(call, balanc, "NPSB");
    require_option(call, jobvl, "NV");
    require_option(call, jobvr, "NV");
    require_option(call, sense, "NEVB");
    Pencil p = eigenproblem_argument(call, jobvl, jobvr, n, a, lda, b, ldb, vl, ldvl, vr, ldvr);
    require_work(call, lwork, least_ggevx_work(balanc, p.Q.rows || p.Z.rows, sense, n));
    if (stops(call)) return 0;

    PencilEigenProblem problem = {p,      ratios_argument(n, alphar, alphai, alpha, beta),
                                  balanc, sense,
                                  rconde, rcondv,
                                  lscale, rscale,
                                  abnrm,  bbnrm,
                                  {0, 0}};
    Index info = solve_pencil_eigenproblem(&problem);
    *ilo = problem.active.from + 1, *ihi = problem.active.to;
    return info;
}

/* They differ only in the work that they demand. */
typedef enum { GEGS, GGES, GGES3 } SchurDriver;

static inline Index least_gges_work(SchurDriver form, Index n)
{
    if (IS_COMPLEX) return max(2 * n, 1);
    if (form == GGES3) return 6 * n + 16;
    return n == 0 ? 1 : form == GEGS ? 4 * n : max(8 * n, 6 * n + 16);
}

/** The Schur form of a general pencil, A = Q S Z^H and B = Q T Z^H, with Q if jobvsl is V and Z if
 *  jobvsr is. If sort is S, the eigenvalues that `selctg` accepts come first. ggesx also finds
 *  reciprocal condition numbers: of their mean (sense E), of their deflating subspaces (V), of both
 *  (B) or of neither (N).
 *  @fortran  sgegs dgegs - - with alpha=NULL sort='N' selctg=(PencilSelector){NULL} sense='N' sdim=NULL rconde=NULL rcondv=NULL form=GEGS
 *  @fortran  - - cgegs zgegs with alphar=NULL alphai=NULL sort='N' selctg=(PencilSelector){NULL} sense='N' sdim=NULL rconde=NULL rcondv=NULL form=GEGS
 *  @work   work lwork complex.rwork
 *  @names  sgges dgges - - with alpha=NULL sense='N' rconde=NULL rcondv=NULL form=GGES
 *  @names  sgges3 dgges3 - - with alpha=NULL sense='N' rconde=NULL rcondv=NULL form=GGES3
 *  @names  - - cgges zgges with alphar=NULL alphai=NULL sense='N' rconde=NULL rcondv=NULL form=GGES
 *  @names  - - cgges3 zgges3 with alphar=NULL alphai=NULL sense='N' rconde=NULL rcondv=NULL form=GGES3
 *  @work   work lwork complex.rwork bwork
 *  @names  sggesx dggesx - - with alpha=NULL form=GGES
 *  @names  - - cggesx zggesx with alphar=NULL alphai=NULL form=GGES
 *  @work   work lwork complex.rwork iwork liwork bwork
 *  @inout  a  general(n, n, lda)  A; on return, S.
 *  @inout  b  general(n, n, ldb)  B; on return, T.
 *  @out    sdim  How many eigenvalues are selected; either of a real pencil's pair selects both.
 *  @out    alphar  vector(n) if (!IS_COMPLEX)  The real parts of the numerators, in S's order.
 *  @out    alphai  vector(n) if (!IS_COMPLEX)  Their imaginary parts.
 *  @out    alpha  vector(n) if (IS_COMPLEX)  The numerators, in S's order.
 *  @out    beta  vector(n)  The denominators.
 *  @out    vsl  general(n, n, ldvsl) if (is(jobvsl, 'V'))  Q.
 *  @out    vsr  general(n, n, ldvsr) if (is(jobvsr, 'V'))  Z.
 *  @out    rconde  vector(2) if (is_one_of(sense, "EB"))  The reciprocal norms of the left and right projections.
 *  @out    rcondv  vector(2) if (is_one_of(sense, "VB"))  Estimates of Difu and Difl.
 *  @info   0; i as for ggev; n + 2 if rounding in the exchanges has changed which eigenvalues are
 *          selected; or n + 3 if two blocks were too close to exchange. */
static inline Index gges(Call *call, SchurDriver form, char jobvsl, char jobvsr, char sort,
                         PencilSelector selctg, char sense, Index n, Scalar *a, Index lda,
                         Scalar *b, Index ldb, Index *sdim, Real *alphar, Real *alphai,
                         Scalar *alpha, Scalar *beta, Scalar *vsl, Index ldvsl, Scalar *vsr,
                         Index ldvsr, Real *rconde, Real *rcondv)
{
    require_option(call, jobvsl, "NV");
    require_option(call, jobvsr, "NV");
    require_option(call, sort, "NS");
    require(call, sense, is(sense, 'N') || (is(sort, 'S') && is_one_of(sense, "EVB")));
    require(call, n, n >= 0);
    Pencil p;
    p.A = matrix_argument(call, a, n, n, lda);
    p.B = matrix_argument(call, b, n, n, ldb);
    p.Q = optional_matrix(call, is(jobvsl, 'V'), vsl, n, n, ldvsl);
    p.Z = optional_matrix(call, is(jobvsr, 'V'), vsr, n, n, ldvsr);
    require_work(call, lwork, least_gges_work(form, n));
    require_work(call, liwork, is(sense, 'N') || n == 0 ? 1 : n + (IS_COMPLEX ? 2 : 6));
    if (stops(call)) return 0;

    Index unwanted;
    return decompose_pencil(&(PencilSchurProblem){
        p, ratios_argument(n, alphar, alphai, alpha, beta), is(sort, 'S') ? &selctg : NULL, sense,
        rconde, rcondv, sdim ? sdim : &unwanted});
}
