/* The method of Bartels and Stewart, made recursive as by Jonsson and Kagstrom, ACM TOMS 28, 2002. */
#include "lapack/schur/sylvester.h"

#include "blas/blas.h"
#include "lapack/schur/elimination.h"

enum { LEAF = 16 };

ALWAYS_INLINE Real solve_kronecker(int m, int n, Operand A, Real sign, Operand B, Matrix C,
                                   Safeguards *guards)
{
    SmallSystem M;
    Scalar x[4];
#pragma GCC unroll 4
    for (int row = 0; row < m * n; row++) {
        int i = row % m, j = row / m;
#pragma GCC unroll 4
        for (int k = 0; k < m * n; k++)
            M[row][k] = (k / m == j ? value_at(A, i, k % m) : 0) +
                        (k % m == i ? sign * value_at(B, k / m, j) : 0);
        M[row][m * n] = at(C, i, j);
    }
    Real factor = eliminate(m * n, M, x, guards);
    for (int k = 0; k < m * n; k++) at(C, k % m, k / m) = x[k];
    return factor;
}

ALWAYS_INLINE Real solve_blocks(Operand A, Real sign, Operand B, Matrix C, Safeguards *guards)
{
    if (IS_COMPLEX || A.rows + B.rows == 2) return solve_kronecker(1, 1, A, sign, B, C, guards);
    if (A.rows == 1) return solve_kronecker(1, 2, A, sign, B, C, guards);
    if (B.rows == 1) return solve_kronecker(2, 1, A, sign, B, C, guards);
    return solve_kronecker(2, 2, A, sign, B, C, guards);
}

Real solve_tiny_sylvester(Operand A, Real sign, Operand B, Matrix C, Safeguards *guards)
{
    return solve_blocks(A, sign, B, C, guards);
}

typedef struct {
    Matrix whole;
    Real sign, scale;
    Safeguards guards;
} Equation;

static void shrink(Equation *e, Real factor)
{
    for (Index j = 0; j < e->whole.cols; j++) scale_by_real(factor, column(e->whole, j));
    e->scale *= factor;
}

static void solve_leaf(Equation *e, Operand A, Operand B, Matrix C)
{
    for (Index j = 0, n; j < C.cols; j += n) {
        n = order_at(B, j);
        for (Index end = C.rows, m; end > 0; end -= m) {
            m = order_before(A, end);
            Index i = end - m;
            Scalar x[4];
            Matrix X = matrix_view(x, m, n, 1, 2);
            for (Index q = 0; q < n; q++)
                for (Index p = 0; p < m; p++) {
                    Scalar left = 0, right = 0;
                    for (Index k = C.rows - 1; k >= end; k--)
                        left += mul(value_at(A, i + p, k), at(C, k, j + q));
                    for (Index k = 0; k < j; k++)
                        right += mul(at(C, i + p, k), value_at(B, k, j + q));
                    at(X, p, q) = at(C, i + p, j + q) - e->sign * right - left;
                }
            Real factor =
                solve_blocks(block(A, i, i, m, m), e->sign, block(B, j, j, n, n), X, &e->guards);
            if (factor != 1) shrink(e, factor);
            for (Index q = 0; q < n; q++)
                for (Index p = 0; p < m; p++) at(C, i + p, j + q) = at(X, p, q);
        }
    }
}

static void solve_upper(Equation *e, Operand A, Operand B, Matrix C)
{
    Index m = C.rows, n = C.cols;
    if (max(m, n) <= tuned(LEAF, 4)) {
        solve_leaf(e, A, B, C);
    } else if (m >= n) {
        Index k = block_start(A, m / 2);
        solve_upper(e, trailing(A, k, k), B, row_range(C, k, m));
        gemm(-1, block(A, 0, k, k, m - k), row_range(C, k, m), 1, row_range(C, 0, k));
        solve_upper(e, block(A, 0, 0, k, k), B, row_range(C, 0, k));
    } else {
        Index k = block_start(B, n / 2);
        solve_upper(e, A, block(B, 0, 0, k, k), column_range(C, 0, k));
        gemm(-e->sign, column_range(C, 0, k), block(B, 0, k, k, n - k), 1, column_range(C, k, n));
        solve_upper(e, A, trailing(B, k, k), column_range(C, k, n));
    }
}

Real solve_sylvester(char trans_a, Operand A, Real sign, char trans_b, Operand B, Matrix C,
                     Index *perturbed)
{
    *perturbed = 0;
    if (C.rows == 0 || C.cols == 0) return 1;
    Real norm = larger(schur_form_size(A), schur_form_size(B));
    Equation e = {C, sign, 1, {larger(ULP * norm, TINY), ceiling_for(C.rows + C.cols, norm), 0}};
    if (largest_modulus(WHOLE, C) > REAL_MAX / 128) shrink(&e, (Real)1 / 256);

    /* Backwards, a lower triangle is an upper one. */
    if (!is(trans_a, 'N')) A = reversed(op(trans_a, A)), C = rows_reversed(C);
    if (!is(trans_b, 'N')) B = reversed(op(trans_b, B)), C = columns_reversed(C);
    solve_upper(&e, A, B, C);
    *perturbed = e.guards.perturbed;
    return e.scale;
}
