#pragma once

#include "blas/blas.h"
#include "core/arguments.h"
#include "lapack/auxiliary/conversion.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/sorting.h"
#include "lapack/symmetric_eigen/rank_one.h"
#include "lapack/symmetric_eigen/secular.h"
#include "lapack/symmetric_eigen/tridiagonal_eigen.h"
#include "lapack/symmetric_eigen/tridiagonal_qr.h"

static inline void write_ascending_order(Index n, const Real *d, Integers indxq)
{
    OPEN_SCRATCH(scratch);
    Index *order = take(&scratch, Index, n);
    sorting_order(ASCENDING, d, n, order);
    for (Index i = 0; i < n; i++) set_integer(indxq, i, order[i] + 1);
}

/* The coupling rho between two halves, whose rows at the cut are z, is 2 |rho| times a unit vector's square. */
static inline void normalize_coupling(Index n, Index half, Real *rho, Real *z)
{
    for (Index j = 0; j < n; j++) z[j] *= (j >= half && *rho < 0 ? -1 : 1) / sqrt((Real)2);
    *rho = 2 * fabs(*rho);
}

/* Rotates Q, and writes what remains to poles and weights and the deflated values to the end of d. */
static inline Deflation deflate_halves(Scratch *scratch, Index half, Real *d, Real *rho, Real *z,
                                       Matrix Q, Real *poles, Real *weights)
{
    Index n = Q.cols;
    normalize_coupling(n, half, rho, z);
    Deflation r = deflate_eigensystem(scratch, n, half, d, *rho, z);
    for (Turn *t = r.turns; t < r.turns + r.turn_count; t++)
        rotate(column(Q, t->from), column(Q, t->to), t->c, t->s);
    for (Index i = 0; i < n / 2 && r.count == 0; i++) SWAP(r.columns[i], r.columns[n - 1 - i]);
    for (Index i = 0; i < n; i++) poles[i] = d[r.columns[i]];
    for (Index i = 0; i < r.count; i++) weights[i] = z[r.columns[i]];
    for (Index i = r.count; i < n; i++) d[i] = poles[i];
    return r;
}

/** Solves a symmetric tridiagonal eigenproblem by divide and conquer: for the values if icompq is 0,
 *  with Q times the vectors if it is 1, and with the vectors themselves if it is 2.
 *  @fortran  slaed0 dlaed0 - -
 *  @work   work iwork
 *  @inout  d  vector(n)  The diagonal; on return, the eigenvalues in ascending order.
 *  @inout  e  vector(n - 1)  The off-diagonal, which is destroyed.
 *  @inout  q  general(icompq == 1 ? qsiz : n, icompq > 0 ? n : 0, ldq)  Q; on return, the vectors.
 *  @out    qstore  general(n, 0, ldqs)  Not used.
 *  @info   0, or a positive value if the matrix is not finite. */
static inline Index laed0(Call *call, Index icompq, Index qsiz, Index n, Real *d, Real *e,
                          Scalar *q, Index ldq, UNUSED Scalar *qstore, Index ldqs)
{
    require(call, icompq, icompq >= 0 && icompq <= 2);
    require(call, qsiz, icompq != 1 || qsiz >= max(n, 0));
    require(call, n, n >= 0);
    require(call, ldq, ldq >= max(n, 1));
    require(call, ldqs, ldqs >= max(n, 1));
    if (stops(call)) return 0;

    if (icompq == 0) return tridiagonal_eigenvalues(n, d, e);
    return tridiagonal_divide(n, d, e, icompq == 1,
                              column_major(q, icompq == 1 ? qsiz : n, n, ldq));
}

/** As the real laed0 with icompq = 1, for a complex Q.
 *  @fortran  - - claed0 zlaed0
 *  @work   rwork iwork
 *  @inout  d  vector(n)  The diagonal; on return, the eigenvalues in ascending order.
 *  @inout  e  vector(n - 1)  The off-diagonal, which is destroyed.
 *  @inout  q  general(qsiz, n, ldq)  Q; on return, Q times the eigenvectors.
 *  @out    qstore  general(n, 0, ldqs)  Not used.
 *  @info   0, or a positive value if the matrix is not finite. */
static inline Index complex_laed0(Call *call, Index qsiz, Index n, Real *d, Real *e, Scalar *q,
                                  Index ldq, Scalar *qstore, Index ldqs)
{
    return laed0(call, 1, qsiz, n, d, e, q, ldq, qstore, ldqs);
}

/** Joins the eigensystems of the two halves of a tridiagonal matrix, which was cut after row cutpnt
 *  by taking |rho| from the diagonal on both sides of its off-diagonal element rho.
 *  @fortran  slaed1 dlaed1 - -
 *  @work   work iwork
 *  @inout  d  vector(n)  The eigenvalues of the halves; on return, of the whole.
 *  @inout  q  general(n, n, ldq)  Their eigenvectors, at first as a block diagonal matrix.
 *  @inout  indxq  vector(n)  On return, the order in which d ascends.
 *  @info   0, or 1 if the input is not finite. */
static inline Index laed1(Call *call, Index n, Real *d, Real *q, Index ldq, Integers indxq,
                          Real rho, Index cutpnt)
{
    require(call, n, n >= 0);
    RealMatrix Q = matrix_argument(call, q, n, n, ldq);
    require(call, cutpnt, cutpnt >= min(1, n / 2) && cutpnt <= n / 2);
    if (stops(call) || n == 0) return 0;

    OPEN_SCRATCH(scratch);
    Real *z = take(&scratch, Real, n);
    for (Index j = 0; j < n; j++) z[j] = at(Q, j < cutpnt ? cutpnt - 1 : cutpnt, j);
    normalize_coupling(n, cutpnt, &rho, z);
    if (!isfinite(larger(rho, larger(largest_magnitude(d, n), largest_magnitude(z, n))))) return 1;
    merge_eigensystems(cutpnt, d, rho, z, Q);
    write_ascending_order(n, d, indxq);
    return 0;
}

/** The deflation of laed1. The n - k deflated pairs go to the end of d and q: descending, or if k is
 *  0 ascending. A column's type is 1, 2 or 3 as it fills the top half, both or the bottom; 4 if deflated.
 *  @fortran  slaed2 dlaed2 - -
 *  @out    k  The order of the secular equation.
 *  @inout  d  vector(n)  The eigenvalues of the halves, of which the first has order n1.
 *  @inout  q  general(n, n, ldq)  Their eigenvectors.
 *  @inout  indxq  vector(n)  Not used.
 *  @inout  rho  The element at the cut; on return, the factor in the secular equation.
 *  @inout  z  vector(n)  The rows of q on either side of the cut, which are destroyed.
 *  @out    dlamda  vector(n)  The k poles.
 *  @out    w  vector(n)  Their k elements of the updating vector.
 *  @out    q2  vector(n * n)  The top halves of the columns of types 1 and 2, then the bottom halves of 2 and 3.
 *  @out    indx  vector(n)  The columns of q, by type.
 *  @out    indxc  vector(n)  Their places in dlamda.
 *  @out    indxp  vector(n)  The column of q for each place.
 *  @out    coltyp  vector(max(n, 4))  How many columns have each type.
 *  @info   0. */
static inline Index laed2(Call *call, Index *k, Index n, Index n1, Real *d, Scalar *q, Index ldq,
                          UNUSED Integers indxq, Real *rho, Real *z, Real *dlamda, Real *w,
                          Scalar *q2, Integers indx, Integers indxc, Integers indxp,
                          Integers coltyp)
{
    require(call, n, n >= 0);
    Matrix Q = matrix_argument(call, q, n, n, ldq);
    require(call, n1, n1 >= min(1, n / 2) && n1 <= n / 2);
    if (stops(call) || n == 0) return 0;

    OPEN_SCRATCH(scratch);
    Deflation r = deflate_halves(&scratch, n1, d, rho, z, Q, dlamda, w);
    *k = r.count;
    const Reach types[] = {TOP, BOTH, BOTTOM, DEFLATED};
    for (Index type = 0, place = 0; type < 4; type++) {
        Index start = place;
        for (Index i = 0; i < n; i++) {
            if (r.reach[r.columns[i]] != types[type]) continue;
            set_integer(indxp, i, r.columns[i] + 1);
            set_integer(indx, place, r.columns[i] + 1);
            set_integer(indxc, place++, i + 1);
        }
        if (*k > 0) set_integer(coltyp, type, place - start);
    }
    for (Reach side = TOP; side <= BOTTOM; side++) {
        Matrix half = side == TOP ? row_range(Q, 0, n1) : row_range(Q, n1, n);
        for (Index place = 0; place < *k; place++) {
            Index j = integer_at(indx, place) - 1;
            if (r.reach[j] & side) copy(column(half, j), vector(q2, half.rows)), q2 += half.rows;
        }
    }
    gather_columns(Q, r.columns);
    return 0;
}

/** Finishes laed1 after laed2: solves the secular equation and updates the eigenvectors.
 *  @fortran  slaed3 dlaed3 - -
 *  @work   s:Scalar
 *  @inout  d  vector(n)  On return its first k elements are the roots, ascending.
 *  @inout  q  general(n, n, ldq)  On return its first k columns are their eigenvectors.
 *  @inout  dlamda  vector(k)  The poles.
 *  @in     q2  vector(n * n)  From laed2.
 *  @in     indx  vector(n)  Its indxc.
 *  @in     ctot  vector(4)  Its coltyp.
 *  @inout  w  vector(k)  The updating vector.
 *  @info   0, or 1 if a root was not found. */
static inline Index laed3(Call *call, Index k, Index n, Index n1, Real *d, Scalar *q, Index ldq,
                          Real rho, Real *dlamda, const Scalar *q2, Integers indx, Integers ctot,
                          Real *w)
{
    require(call, k, k >= 0);
    require(call, n, n >= k);
    Matrix Q = matrix_argument(call, q, n, k, ldq);
    if (stops(call) || k == 0) return 0;

    OPEN_SCRATCH(scratch);
    RealMatrix S = new_real_matrix(&scratch, k, k);
    if (!rank_one_eigensystem(dlamda, rho, w, d, S)) return 1;
    Real *x = take(&scratch, Real, k);
    for (Index j = 0; j < k; j++) {
        for (Index i = 0; i < k; i++) x[i] = at(S, integer_at(indx, i) - 1, j);
        for (Index i = 0; i < k; i++) at(S, i, j) = x[i];
    }
    Index tops = integer_at(ctot, 0), upper = tops + integer_at(ctot, 1);
    multiply_by_real_matrix(column_major(q2, n1, upper, n1), row_range(S, 0, upper),
                            row_range(Q, 0, n1));
    multiply_by_real_matrix(column_major(q2 + n1 * upper, n - n1, k - tops, n - n1),
                            row_range(S, tops, k), row_range(Q, n1, n));
    return 0;
}

/** The i-th eigenpair of diag(d) + rho z z^T, of order 2.
 *  @fortran  slaed5 dlaed5 - -
 *  @in     d  vector(2)  Strictly ascending.
 *  @in     z  vector(2)  Of norm 1; rho is positive.
 *  @out    delta  vector(2)  The unit eigenvector.
 *  @out    dlam  The eigenvalue. */
static inline void laed5(Index i, const Real *d, const Real *z, Real *delta, Real rho, Real *dlam)
{
    Real values[2], vectors[4];
    rank_one_eigensystem(d, rho, z, values, column_major(vectors, 2, 2, 2));
    Index j = i != 1;
    *dlam = values[j];
    for (Index r = 0; r < 2; r++) delta[r] = vectors[2 * j + r];
}

/** The i-th eigenvalue of diag(d) + rho z z^T.
 *  @fortran  slaed4 dlaed4 - -
 *  @in     d  vector(n)  Strictly ascending.
 *  @in     z  vector(n)  Of norm 1; rho is positive.
 *  @out    delta  vector(n)  d less the eigenvalue, to high relative accuracy; if n <= 2, the eigenvector.
 *  @out    dlam  The eigenvalue.
 *  @info   0, or 1 if it was not found. */
static inline Index laed4(Index n, Index i, const Real *d, const Real *z, Real *delta, Real rho,
                          Real *dlam)
{
    if (i < 1 || i > n) return 1;
    if (n == 1) *dlam = d[0] + rho * square(z[0]), delta[0] = 1;
    else if (n == 2) laed5(i, d, z, delta, rho, dlam);
    else rank_one_eigenvalue(n, d, rho, z, i - 1, dlam, delta);
    return isnan(*dlam) ? 1 : 0;
}

/** The root next to 0 of rho + sum z(j) / (d(j) - x), whose value at 0 is finit. Both lie between
 *  d(2) and d(3) if orgati is true, and otherwise between d(1) and d(2). kniter is not used.
 *  @fortran  slaed6 dlaed6 - -
 *  @in     d  vector(3)  Strictly ascending.
 *  @in     z  vector(3)  Positive.
 *  @out    tau  The root.
 *  @info   0, or 1 if it was not found. */
static inline Index laed6(UNUSED Index kniter, bool orgati, UNUSED Real rho, const Real *d,
                          const Real *z, Real finit, Real *tau)
{
    return !three_pole_root(d, z, finit, d[orgati], d[orgati + 1], tau);
}

/** Eigenvalues kstart to kstop, and all eigenvectors, of diag(dlamda) + rho w w^T.
 *  @fortran  slaed9 dlaed9 - -
 *  @out    d  vector(n)  The eigenvalues, in their places.
 *  @out    q  general(k, n, ldq)  Not used.
 *  @in     dlamda  vector(k)  Strictly ascending.
 *  @in     w  vector(k)  The updating vector.
 *  @out    s  general(k, k, lds)  The eigenvectors.
 *  @info   0, or 1 if a root was not found. */
static inline Index laed9(Call *call, Index k, Index kstart, Index kstop, Index n, Real *d,
                          UNUSED Real *q, Index ldq, Real rho, const Real *dlamda, const Real *w,
                          Real *s, Index lds)
{
    require(call, k, k >= 0);
    require(call, kstart, kstart >= 1 && kstart <= max(k, 1));
    require(call, kstop, max(kstop, 1) >= kstart && kstop <= max(k, 1));
    require(call, n, n >= k);
    require(call, ldq, ldq >= max(k, 1));
    RealMatrix S = matrix_argument(call, s, k, k, lds);
    if (stops(call) || k == 0) return 0;

    OPEN_SCRATCH(scratch);
    Real *values = take(&scratch, Real, k);
    bool found = rank_one_eigensystem(dlamda, rho, w, values, S);
    for (Index i = kstart - 1; i < kstop; i++) d[i] = values[i];
    return !found;
}
