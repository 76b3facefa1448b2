#include "lapack/auxiliary/conversion.h"

#include "blas/blas.h"
#include "core/shaped.h"

bool round_to_single(Part part, Operand A, SingleScalar *single, Index ld)
{
    Shaped shape = shaped_dense(part, A);
    for (Index j = 0; j < A.cols; j++) {
        Range rows = rows_in_column(&shape, j);
        for (Index i = rows.from; i < rows.to; i++) {
            Scalar x = value_at(A, i, j);
            if (fabs(re(x)) > FLT_MAX || fabs(im(x)) > FLT_MAX) return false;
            single[i + j * ld] = (SingleScalar)x;
        }
    }
    return true;
}

void real_product(RealMatrix A, RealMatrix B, RealMatrix C) REAL_TYPED(real_product);

#if !IS_COMPLEX
void real_product(RealMatrix A, RealMatrix B, RealMatrix C) { gemm(1, A, B, 0, C); }
#endif

/* The real parts of A, or with `which` = 1 the imaginary ones. */
static RealMatrix parts_of(Operand A, Index which)
{
    return real_view((Real *)A.data + which, A.rows, A.cols, REALS_PER_SCALAR * A.row_stride,
                     REALS_PER_SCALAR * A.col_stride);
}

/* An unbroken column, read as a real one of twice the length. */
static RealMatrix interleaved(Operand A)
{
    return real_view((Real *)A.data, REALS_PER_SCALAR * A.rows, A.cols, 1,
                     REALS_PER_SCALAR * A.col_stride);
}

void multiply_by_real_matrix(Operand A, RealMatrix B, Matrix C)
{
    if (A.row_stride == 1 && C.row_stride == 1)
        real_product(interleaved(A), B, interleaved(operand(C)));
    else
        for (Index which = 0; which < REALS_PER_SCALAR; which++)
            real_product(parts_of(A, which), B, parts_of(operand(C), which));
}
