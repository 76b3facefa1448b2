/* QR with column pivoting, and the reduction of its trapezoid to a triangle. */
#pragma once

#include "core/arguments.h"
#include "lapack/qr/pivoted.h"
#include "lapack/qr/rz.h"

/** Factors A P as Q R, where P brings forward at each step the column of largest remaining norm.
 *  @names  ?geqp3
 *  @work   work lwork complex.rwork
 *  @names  ?geqpf
 *  @work   work complex.rwork
 *  @flops  2 * elimination_flops(m, n, fmin(m, n))
 *  @inout  a     general(m, n, lda)  The matrix; on return, R, and below it Q's reflectors.
 *  @inout  jpvt  vector(n)  Nonzero for the columns that must come first; on return, which column of
 *          A each column of A P is.
 *  @out    tau   vector(min(m, n))  The reflectors' weights.
 *  @info   0. */
static inline Index geqp3(Call *call, Index m, Index n, Scalar *a, Index lda, Integers jpvt,
                          Scalar *tau)
{
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    Matrix A = matrix_argument(call, a, m, n, lda);
    require_work(call, lwork, min(m, n) == 0 ? 1 : (IS_COMPLEX ? n : 3 * n) + 1);
    if (!stops(call)) pivoted_qr(A, jpvt, tau, (Matrix){0});
    return 0;
}

static inline ColumnNorm *import_norms(Scratch *scratch, Index n, const Real *vn1, const Real *vn2)
{
    ColumnNorm *norms = take(scratch, ColumnNorm, n);
    for (Index j = 0; j < n; j++) {
        norms[j] = exact_norm(vn2[j]);
        if (vn2[j] != 0) norms[j].estimate = vn1[j], norms[j].share = square(vn1[j] / vn2[j]);
    }
    return norms;
}

static inline void export_norms(const ColumnNorm *norms, Index n, Real *vn1, Real *vn2)
{
    for (Index j = 0; j < n; j++) vn1[j] = norms[j].estimate, vn2[j] = norms[j].exact;
}

/** QR with column pivoting of the rows of A below the first `offset`, which are only permuted.
 *  @fortran  ?laqp2
 *  @work   work
 *  @inout  a     general(m, n, lda)  The matrix; on return, as geqp3 leaves it.
 *  @inout  jpvt  vector(n)  The columns' labels, which are permuted with them.
 *  @out    tau   vector(min(m - offset, n))  The reflectors' weights.
 *  @inout  vn1   vector(n)  Estimates of the columns' remaining norms.
 *  @inout  vn2   vector(n)  Those norms when they were last computed. */
static inline void laqp2(Index m, Index n, Index offset, Scalar *a, Index lda, Integers jpvt,
                         Scalar *tau, Real *vn1, Real *vn2)
{
    OPEN_SCRATCH(scratch);
    ColumnNorm *norms = import_norms(&scratch, n, vn1, vn2);
    finish_pivoted_qr(&(PivotedQr){column_major(a, m, n, lda), offset, jpvt, tau, norms, {0}});
    export_norms(norms, n, vn1, vn2);
}

/** Up to nb steps of laqp2, after which the rest of A is brought up to date.
 *  @fortran  ?laqps
 *  @work   auxv:Scalar before f
 *  @out    kb    The number of steps taken.
 *  @inout  a     general(m, n, lda)  The matrix; on return, its partial factorization.
 *  @inout  jpvt  vector(n)  The columns' labels, which are permuted with them.
 *  @out    tau   vector(nb)  The reflectors' weights.
 *  @inout  vn1   vector(n)  Estimates of the columns' remaining norms.
 *  @inout  vn2   vector(n)  Those norms when they were last computed.
 *  @out    f     general(n, nb, ldf)  Below its first kb rows, the F for which the reflectors V have
 *          turned the remaining columns C into C - V F^H. */
static inline void laqps(Index m, Index n, Index offset, Index nb, Index *kb, Scalar *a, Index lda,
                         Integers jpvt, Scalar *tau, Real *vn1, Real *vn2, Scalar *f, Index ldf)
{
    OPEN_SCRATCH(scratch);
    ColumnNorm *norms = import_norms(&scratch, n, vn1, vn2);
    PivotedQr problem = {column_major(a, m, n, lda), offset, jpvt, tau, norms, {0}};
    *kb = pivoted_qr_panel(&problem, nb, column_major(f, n, nb, ldf));
    export_norms(norms, n, vn1, vn2);
}

static inline void reduce_trapezoid(Matrix A, Index l, Scalar *tau)
{
    Index m = A.rows, n = A.cols;
    for (Index i = 0; m == n && i < m; i++) tau[i] = 0;
    if (m < n) rz(column_range(A, 0, m), column_range(A, n - l, n), vector(tau, m));
}

/** Factors a wide upper trapezoid as [R 0] Z, where R is upper triangular and Z unitary.
 *  @names  ?tzrzf
 *  @work   work lwork
 *  @fortran  ?tzrqf
 *  @inout  a    trapezoid('U', m, n, lda)  The matrix; on return, R, and beside it Z's reflectors.
 *  @out    tau  vector(m)  The reflectors' weights.
 *  @info   0. */
static inline Index tzrzf(Call *call, Index m, Index n, Scalar *a, Index lda, Scalar *tau)
{
    require(call, m, m >= 0);
    require(call, n, n >= m);
    Matrix A = matrix_argument(call, a, m, n, lda);
    require_work(call, lwork, m == n ? 1 : max(m, 1));
    if (!stops(call)) reduce_trapezoid(A, n - m, tau);
    return 0;
}

/** The same as tzrzf, for the trapezoid made of the first m and the last l columns of A.
 *  @fortran  ?latrz
 *  @work   work
 *  @inout  a    trapezoid('U', m, n, lda)  The matrix; on return, R and Z's reflectors.
 *  @out    tau  vector(m)  The reflectors' weights. */
static inline void latrz(Index m, Index n, Index l, Scalar *a, Index lda, Scalar *tau)
{
    reduce_trapezoid(column_major(a, m, n, lda), l, tau);
}

/* C Z is the transpose of conj(Z)^H C^T. `weights` are tau or T, whichever `apply` takes. */
static inline void apply_z(__typeof__(multiply_z) *apply, char side, bool by_adjoint, Operand tails,
                           Operand weights, Matrix C)
{
    bool is_right = !is(side, 'L');
    C = transposed_if(is_right, C);
    if (C.rows <= 0 || C.cols <= 0) return;
    apply(by_adjoint != is_right ? 'C' : 'N', conjugated_if(is_right, tails),
          conjugated_if(is_right, weights), row_range(C, 0, tails.cols),
          row_range(C, C.rows - tails.rows, C.rows));
}

/** Multiplies C, on the left (L) or the right (R), by the Z from tzrzf or by its adjoint.
 *  @names    sormrz dormrz cunmrz zunmrz
 *  @work     work lwork
 *  @fortran  sormr3 dormr3 cunmr3 zunmr3
 *  @work     work
 *  @in     a    general(k, is(side, 'L') ? m : n, lda)  The reflectors, in the last l columns.
 *  @in     tau  vector(k)  Their weights.
 *  @inout  c    general(m, n, ldc)  The matrix; on return, the product.
 *  @info   0. */
static inline Index ormrz(Call *call, char side, char trans, Index m, Index n, Index k, Index l,
                          const Scalar *a, Index lda, const Scalar *tau, Scalar *c, Index ldc)
{
    Index order = is(side, 'L') ? m : n;
    require_option(call, side, "LR");
    require_option(call, trans, IS_COMPLEX ? "NC" : "NT");
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    require(call, k, k >= 0 && k <= order);
    require(call, l, l >= 0 && l <= order);
    Operand A = matrix_argument(call, a, k, order, lda);
    Matrix C = matrix_argument(call, c, m, n, ldc);
    require_work(call, lwork, max(is(side, 'L') ? n : m, 1));
    if (stops(call)) return 0;

    apply_z(multiply_z, side, !is(trans, 'N'), transposed(column_range(A, order - l, order)),
            vector(tau, k), C);
    return 0;
}

/** Multiplies C, on the left (L) or the right (R), by I - tau u u^H, where u is 1, zeros and then v.
 *  @fortran  ?larz
 *  @work   work
 *  @in     v  vector(l, incv)  The end of u.
 *  @inout  c  general(m, n, ldc)  The matrix; on return, the product. */
static inline void larz(char side, Index m, Index n, Index l, const Scalar *v, Index incv,
                        Scalar tau, Scalar *c, Index ldc)
{
    apply_z(multiply_z, side, false, vector_argument(v, l, incv), operand(vector(&tau, 1)),
            column_major(c, m, n, ldc));
}

/** The same as larz, for a u with no zeros and a C whose first row or column lies apart. Deprecated.
 *  @fortran  ?latzm
 *  @work   work
 *  @in     v   vector((is(side, 'L') ? m : n) - 1, incv)  The end of u.
 *  @inout  c1  general(is(side, 'L') ? 1 : m, is(side, 'L') ? n : 1, ldc)  C's first row or column.
 *  @inout  c2  general(m - is(side, 'L'), n - is(side, 'R'), ldc)  The rest of C. */
static inline void latzm(char side, Index m, Index n, const Scalar *v, Index incv, Scalar tau,
                         Scalar *c1, Scalar *c2, Index ldc)
{
    if (m <= 0 || n <= 0 || !is_one_of(side, "LR")) return;
    bool is_right = is(side, 'R');
    Matrix first = transposed_if(is_right, column_major(c1, m, n, ldc)), rest = first;
    rest.data = c2, rest.rows--;
    multiply_z('N', conjugated_if(is_right, vector_argument(v, rest.rows, incv)),
               operand(vector(&tau, 1)), row_range(first, 0, 1), rest);
}

/** The triangular factor of a block of reflectors from tzrzf. `direct` must be B and `storev` R.
 *  @fortran  ?larzt
 *  @in   v    general(k, n, ldv)  The reflectors' ends, one in each row.
 *  @in   tau  vector(k)  Their weights.
 *  @out  t    triangle('L', k, ldt)  The factor. */
static inline void larzt(Call *call, char direct, char storev, Index n, Index k, const Scalar *v,
                         Index ldv, const Scalar *tau, Scalar *t, Index ldt)
{
    require_option(call, direct, "B");
    require_option(call, storev, "R");
    if (stops(call) || k <= 0) return;

    form_rz_factor(transposed(column_major(v, k, max(n, 0), ldv)), vector(tau, k),
                   transposed(column_major(t, k, k, ldt)));
}

/** Multiplies C, on the left (L) or the right (R), by the adjoint (trans N) of the Z that a block of
 *  reflectors from tzrzf makes, or else by Z. `direct` must be B and `storev` R.
 *  @fortran  ?larzb
 *  @work   work ldwork
 *  @in     v  general(k, l, ldv)  The reflectors' ends, one in each row.
 *  @in     t  triangle('L', k, ldt)  Their factor, from larzt.
 *  @inout  c  general(m, n, ldc)  The matrix; on return, the product. */
static inline void larzb(Call *call, char side, char trans, char direct, char storev, Index m,
                         Index n, Index k, Index l, const Scalar *v, Index ldv, const Scalar *t,
                         Index ldt, Scalar *c, Index ldc)
{
    if (m <= 0 || n <= 0) return;
    require_option(call, direct, "B");
    require_option(call, storev, "R");
    if (stops(call) || !is_one_of(side, "LR") || k < 0 || l < 0) return;

    apply_z(reflect_rz_block, side, is(trans, 'N'), transposed(column_major(v, k, l, ldv)),
            transposed(column_major(t, k, k, ldt)), column_major(c, m, n, ldc));
}
