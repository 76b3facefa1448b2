/* The method of Bartels and Stewart, made recursive as by Jonsson and Kagstrom, ACM TOMS 28, 2002. */
#include "lapack/schur/sylvester.h"

#include "blas/blas.h"
#include "lapack/schur/elimination.h"

enum { LEAF = IS_COMPLEX ? 8 : 16 };

/* x holds the right-hand side by columns, and then the solution. */
ALWAYS_INLINE Real solve_kronecker(int m, int n, Operand A, Real sign, Operand B, Scalar x[4],
                                   Safeguards *guards)
{
    SmallSystem M;
    FOR_UNKNOWNS (row, 0, m * n) {
        int i = row % m, j = row / m;
        FOR_UNKNOWNS (k, 0, m * n) {
            Scalar left = value_at(A, i, k % m), right = sign * value_at(B, k / m, j);
            M[row][k] = k == row ? left + right : k / m == j ? left : k % m == i ? right : 0;
        }
        M[row][m * n] = x[row];
    }
    return eliminate(m * n, M, x, guards);
}

Real solve_tiny_sylvester(Operand A, Real sign, Operand B, Matrix C, Safeguards *guards)
{
    Scalar x[4] = {0};
    for (Index j = 0; j < C.cols; j++)
        for (Index i = 0; i < C.rows; i++) x[i + j * C.rows] = at(C, i, j);
    Real factor = IS_COMPLEX || A.rows + B.rows == 2 ? solve_kronecker(1, 1, A, sign, B, x, guards)
                  : A.rows == 1                      ? solve_kronecker(1, 2, A, sign, B, x, guards)
                  : B.rows == 1                      ? solve_kronecker(2, 1, A, sign, B, x, guards)
                                                     : solve_kronecker(2, 2, A, sign, B, x, guards);
    for (Index j = 0; j < C.cols; j++)
        for (Index i = 0; i < C.rows; i++) at(C, i, j) = x[i + j * C.rows];
    return factor;
}

typedef struct {
    Matrix whole;
    Real sign, scale;
    Safeguards guards;
} Equation;

static void shrink(Equation *e, Real factor)
{
    scale_part(WHOLE, factor, e->whole);
    e->scale *= factor;
}

/* The m by n block of X at (i, j), given those below it and to its left. */
ALWAYS_INLINE void solve_block(int m, int n, Equation *e, Operand A, Operand B, Matrix C, Index i,
                               Index j)
{
    Scalar x[4] = {0}, right[4] = {0};
    for (Index k = 0; k < j; k++)
        FOR_UNKNOWNS (u, 0, m * n) right[u] += mul(at(C, i + u % m, k), value_at(B, k, j + u / m));
    FOR_UNKNOWNS (u, 0, m * n) x[u] = at(C, i + u % m, j + u / m) - e->sign * right[u];
    for (Index k = C.rows - 1; k >= i + m; k--)
        FOR_UNKNOWNS (u, 0, m * n) x[u] -= mul(value_at(A, i + u % m, k), at(C, k, j + u / m));
    Real factor =
        solve_kronecker(m, n, trailing(A, i, i), e->sign, trailing(B, j, j), x, &e->guards);
    if (unlikely(factor != 1)) shrink(e, factor);
    FOR_UNKNOWNS (u, 0, m * n) at(C, i + u % m, j + u / m) = x[u];
}

static void solve_leaf(Equation *e, Operand A, Operand B, Matrix C)
{
    for (Index j = 0, n; j < C.cols; j += n) {
        n = order_at(B, j);
        for (Index i = C.rows, m; i > 0;) {
            i -= m = order_before(A, i);
            if (m + n == 2) solve_block(1, 1, e, A, B, C, i, j);
            else if (m == 1) solve_block(1, 2, e, A, B, C, i, j);
            else if (n == 1) solve_block(2, 1, e, A, B, C, i, j);
            else solve_block(2, 2, e, A, B, C, i, j);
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
    if (isnan(norm)) return fill(NAN, C), 1; /* it may lie where it only marks a block */
    Equation e = {C, sign, 1, {least_pivot_for(norm), ceiling_for(C.rows + C.cols, norm), 0}};
    if (largest_modulus(WHOLE, C) > REAL_MAX / 128) shrink(&e, (Real)1 / 256);

    /* Backwards, a lower triangle is an upper one. */
    if (!is(trans_a, 'N')) A = reversed(op(trans_a, A)), C = rows_reversed(C);
    if (!is(trans_b, 'N')) B = reversed(op(trans_b, B)), C = columns_reversed(C);
    solve_upper(&e, A, B, C);
    *perturbed = e.guards.perturbed;
    return e.scale;
}
