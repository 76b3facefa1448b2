#pragma once

#include "lapack/generalized/iteration_arguments.h"
#include "lapack/generalized/reduction.h"

/** Reduces a pencil whose B is triangular to Hessenberg-triangular form: A = Q H Z^H, B = Q T Z^H.
 *  Q is not wanted (compq N), is computed (I), or multiplies the matrix given (V); likewise Z.
 *  @names  ?gghd3
 *  @work   work lwork
 *  @names  ?gghrd
 *  @inout  a  general(n, n, lda)  A, triangular outside rows ilo to ihi; on return, H.
 *  @inout  b  general(n, n, ldb)  B, in the upper triangle; on return, T, with zeros below.
 *  @in     q  general(n, n, ldq) if (is(compq, 'V'))  A matrix to multiply.
 *  @out    q  general(n, n, ldq) if (is_one_of(compq, "IV"))  Q, or the product.
 *  @in     z  general(n, n, ldz) if (is(compz, 'V'))  A matrix to multiply.
 *  @out    z  general(n, n, ldz) if (is_one_of(compz, "IV"))  Z, or the product.
 *  @info   0. */
static inline Index gghrd(Call *call, char compq, char compz, Index n, Index ilo, Index ihi,
                          Scalar *a, Index lda, Scalar *b, Index ldb, Scalar *q, Index ldq,
                          Scalar *z, Index ldz)
{
    require_option(call, compq, "NIV");
    require_option(call, compz, "NIV");
    Range active = pencil_range_argument(call, n, ilo, ihi);
    Pencil p;
    p.A = matrix_argument(call, a, n, n, lda);
    p.B = matrix_argument(call, b, n, n, ldb);
    p.Q = optional_matrix(call, !is(compq, 'N'), q, n, n, ldq);
    p.Z = optional_matrix(call, !is(compz, 'N'), z, n, n, ldz);
    require_work(call, lwork, 1);
    if (stops(call)) return 0;

    start_pencil(compq, compz, &p);
    reduce_general_pencil(&p, active, true);
    return 0;
}

/** C := op(Q) C (side L) or C op(Q) (R), for a banded Q: its top right block of order n1 is lower
 *  triangular, and its bottom left block of order n2 is upper triangular.
 *  @fortran  sorm22 dorm22 cunm22 zunm22
 *  @work     work lwork
 *  @in     trans  op(Q) is Q (N) or its adjoint (T if real, C if complex).
 *  @in     q  general(n1 + n2, n1 + n2, ldq)  Q; the zeros outside the triangles are not read.
 *  @inout  c  general(m, n, ldc)  C; on return, the product.
 *  @info   0. */
static inline Index orm22(Call *call, char side, char trans, Index m, Index n, Index n1, Index n2,
                          const Scalar *q, Index ldq, Scalar *c, Index ldc)
{
    bool left = is(side, 'L'), adjoins = !is(trans, 'N');
    Index order = left ? m : n;
    require_option(call, side, "LR");
    require_option(call, trans, IS_COMPLEX ? "NC" : "NT");
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    require(call, n1, n1 >= 0 && n1 + n2 == order);
    require(call, n2, n2 >= 0);
    Operand Q = matrix_argument(call, q, order, order, ldq);
    Matrix C = matrix_argument(call, c, m, n, ldc);
    require_work(call, lwork, n1 == 0 || n2 == 0 ? 1 : order);
    if (stops(call) || m == 0 || n == 0) return 0;

    /* The transpose of Q has the same shape, with n1 and n2 exchanged. */
    bool flips = left == adjoins;
    multiply_by_banded(transposed_if(flips, conjugated_if(adjoins, Q)), flips ? n2 : n1,
                       transposed_if(!left, C));
    return 0;
}
