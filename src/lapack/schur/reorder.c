/* Bai and Demmel, "On swapping diagonal blocks in real Schur form", LAA 186, 1993. */
#include "lapack/schur/reorder.h"

#include "blas/blas.h"
#include "blas/level1/rotations.h"

#include "lapack/schur/sylvester.h"

static void rotate_columns(Matrix X, Index k, Real c, Scalar s)
{
    if (X.rows > 0) rotate(column(X, k), column(X, k + 1), c, s);
}

void rotate_around_block(Matrix T, Index k, bool whole, Matrix Q, Real c, Scalar s)
{
    rotate_columns(Q, k, c, conjugate(s));
    if (!whole) return;
    rotate_columns(transposed(column_range(T, k + 2, T.cols)), k, c, s);
    rotate_columns(row_range(T, 0, k), k, c, conjugate(s));
}

void standardize_block(Matrix T, Index k, bool whole, Matrix Q)
{
    Matrix B = block(T, k, k, 2, 2);
    StandardBlock s =
        standard_form(re(at(B, 0, 0)), re(at(B, 0, 1)), re(at(B, 1, 0)), re(at(B, 1, 1)));
    at(B, 0, 0) = s.a, at(B, 0, 1) = s.b, at(B, 1, 0) = s.c, at(B, 1, 1) = s.d;
    if (s.sine != 0 || s.cosine != 1) rotate_around_block(T, k, whole, Q, s.cosine, s.sine);
}

static void exchange_eigenvalues(Matrix T, Matrix Q, Index k)
{
    Rotation g = make_rotation(at(T, k, k + 1), at(T, k + 1, k + 1) - at(T, k, k));
    rotate_around_block(T, k, true, Q, g.c, g.s);
    SWAP(at(T, k, k), at(T, k + 1, k + 1));
}

/* With D11 X - X D22 = scale D12, the columns of (-X; scale) span D22's invariant subspace. */
static void find_exchange(Matrix D, Index n1, Matrix U)
{
    Index n2 = D.rows - n1;
    Quadrants q = split(D, n1);
    Scalar elements[8] = {0};
    Matrix basis = matrix_view(elements, D.rows, n2, 1, 4), X = row_range(basis, 0, n1);
    for (Index j = 0; j < n2; j++)
        for (Index i = 0; i < n1; i++) at(X, i, j) = -at(q.a12, i, j);
    Real size = larger(small_size(q.a11), small_size(q.a22));
    Safeguards guards = {least_pivot_for(size), 1 / TINY, 0};
    Real scale = solve_tiny_sylvester(operand(q.a11), -1, operand(q.a22), X, &guards);
    for (Index j = 0; j < n2; j++) at(basis, n1 + j, j) = scale;
    /* For n1 = 1, one reflector will do: it takes the subspace's normal to the last axis. */
    Scalar normal[] = {-elements[4], -elements[0], scale};
    if (n1 == 1) complete_basis(vector(normal, 3), reversed(U));
    else complete_basis(basis, U);
}

bool exchange_blocks(const Pencil *p, Index k, Index n1, Index n2)
{
    if (IS_COMPLEX || n1 + n2 == 2) return exchange_eigenvalues(p->A, p->Z, k), true;

    Index n = n1 + n2;
    BlockStorage storage;
    Pencil local = small_block(p, n, &storage);
    Matrix D = local.A, corner = block(D, n2, 0, n1, n2);
    extract_block(p, k, &local);
    Real norm = small_size(D);
    find_exchange(D, n1, local.Z);
    multiply_in_place(D, local.Z);
    multiply_in_place(transposed(D), local.Z);
    Real error = small_size(corner);
    clear_small(corner);
    if (n1 == 1 || n2 == 1) { /* A real eigenvalue keeps its bits. */
        Index from = n1 == 1 ? 0 : n - 1, to = n - 1 - from;
        error = larger(error, abs1(at(D, to, to) - at(p->A, k + from, k + from)));
        at(D, to, to) = at(p->A, k + from, k + from);
    }
    if (error > larger(10 * ULP * norm, TINY)) return false;

    if (n2 == 2) standardize_block(D, 0, true, local.Z);
    if (n1 == 2) standardize_block(D, n2, true, local.Z);
    restore_block(p, k, &local, true);
    return true;
}
