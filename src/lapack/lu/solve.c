#include "lapack/lu/lu.h"
#include "lapack/triangular/factored_solve.h"

void(lu_solve)(char trans, Operand LU, Integers pivots, Matrix B)
{
    if (is(trans, 'N')) {
        swap_rows(B, pivots, 0, B.rows, false);
        solve_factored(unit_lower(LU), upper(LU), B);
    } else {
        solve_factored(lower(op(trans, LU)), unit_upper(op(trans, LU)), B);
        swap_rows(B, pivots, 0, B.rows, true);
    }
}
