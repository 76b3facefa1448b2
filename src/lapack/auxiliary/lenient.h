/* Most auxiliary routines check nothing, and take a negative size for 0. */
#pragma once

#include "core/arguments.h"

/* Only LAPACKE looks at the leading dimension, and only that of a row-major matrix. */
#define lenient_matrix(call, data, rows, cols, ld)                                                 \
    (require(call, ld, !(call)->row_major || (ld) >= (cols)),                                      \
     matrix_in_layout(call, data, max(rows, 0), max(cols, 0), ld))

static inline Part triangle_part(char uplo) { return is(uplo, 'U') ? UPPER : LOWER; }
