#include "lapack/cholesky/cholesky.h"

#include "blas/blas.h"

Index cholesky(Matrix A)
{
    if (A.rows == 0) return 0;
    if (A.rows == 1) {
        Real pivot = re(at(A, 0, 0));
        at(A, 0, 0) = pivot > 0 ? sqrt(pivot) : pivot;
        return !(pivot > 0);
    }

    Index k = split_point(A.rows);
    Quadrants q = split(A, k);
    Index failed = cholesky(q.a11);
    if (failed) return failed;
    solve_right(upper(adjoint(q.a11)), q.a21);
    syrk(HERMITIAN, -1, q.a21, 1, q.a22);
    failed = cholesky(q.a22);
    return failed ? k + failed : 0;
}

void(cholesky_solve)(Operand L, Matrix B)
{
    solve_left(lower(L), B);
    solve_left(upper(adjoint(L)), B);
}
