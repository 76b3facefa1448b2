#pragma once

#include "core/arguments.h"
#include "lapack/auxiliary/extent.h"
#include "lapack/qr/householder.h"

/** Makes a reflector H = I - tau v v^H for which H^H (alpha, x) = (beta, 0), with beta real and
 *  v = (1, ...). larfgp makes beta nonnegative.
 *  @names    ?larfg with nonnegative=false
 *  @fortran  ?larfgp with nonnegative=true
 *  @unfailing
 *  @inout  alpha  scalar()  The first element; on return, beta.
 *  @inout  x  vector(n - 1, incx)  The other elements; on return, those of v.
 *  @out    tau  The reflector's weight, 0 if it is the identity. */
static inline void larfg(bool nonnegative, Index n, Scalar *alpha, Scalar *x, Index incx,
                         Scalar *tau)
{
    Matrix tail = vector_argument(x, n - 1, incx);
    if (n <= 0) *tau = 0;
    else *tau = nonnegative ? make_nonnegative_reflector(alpha, tail) : make_reflector(alpha, tail);
}

static inline void reflect_on_side(char side, Scalar tau, Operand v, Matrix C)
{
    if (tau == 0 || C.rows <= 0 || C.cols <= 0) return;
    v = conjugated_if(!is(side, 'L'), v);
    Index reach = max(last_nonzero_row(v), 1);
    reflect_by_parts(tau, value_at(v, 0, 0), row_range(v, 1, reach),
                     row_range(transposed_if(!is(side, 'L'), C), 0, reach));
}

/** Multiplies C by the reflector I - tau v v^H, on the left (L) or the right (R).
 *  @fortran  ?larf
 *  @work   work
 *  @unfailing
 *  @in     v  vector(is(side, 'L') ? m : n, incv)  The reflector, first element included.
 *  @inout  c  general(m, n, ldc)  The matrix; on return, the product. */
static inline void larf(char side, Index m, Index n, const Scalar *v, Index incv, Scalar tau,
                        Scalar *c, Index ldc)
{
    reflect_on_side(side, tau, vector_argument(v, is(side, 'L') ? m : n, incv),
                    column_major(c, m, n, ldc));
}

/** Multiplies C by the reflector I - tau v v^H, on the left (L) or the right (R).
 *  @names  ?larfx
 *  @work   work
 *  @keepwork
 *  @unfailing
 *  @in     v  vector(is(side, 'L') ? m : n)  The reflector, first element included.
 *  @in     tau  scalar()  Its weight.
 *  @inout  c  general(m, n, ldc)  The matrix; on return, the product. */
static inline void larfx(Call *call, char side, Index m, Index n, const Scalar *v, Scalar tau,
                         Scalar *c, Index ldc)
{
    Matrix C = lenient_matrix(call, c, m, n, ldc);
    if (stops(call)) return;

    reflect_on_side(side, tau, vector(v, is(side, 'L') ? m : n), C);
}

/* The reflectors as the columns of a unit lower trapezoid. */
static inline Operand reflector_columns(char direct, char storev, Operand V)
{
    if (!is(storev, 'C')) V = adjoint(V);
    return is(direct, 'F') ? V : reversed(V);
}

/** Forms the triangular factor T of the block reflector I - V T V^H, which is H1 ... Hk if direct is
 *  F, and Hk ... H1 if it is B.
 *  @names  ?larft
 *  @unfailing
 *  @in     v  general(is(storev, 'C') ? n : k, is(storev, 'C') ? k : n, ldv)  The reflectors: V if
 *          storev is C, and V^H if it is R. Their ones and zeros are not read.
 *  @in     tau  vector(k)  Their weights.
 *  @out    t  triangle(is(direct, 'F') ? 'U' : 'L', k, ldt)  The factor. */
static inline void larft(Call *call, char direct, char storev, Index n, Index k, const Scalar *v,
                         Index ldv, const Scalar *tau, Scalar *t, Index ldt)
{
    Matrix T = lenient_matrix(call, t, k, k, ldt);
    Operand V = lenient_matrix(call, v, is(storev, 'C') ? n : k, is(storev, 'C') ? k : n, ldv);
    if (stops(call) || n <= 0 || k <= 0) return;

    V = reflector_columns(direct, storev, V);
    if (is(direct, 'F')) form_block_factor(V, vector(tau, k), T);
    else form_block_factor(V, rows_reversed(vector(tau, k)), reversed(T));
}

/** Multiplies C by the block reflector I - V T V^H, or by its adjoint unless trans is N.
 *  @names  ?larfb
 *  @work   work ldwork
 *  @unfailing
 *  @in     v  trapezoid('L', is(side, 'L') ? m : n, k, ldv, 'U')
 *          if (is(direct, 'F') && is(storev, 'C'))  The reflectors, as for larft.
 *  @in     v  trapezoid('U', k, is(side, 'L') ? m : n, ldv, 'U')
 *          if (is(direct, 'F') && !is(storev, 'C'))
 *  @in     v  general(is(side, 'L') ? m : n, k, ldv)
 *          if (!is(direct, 'F') && is(storev, 'C')) unchecked
 *  @in     v  general(k, is(side, 'L') ? m : n, ldv)
 *          if (!is(direct, 'F') && !is(storev, 'C')) unchecked
 *  @in     v  general((is(side, 'L') ? m : n) - k, k, ldv) if (!is(direct, 'F') && is(storev, 'C'))
 *  @in     v  general(k, (is(side, 'L') ? m : n) - k, ldv) if (!is(direct, 'F') && !is(storev, 'C'))
 *  @in     t  triangle(is(direct, 'F') ? 'U' : 'L', k, ldt)  The factor, from larft.
 *  @inout  c  general(m, n, ldc)  The matrix; on return, the product. */
static inline void larfb(Call *call, char side, char trans, char direct, char storev, Index m,
                         Index n, Index k, const Scalar *v, Index ldv, const Scalar *t, Index ldt,
                         Scalar *c, Index ldc)
{
    Index order = is(side, 'L') ? m : n;
    Matrix C = lenient_matrix(call, c, m, n, ldc);
    Operand T = lenient_matrix(call, t, k, k, ldt);
    Operand V =
        lenient_matrix(call, v, is(storev, 'C') ? order : k, is(storev, 'C') ? k : order, ldv);
    if (stops(call) || m <= 0 || n <= 0 || k <= 0) return;

    V = reflector_columns(direct, storev, V);
    if (!is(direct, 'F')) T = reversed(T), C = reversed(C);
    if (is(side, 'L')) reflect_block_left(trans, V, T, C);
    else reflect_block_right(trans, V, T, C);
}
