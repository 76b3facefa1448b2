/* What an entry uses to check its arguments and turn them into views. */
#pragma once

#include "core/call.h"
#include "core/integers.h"
#include "core/matrix.h"

static inline Index least_leading_dimension(const Call *call, Index rows, Index cols)
{
    /* LAPACKE, unlike CBLAS, lets an empty row-major matrix have 0. */
    return call->row_major ? max(cols, call->symbol->abi == CBLAS) : max(rows, 1);
}

/* The caller's array as a view in the call's layout, with no check. */
#define matrix_in_layout(call, data, rows, cols, ld)                                               \
    view(data, rows, cols, (call)->row_major ? (ld) : 1, (call)->row_major ? 1 : (ld))

/* The same, blaming `ld` if it is too small. An array that is not referenced is 0 by 0. */
#define matrix_argument(call, data, rows, cols, ld)                                                \
    (require(call, ld, (ld) >= least_leading_dimension(call, rows, cols)),                         \
     matrix_in_layout(call, data, rows, cols, ld))

/* For auxiliary routines, which check nothing but what LAPACKE does: a row-major `ld`. */
#define lenient_matrix(call, data, rows, cols, ld)                                                 \
    (require(call, ld, !(call)->row_major || (ld) >= (cols)),                                      \
     matrix_in_layout(call, data, max(rows, 0), max(cols, 0), ld))

/* A BLAS vector: with a negative increment, its first element is the last in memory. */
#define vector_argument(data, n, increment)                                                        \
    view((data) + ((increment) < 0 ? max((n)-1, 0) * -(increment) : 0), n, 1, increment, 0)

#define triangle_argument(uplo, diag, A) ((Triangle){operand(A), is(uplo, 'U'), is(diag, 'U')})

static inline Part part_argument(char uplo)
{
    return is(uplo, 'U') ? UPPER : is(uplo, 'L') ? LOWER : WHOLE;
}
