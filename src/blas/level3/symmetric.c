/* Products with a symmetric or Hermitian operand or result. */
#include "blas/level3/level3.h"
#include "core/settings.h"

void(symm)(Symmetry symmetry, Scalar alpha, Operand A, Operand B, Scalar beta, Matrix C)
{
    if (alpha == 0 || C.cols == 0) {
        scale_part(WHOLE, beta, C);
        return;
    }

    /* Each slab of A's columns is a mirrored block, a square written out in full, and a stored block. */
    Index n = A.rows, width = even_block(n, tuned(256, 8), 8);
    OPEN_SCRATCH(scratch);
    Matrix expanded = new_matrix(&scratch, width, width);
    for (Index j = 0; j < n; j += width, beta = 1) {
        Index end = min(j + width, n), k = end - j;
        Matrix square = block(expanded, 0, 0, k, k);
        expand_symmetric(symmetry, block(A, j, j, k, k), square);
        Operand slab = row_range(B, j, end);
        gemm(alpha, mirrored(symmetry, block(A, j, 0, k, j)), slab, beta, row_range(C, 0, j));
        gemm(alpha, square, slab, beta, row_range(C, j, end));
        gemm(alpha, block(A, end, j, n - end, k), slab, beta, row_range(C, end, n));
    }
}

/* The first product of an update, which is the one that scales C. */
static void begin_update(Symmetry symmetry, Scalar alpha, Operand A, Operand B, Scalar beta,
                         Matrix C)
{
    if (symmetry == HERMITIAN && beta != 0) make_diagonal_real(C);
    gemm_part(LOWER, alpha, A, mirrored(symmetry, B), beta, C);
}

static bool changes_nothing(Scalar alpha, Operand A, Scalar beta)
{
    return (alpha == 0 || A.cols == 0) && beta == 1;
}

void(syrk)(Symmetry symmetry, Scalar alpha, Operand A, Scalar beta, Matrix C)
{
    if (changes_nothing(alpha, A, beta)) return;
    begin_update(symmetry, alpha, A, A, beta, C);
    if (symmetry == HERMITIAN) make_diagonal_real(C);
}

void(syr2k)(Symmetry symmetry, Scalar alpha, Operand A, Operand B, Scalar beta, Matrix C)
{
    if (changes_nothing(alpha, A, beta)) return;
    begin_update(symmetry, alpha, A, B, beta, C);
    gemm_part(LOWER, conjugate_if(symmetry == HERMITIAN, alpha), B, mirrored(symmetry, A), 1, C);
    if (symmetry == HERMITIAN) make_diagonal_real(C);
}
