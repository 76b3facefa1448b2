/* What the entries for compact and tall-skinny factorizations share. */
#pragma once

#include "core/arguments.h"
#include "lapack/qr/compact.h"

static inline void require_block_size(Call *call, const char *name, Index size, Index reflectors)
{
    require_named(call, name, size >= 1 && (size <= reflectors || reflectors == 0));
}
#define require_block_size(call, size, reflectors) require_block_size(call, #size, size, reflectors)

/* The arguments with which every product of Q and an m by n matrix begins. Gives Q's order. */
static inline Index require_product(Call *call, char side, char trans, Index m, Index n)
{
    require_option(call, side, "LR");
    require_option(call, trans, IS_COMPLEX ? "NC" : "NT");
    require(call, m, m >= 0);
    require(call, n, n >= 0);
    return is(side, 'L') ? m : n;
}

/* k reflectors of the given order, as they are stored: in columns, or for LQ in rows. */
#define reflectors_argument(call, is_lq, data, order, k, ld)                                       \
    matrix_argument(call, data, (is_lq) ? (k) : (order), (is_lq) ? (order) : (k), ld)

/* The product as one from the left, of C or of transposed(C). An LQ factorization's Q is the adjoint
 * of the one whose reflectors are the columns of V^H. */
static inline CompactQ left_factor(bool is_lq, char side, char trans, Operand V, Operand T)
{
    CompactQ Q = {is_lq ? adjoint(V) : V, T, is(trans, 'N') == is_lq};
    return is(side, 'L') ? Q : transposed_q(Q);
}

#define on_side(side, C) transposed_if(!is(side, 'L'), C)
