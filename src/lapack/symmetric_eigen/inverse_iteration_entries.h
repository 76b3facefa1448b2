#pragma once

#include "blas/level3/level3.h"
#include "lapack/auxiliary/conversion.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/symmetric_eigen/arguments.h"
#include "lapack/symmetric_eigen/inverse_iteration.h"
#include "lapack/symmetric_eigen/shifted_lu.h"

/** Eigenvectors of a symmetric tridiagonal matrix for given eigenvalues, by inverse iteration.
 *  @names  ?stein
 *  @work   work:Real iwork before ifail
 *  @in     d  vector(n)  The diagonal.
 *  @in     e  vector(n - 1)  The off-diagonal.
 *  @in     w  vector(m)  The eigenvalues, from stebz with order B.
 *  @in     iblock  vector(m)  The block of each.
 *  @in     isplit  vector(n)  The last row of each block.
 *  @out    z  general(n, m, ldz)  The orthonormal eigenvectors.
 *  @out    ifail  vector(m)  The vectors that did not converge, and then zeros.
 *  @info   How many did not converge: their values are inaccurate, or the input is not finite. */
static inline Index stein(Call *call, Index n, const Real *d, const Real *e, Index m, const Real *w,
                          Integers iblock, Integers isplit, Scalar *z, Index ldz, Integers ifail)
{
    require(call, n, n >= 0);
    require(call, m, m >= 0 && m <= n);
    Matrix Z = matrix_argument(call, z, n, m, ldz);
    for (Index j = 1; j < m && !stops(call); j++) {
        Index step = integer_at(iblock, j) - integer_at(iblock, j - 1);
        require(call, iblock, step >= 0);
        require(call, w, step > 0 || !(w[j] < w[j - 1]));
    }
    if (stops(call) || m == 0) return 0;

    bool is_lost = !isfinite(larger(tridiagonal_norm('M', n, d, e), largest_magnitude(w, m)));
    report_failures(is_lost, m, Z, ifail);
    if (is_lost) {
        fill(NAN, Z);
        return m;
    }
    OPEN_SCRATCH(scratch);
    BlockSpectrum spectrum = {
        .count = m, .values = (Real *)w, .owners = iblock, .blocks.ends = isplit};
    RealMatrix R = new_real_matrix(&scratch, n, m);
    Index failed = inverse_iteration(d, e, &spectrum, R, ifail);
    copy_from_real(R, Z);
    return failed;
}

/** Factors T - lambda I = P L U for a tridiagonal T, with pivots chosen relative to their rows' sizes.
 *  @fortran  slagtf dlagtf - -
 *  @inout  a  vector(n)  The diagonal; on return, U's.
 *  @inout  b  vector(n - 1)  The superdiagonal; on return, U's first.
 *  @inout  c  vector(n - 1)  The subdiagonal; on return, L's multipliers.
 *  @out    d  vector(n - 2)  U's second superdiagonal.
 *  @out    in  vector(n)  1 for each step that exchanged rows, and 0 for the others. The last element is
 *             the first step whose pivot is within tol, or a rounding error, of its row's sum; or 0.
 *  @info   0. */
static inline Index lagtf(Call *call, Index n, Real *a, Real lambda, Real *b, Real *c, Real tol,
                          Real *d, Integers in)
{
    require(call, n, n >= 0);
    if (stops(call) || n == 0) return 0;

    ShiftedLu factors = {n, a, b, c, d, in};
    set_integer(in, n - 1, factor_shifted_lu(&factors, lambda, larger(tol, ROUNDOFF)));
    return 0;
}

/** Solves (T - lambda I) x = y if job is 1 or -1, or the transposed system if it is 2 or -2, given the
 *  factors from lagtf. With a negative job, a pivot that would cause overflow is perturbed.
 *  @fortran  slagts dlagts - -
 *  @in     a  vector(n)  U's diagonal.
 *  @in     b  vector(n - 1)  Its first superdiagonal.
 *  @in     c  vector(n - 1)  L's multipliers.
 *  @in     d  vector(n - 2)  U's second superdiagonal.
 *  @in     in  vector(n)  The exchanges.
 *  @inout  y  vector(n)  The right-hand side; on return, x.
 *  @inout  tol  With a negative job, the least perturbation. If it is not positive, it becomes a rounding
 *             error of U's largest element.
 *  @info   0; or, with a positive job, the element of x that would overflow. */
static inline Index lagts(Call *call, Index job, Index n, const Real *a, const Real *b,
                          const Real *c, const Real *d, Integers in, Real *y, Real *tol)
{
    require(call, job, job != 0 && job >= -2 && job <= 2);
    require(call, n, n >= 0);
    if (stops(call) || n == 0) return 0;

    if (job < 0 && *tol <= 0) {
        *tol = ROUNDOFF * larger(tridiagonal_norm('M', n, a, b), largest_magnitude(d, n - 2));
        if (*tol == 0) *tol = ROUNDOFF;
    }
    ShiftedLu factors = {n, (Real *)a, (Real *)b, (Real *)c, (Real *)d, in};
    return solve_shifted_lu(&factors, job % 2 == 0, job < 0 ? *tol : 0, y);
}
