#include "lapack/triangular/inverse.h"

#include "blas/blas.h"
#include "lapack/kernels/small_inverse.h"
#include "lapack/triangular/solve.h"

/* One product and one solve, as in method 2C of Du Croz and Higham, "Stability of methods for matrix
 * inversion" (IMA J. Numer. Anal. 12, 1992). Two products would not be stable. The result X has
 * a small residual X U - I, and reversing a lower triangle, unlike transposing it, keeps that so. */
static void invert_upper(Matrix U, bool is_unit)
{
    if (is_small_inverse(U.rows) && kernel(invert_small_upper)(&U, is_unit)) return;
    if (U.rows == 1) {
        at(U, 0, 0) = divide(1, at(U, 0, 0));
        return;
    }

    Quadrants q = split(U, split_point(U.rows));
    invert_upper(q.a11, is_unit);
    multiply_left((Triangle){operand(q.a11), true, is_unit}, q.a12);
    trsm_right(-1, (Triangle){operand(q.a22), true, is_unit}, q.a12);
    invert_upper(q.a22, is_unit);
}

Index invert_triangle(char uplo, char diag, Matrix T)
{
    bool is_unit = is(diag, 'U');
    Matrix U = is(uplo, 'U') ? T : reversed(T);
    if (is_small_inverse(U.rows) && kernel(invert_small_upper)(&U, is_unit)) return 0;

    Index zero = is_unit ? 0 : first_zero_on_diagonal(T);
    if (!zero) invert_upper(U, is_unit);
    return zero;
}

void multiply_by_own_adjoint(Matrix U)
{
    if (is_small_inverse(U.rows)) {
        kernel(multiply_small_by_adjoint)(&U);
        return;
    }

    Quadrants q = split(U, split_point(U.rows));
    multiply_by_own_adjoint(q.a11);
    syrk(HERMITIAN, 1, conjugated(q.a12), 1, transposed(q.a11));
    multiply_right(lower(adjoint(q.a22)), q.a12);
    multiply_by_own_adjoint(q.a22);
}
