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

void multiply_in_place_by_real(Matrix A, RealMatrix X)
{
    OPEN_SCRATCH(scratch);
    Index height = even_block(A.rows, tuned(512, 8), 8);
    Matrix strip = new_matrix(&scratch, height, A.cols);
    for (Index i = 0; i < A.rows; i += height) {
        Matrix rows = row_range(A, i, min(i + height, A.rows)),
               old = row_range(strip, 0, rows.rows);
        copy(rows, old);
        multiply_by_real_matrix(operand(old), X, rows);
    }
}

void copy_from_real(RealMatrix R, Matrix Z)
{
#if IS_COMPLEX
    for (Index j = 0; j < R.cols; j++)
        for (Index i = 0; i < R.rows; i++) at(Z, i, j) = at(R, i, j);
#else
    copy(R, Z);
#endif
}
