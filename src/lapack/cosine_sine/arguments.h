#pragma once

#include "core/arguments.h"
#include "lapack/cosine_sine/reduction.h"

/* The letter T makes even a Fortran call row-major, and there an empty row still needs room. */
#define block_argument(call, data, rows, cols, ld)                                                 \
    (require(call, ld, (ld) > 0 || (call)->symbol->abi != FORTRAN),                                \
     matrix_argument(call, data, rows, cols, ld))

/* Vectors that are not wanted have no rows. An empty matrix of them may have any `ld`. */
#define vectors_argument(call, job, data, n, ld)                                                   \
    (require(call, ld, !is(job, 'Y') || (ld) >= (n)),                                              \
     matrix_in_layout(call, data, is(job, 'Y') ? (n) : 0, is(job, 'Y') ? (n) : 0, ld))

static inline void require_partition(Call *call, Index m, Index p, Index q)
{
    require(call, m, m >= 0);
    require(call, p, p >= 0 && p <= m);
    require(call, q, q >= 0 && q <= m);
}

static inline Partition partition_argument(Call *call, char signs, Index m, Index p, Index q,
                                           Scalar *x11, Index ldx11, Scalar *x12, Index ldx12,
                                           Scalar *x21, Index ldx21, Scalar *x22, Index ldx22)
{
    Partition blocks = {.has_other_signs = is(signs, 'O')};
    blocks.X[0][0] = block_argument(call, x11, p, q, ldx11);
    blocks.X[0][1] = block_argument(call, x12, p, m - q, ldx12);
    blocks.X[1][0] = block_argument(call, x21, m - p, q, ldx21);
    blocks.X[1][1] = block_argument(call, x22, m - p, m - q, ldx22);
    return blocks;
}

static inline void factors_argument(Call *call, const char jobs[4], Index m, Index p, Index q,
                                    Scalar *u1, Index ldu1, Scalar *u2, Index ldu2, Scalar *v1t,
                                    Index ldv1t, Scalar *v2t, Index ldv2t, Matrix vectors[4])
{
    vectors[TOP] = vectors_argument(call, jobs[TOP], u1, p, ldu1);
    vectors[BOTTOM] = vectors_argument(call, jobs[BOTTOM], u2, m - p, ldu2);
    vectors[LEFT] = matrix_transposed(vectors_argument(call, jobs[LEFT], v1t, q, ldv1t));
    vectors[RIGHT] = matrix_transposed(vectors_argument(call, jobs[RIGHT], v2t, m - q, ldv2t));
}
