#include "lapack/auxiliary/in_place.h"

#include "blas/blas.h"

void multiply_through_copy(Matrix X, Operand U)
{
    OPEN_SCRATCH(scratch);
    Index height = min(X.rows, tuned(960, 7));
    Matrix buffer = lies_by_rows(X) ? transposed(new_matrix(&scratch, X.cols, height))
                                    : new_matrix(&scratch, height, X.cols);
    for (Index i = 0; i < X.rows; i += height) {
        Matrix rows = row_range(X, i, min(i + height, X.rows)),
               old = row_range(buffer, 0, rows.rows);
        copy(rows, old);
        gemm(1, old, U, 0, rows);
    }
}
