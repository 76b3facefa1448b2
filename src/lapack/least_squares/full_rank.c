#include "lapack/least_squares/full_rank.h"

#include "blas/blas.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/scaling.h"
#include "lapack/qr/qr.h"

static Index solve_if_regular(Triangle T, Matrix B)
{
    Index zero = first_zero_on_diagonal(T.matrix);
    if (zero) return zero;
    if (B.cols == 1) trsv(T, B);
    else solve_left(T, B);
    return 0;
}

/* Minimizes |F X - B|, for a tall F. Below X it leaves the residual, in the basis Q. */
static Index least_squares(Matrix F, Matrix tau, Matrix B)
{
    factor_qr(&(QrProblem){F, tau, B, false});
    return solve_if_regular(upper(row_range(F, 0, F.cols)), row_range(B, 0, F.cols));
}

/* The shortest X with F^H X = B, for a tall F. */
static Index least_norm(Matrix F, Matrix tau, Matrix B)
{
    qr(F, tau);
    Index zero = solve_if_regular(lower(adjoint(row_range(F, 0, F.cols))), row_range(B, 0, F.cols));
    if (zero) return zero;
    fill(0, row_range(B, F.cols, F.rows));
    multiply_q_left('N', F, tau, B);
    return 0;
}

Index solve_full_rank(bool is_adjoint, const Matrix *A, const Matrix *B)
{
    Real size = A->rows && A->cols && B->cols ? largest_modulus(WHOLE, *A) : 0;
    if (size == 0) {
        fill(0, *B);
        return 0;
    }
    Matrix given = row_range(*B, 0, is_adjoint ? A->cols : A->rows);
    Matrix X = row_range(*B, 0, is_adjoint ? A->rows : A->cols);
    Scaling of_a = scaling_for_solving(size);
    Scaling of_b = scaling_for_solving(largest_modulus(WHOLE, given));
    apply_scaling(of_a, WHOLE, *A);
    apply_scaling(of_b, WHOLE, given);

    /* A wide A is the adjoint of the conjugate of F, so the conjugate system is solved. */
    bool is_wide = A->rows < A->cols;
    Matrix F = transposed_if(is_wide, *A);
    OPEN_SCRATCH(scratch);
    Matrix tau = new_vector(&scratch, F.cols);
    if (is_wide) conjugate_in_place(given);
    Index zero = is_wide == is_adjoint ? least_squares(F, tau, *B) : least_norm(F, tau, *B);
    if (is_wide) conjugate_in_place(*B);

    undo_scaling(of_a, UPPER, F);
    if (zero) return zero;
    unscale_solution(of_a, of_b, X);
    undo_scaling(of_b, WHOLE, row_range(*B, X.rows, B->rows));
    return 0;
}
