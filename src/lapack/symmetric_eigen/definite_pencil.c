#include "lapack/symmetric_eigen/definite_pencil.h"

#include "blas/blas.h"
#include "core/settings.h"
#include "lapack/cholesky/cholesky.h"

/* The recursion below with k = 1, in scalars: for orders at which calls cost more than arithmetic. */
static void invert_tiny(Matrix A, Operand L)
{
    for (Index k = 0, n = A.rows; k < n; k++) {
        Real pivot = re(at(L, k, k)), corner = re(at(A, k, k)) / pivot / pivot;
        at(A, k, k) = corner;
        for (Index i = k + 1; i < n; i++)
            at(A, i, k) = at(A, i, k) / pivot - corner / 2 * at(L, i, k);
        for (Index j = k + 1; j < n; j++)
            for (Index i = j; i < n; i++)
                at(A, i, j) -= mul(at(A, i, k), conjugate(at(L, j, k))) +
                               mul(at(L, i, k), conjugate(at(A, j, k)));
        for (Index i = k + 1; i < n; i++) {
            Scalar sum = at(A, i, k) - corner / 2 * at(L, i, k);
            for (Index j = k + 1; j < i; j++) sum -= mul(at(L, i, j), at(A, j, k));
            at(A, i, k) = sum / re(at(L, i, i));
        }
    }
}

static void reduce_leaf(bool inverts, Matrix A, Operand L)
{
    OPEN_SCRATCH(scratch);
    Matrix whole = new_matrix(&scratch, A.rows, A.rows);
    expand_symmetric(HERMITIAN, A, whole);
    if (inverts) {
        solve_right(upper(adjoint(L)), whole);
        solve_left(lower(L), whole);
    } else {
        multiply_right(lower(L), whole);
        multiply_left(upper(adjoint(L)), whole);
    }
    copy_part(LOWER, whole, A);
    make_diagonal_real(A);
}

static void add(Matrix W, Matrix A)
{
    if (A.row_stride != 1) W = transposed(W), A = transposed(A);
    for (Index j = 0; j < A.cols; j++) axpy(1, column(W, j), column(A, j));
}

/* Adding half of a product before the update of rank 2k, and half after, keeps that Hermitian. */
static void couple(bool inverts, Quadrants a, Operand L21)
{
    OPEN_SCRATCH(scratch);
    Matrix half = a.a21.row_stride == 1 ? new_matrix(&scratch, L21.rows, L21.cols)
                                        : transposed(new_matrix(&scratch, L21.cols, L21.rows));
    if (inverts)
        symm(HERMITIAN, (Real)-0.5, conjugated(a.a11), transposed(L21), 0, transposed(half));
    else symm(HERMITIAN, (Real)0.5, a.a22, L21, 0, half);
    add(half, a.a21);
    if (inverts) syr2k(HERMITIAN, -1, a.a21, L21, 1, a.a22);
    else syr2k(HERMITIAN, 1, adjoint(a.a21), adjoint(L21), 1, a.a11);
    add(half, a.a21);
}

static void reduce_lower(bool inverts, Matrix A, Operand L)
{
    Index n = A.rows;
    if (inverts && n <= tuned(5, 2)) {
        invert_tiny(A, L);
        return;
    }
    if (n <= tuned(64, 3)) {
        reduce_leaf(inverts, A, L);
        return;
    }
    Index narrow = min(split_point(n), tuned(240, 8)), k = inverts ? narrow : n - narrow;
    Quadrants a = split(A, k);
    Operand L11 = block(L, 0, 0, k, k), L22 = trailing(L, k, k);
    reduce_lower(inverts, a.a11, L11);
    if (inverts) solve_right(upper(adjoint(L11)), a.a21);
    else multiply_right(lower(L11), a.a21);
    couple(inverts, a, block(L, k, 0, n - k, k));
    if (inverts) solve_left(lower(L22), a.a21);
    else multiply_left(upper(adjoint(L22)), a.a21);
    reduce_lower(inverts, a.a22, L22);
}

void reduce_pencil(Index type, char uplo, Matrix A, Operand factor)
{
    bool is_upper = is(uplo, 'U');
    if (A.rows > 0)
        reduce_lower(type == 1, transposed_if(is_upper, A), transposed_if(is_upper, factor));
}

Index pencil_failure(Index failed, Matrix factor, Real *w)
{
    Index n = factor.rows;
    for (Index j = 0; j < n && !failed; j++)
        if (!is_finite(at(factor, j, j))) failed = j + 1;
    for (Index j = 0; j < n && failed; j++) w[j] = NAN;
    return failed ? n + failed : 0;
}

Index factor_and_reduce_pencil(Index type, char uplo, Matrix A, Matrix B, Real *w)
{
    Index failed = pencil_failure(cholesky(transposed_if(is(uplo, 'U'), B)), B, w);
    if (!failed) reduce_pencil(type, uplo, A, operand(B));
    return failed;
}

void recover_pencil_vectors(Index type, char uplo, Operand factor, Matrix Z)
{
    Operand L = is(uplo, 'U') ? adjoint(factor) : factor;
    if (type == 3) multiply_left(lower(L), Z);
    else solve_left(upper(adjoint(L)), Z);
}
