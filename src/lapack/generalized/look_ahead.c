#include "lapack/generalized/look_ahead.h"

#include "blas/blas.h"
#include "lapack/auxiliary/scaling.h"
#include "lapack/lu/lu.h"

/* x := U^-1 (x + y) or U^-1 (x - y), whichever is longer. y is overwritten. */
static void finish_with_better_sign(Operand LU, Matrix x, Matrix y)
{
    trsv(upper(LU), x);
    trsv(upper(LU), y);
    Real unit = larger(sum_abs1(y), SAFE_MIN), agreement = 0;
    for (Index i = 0; i < x.rows; i++)
        agreement += re(mul(conjugate(element(y, i) / unit), element(x, i)));
    axpy(agreement > 0 ? 1 : -1, y, x);
}

/* Each sign is the one that makes more of what is left of x after its step with L. */
static void solve_by_signs(Operand LU, Real amplitude, Matrix x, Matrix spare)
{
    Index n = x.rows;
    Real on_tie = -amplitude;
    for (Index j = 0; j < n - 1; j++) {
        Real gain = re(element(x, j));
        for (Index i = j + 1; i < n; i++)
            gain -=
                re(mul(conjugate(at(LU, i, j)), element(x, i) - mul(at(LU, i, j), element(x, j))));
        element(x, j) += gain == 0 ? on_tie : copysign(amplitude, gain);
        if (gain == 0) on_tie = amplitude; /* Equal signs throughout may cancel. */
        for (Index i = j + 1; i < n; i++) element(x, i) -= mul(at(LU, i, j), element(x, j));
    }
    for (Index i = 0; i < n; i++) element(spare, i) = i == n - 1 ? amplitude : 0;
    finish_with_better_sign(LU, x, spare);
}

/* One step of inverse iteration, from the solution that the signs give. */
static void solve_by_null_vector(Operand LU, Real amplitude, Matrix x, Matrix b, Matrix spare)
{
    fill(0, b);
    solve_by_signs(LU, 1, b, spare);
    divide_by_real(norm2(b), b);
    trsv(triangle_op('C', upper(LU)), b);
    trsv(triangle_op('C', unit_lower(LU)), b);
    rescale(WHOLE, norm2(b), amplitude, b);

    trsv(unit_lower(LU), x);
    trsv(unit_lower(LU), b);
    finish_with_better_sign(LU, x, b);
}

void solve_for_growth(Probe probe, const CompleteFactors *Z, Real amplitude, Matrix x)
{
    Index n = x.rows;
    OPEN_SCRATCH(scratch);
    Matrix spare = new_vector(&scratch, n);
    swap_rows(x, Z->row_pivots, 0, n - 1, false);
    if (probe == BY_SIGNS) solve_by_signs(Z->LU, amplitude, x, spare);
    else solve_by_null_vector(Z->LU, amplitude, x, new_vector(&scratch, n), spare);
    swap_rows(x, Z->column_pivots, 0, n - 1, true);
}
