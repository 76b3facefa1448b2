#include "lapack/cholesky/cholesky.h"

#include "blas/blas.h"
#include "lapack/kernels/cholesky_leaf.h"
#include "lapack/triangular/factored_solve.h"

Index cholesky(Matrix A)
{
    if (A.rows <= tuned(PICK(288, 240, 192, 144), 20)) return kernel(cholesky_leaf)(&A);

    Index k = split_point(A.rows);
    Quadrants q = split(A, k);
    Index failed = cholesky(q.a11);
    if (failed) return failed;
    solve_right(upper(adjoint(q.a11)), q.a21);
    syrk(HERMITIAN, -1, q.a21, 1, q.a22);
    failed = cholesky(q.a22);
    return failed ? k + failed : 0;
}

void(cholesky_solve)(Operand L, Matrix B) { solve_factored(lower(L), upper(adjoint(L)), B); }
