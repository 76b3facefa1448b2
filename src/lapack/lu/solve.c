#include "blas/blas.h"
#include "lapack/lu/lu.h"

void(lu_solve)(char trans, Operand LU, Integers pivots, Matrix B)
{
    if (is(trans, 'N')) {
        swap_rows(B, pivots, 0, B.rows, false);
        solve_left(unit_lower(LU), B);
        solve_left(upper(LU), B);
    } else {
        solve_left(triangle_op(trans, upper(LU)), B);
        solve_left(triangle_op(trans, unit_lower(LU)), B);
        swap_rows(B, pivots, 0, B.rows, true);
    }
}
