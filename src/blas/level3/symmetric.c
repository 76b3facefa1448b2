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
        if (j > 0)
            gemm(alpha, mirrored(symmetry, block(A, j, 0, k, j)), slab, beta, row_range(C, 0, j));
        gemm(alpha, square, slab, beta, row_range(C, j, end));
        if (end < n) gemm(alpha, block(A, end, j, n - end, k), slab, beta, row_range(C, end, n));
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

/* As one product of [A B] and [B A]. If the depth is small, a second pass over C costs more than
 * these copies. */
static void update_once(Symmetry symmetry, Scalar alpha, Operand A, Operand B, Scalar beta,
                        Matrix C)
{
    Index n = A.rows, k = A.cols;
    Scalar mirrored_alpha = conjugate_if(symmetry == HERMITIAN, alpha);
    OPEN_SCRATCH(scratch);
    Matrix left = new_matrix(&scratch, n, 2 * k), right = new_matrix(&scratch, n, 2 * k);
    for (Index j = 0; j < k; j++)
        for (Index i = 0; i < n; i++) {
            Scalar a = value_at(A, i, j), b = value_at(B, i, j);
            at(left, i, j) = mul(alpha, a), at(left, i, k + j) = mul(mirrored_alpha, b);
            at(right, i, j) = b, at(right, i, k + j) = a;
        }
    begin_update(symmetry, 1, operand(left), operand(right), beta, C);
}

void(syr2k)(Symmetry symmetry, Scalar alpha, Operand A, Operand B, Scalar beta, Matrix C)
{
    if (changes_nothing(alpha, A, beta)) return;
    if (alpha != 0 && A.cols <= 8 && A.rows <= 8192) {
        update_once(symmetry, alpha, A, B, beta, C);
    } else {
        begin_update(symmetry, alpha, A, B, beta, C);
        gemm_part(LOWER, conjugate_if(symmetry == HERMITIAN, alpha), B, mirrored(symmetry, A), 1,
                  C);
    }
    if (symmetry == HERMITIAN) make_diagonal_real(C);
}
