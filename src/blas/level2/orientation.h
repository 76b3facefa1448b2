/* What the level 2 drivers share: turning a shaped matrix so that its columns are contiguous, and giving
 * the kernels contiguous vectors. */
#pragma once

#include "blas/blas.h"
#include "blas/kernels/matrix_vector.h"
#include "core/threads.h"

#include <stdlib.h>

/* The most rows that a kernel is given, which bounds the scratch for strided vectors. */
static inline Index chunk_rows(void) { return tuned((64 << 10) / sizeof(Scalar), 24); }

static inline bool runs_along_rows(const Shaped *A)
{
    if (is_packed(A)) return A->row_bend;
    return labs(A->matrix.col_stride) == 1 &&
           (labs(A->matrix.row_stride) != 1 || A->matrix.rows == 1);
}

/* Reverses the rows and columns of a shaped matrix whose columns run backwards, and says if it did. */
static inline bool straighten(Shaped *A)
{
    if (!unlikely(A->matrix.row_stride == -1)) return false;
    Index excess = A->matrix.rows - A->matrix.cols;
    *A = (Shaped){reversed(A->matrix), A->above + excess, A->below - excess, 0, 0, A->implied};
    return true;
}

static inline double shaped_nanoseconds(const Shaped *A)
{
    Index height = min(A->matrix.rows, A->below + A->above + 1);
    return (double)height * (double)A->matrix.cols * sizeof(Scalar) / 80;
}

/* Whether one kernel call can do all of it. */
static inline bool is_small(const Shaped *A)
{
    return A->matrix.rows <= chunk_rows() && A->matrix.rows * A->matrix.cols <= tuned(32768, 64);
}

static inline Strided backwards(Strided x, Index n)
{
    return (Strided){x.data + (n - 1) * x.step, -x.step};
}

#define strided_view(x, n) matrix_view((x).data, n, 1, (x).step, 0)

/* The values of x, with its conjugation applied. */
static inline const Scalar *gathered(Scratch *scratch, Operand x)
{
    if (x.row_stride == 1 && !x.conjugate) return x.data;
    Matrix held = new_vector(scratch, x.rows);
    copy(x, held);
    return held.data;
}
