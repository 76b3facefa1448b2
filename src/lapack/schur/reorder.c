/* Bai and Demmel, "On swapping diagonal blocks in real Schur form", LAA 186, 1993. */
#include "lapack/schur/reorder.h"

#include "blas/blas.h"
#include "lapack/auxiliary/rotations.h"
#include "lapack/kernels/francis.h"
#include "lapack/schur/sylvester.h"

static void rotate_columns(Matrix X, Index k, Real c, Scalar s)
{
    if (X.rows > 0) rotate(column(X, k), column(X, k + 1), c, s);
}

static void rotate_around_block(Matrix T, Index k, Real c, Scalar s)
{
    rotate_columns(transposed(column_range(T, k + 2, T.cols)), k, c, s);
    rotate_columns(row_range(T, 0, k), k, c, conjugate(s));
}

void standardize_block(Matrix T, Index k, bool whole, Matrix Q)
{
    Matrix B = block(T, k, k, 2, 2);
    StandardBlock s =
        standard_form(re(at(B, 0, 0)), re(at(B, 0, 1)), re(at(B, 1, 0)), re(at(B, 1, 1)));
    at(B, 0, 0) = s.a, at(B, 0, 1) = s.b, at(B, 1, 0) = s.c, at(B, 1, 1) = s.d;
    if (s.sine == 0 && s.cosine == 1) return;
    if (whole) rotate_around_block(T, k, s.cosine, s.sine);
    rotate_columns(Q, k, s.cosine, s.sine);
}

static void swap_eigenvalues(Matrix T, Matrix Q, Index k)
{
    Rotation g = make_rotation(at(T, k, k + 1), at(T, k + 1, k + 1) - at(T, k, k));
    rotate_around_block(T, k, g.c, g.s);
    rotate_columns(Q, k, g.c, conjugate(g.s));
    SWAP(at(T, k, k), at(T, k + 1, k + 1));
}

/* n2 reflectors of order n1 + 1, each one place further on. */
typedef struct {
    ShortReflector reflectors[2];
    Index n1, n2;
} Exchange;

static void apply_exchange(const Exchange *e, bool conjugates, Matrix X)
{
    for (Index j = 0; j < e->n2 && X.rows > 0; j++) {
        Matrix columns = column_range(X, j, j + e->n1 + 1);
        kernel(reflect_short)(&e->reflectors[j], conjugates, &columns);
    }
}

/* With D11 X - X D22 = scale D12, the columns of (-X; scale) span D22's invariant subspace. */
static Exchange find_exchange(Matrix D, Index n1)
{
    Exchange e = {.n1 = n1, .n2 = D.rows - n1};
    Quadrants q = split(D, n1);
    Scalar basis[2][4] = {{0}};
    Matrix X = matrix_view(basis[0], n1, e.n2, 1, 4);
    for (Index j = 0; j < e.n2; j++)
        for (Index i = 0; i < n1; i++) at(X, i, j) = -at(q.a12, i, j);
    Real diagonal_size = 0;
    for (Index j = 0; j < D.cols; j++)
        for (Index i = j < n1 ? 0 : n1; i < D.rows; i++)
            diagonal_size = larger(diagonal_size, abs1(at(D, i, j)));
    Safeguards guards = {larger(ULP * diagonal_size, SAFE_MIN), 1 / TINY, 0};
    basis[0][n1] = basis[1][n1 + 1] =
        solve_tiny_sylvester(operand(q.a11), -1, operand(q.a22), X, &guards);

    kernel(make_short_reflector)(basis[0], &e.reflectors[0]);
    if (e.n2 == 2) {
        Matrix second = matrix_view(basis[1], 1, n1 + 1, 0, 1);
        kernel(reflect_short)(&e.reflectors[0], true, &second);
        kernel(make_short_reflector)(basis[1] + 1, &e.reflectors[1]);
    }
    return e;
}

bool swap_blocks(Matrix T, Matrix Q, Index k, Index n1, Index n2)
{
    if (IS_COMPLEX || n1 + n2 == 2) return swap_eigenvalues(T, Q, k), true;

    /* The exchange is tried on a copy. */
    Index n = n1 + n2;
    Scalar elements[16];
    Matrix old = block(T, k, k, n, n), D = matrix_view(elements, n, n, 4, 1);
    Real norm = 0, error = 0;
    for (Index j = 0; j < n; j++)
        for (Index i = 0; i < n; i++) {
            at(D, i, j) = i >= n1 && j < n1 ? 0 : at(old, i, j);
            norm = larger(norm, abs1(at(D, i, j)));
        }
    Exchange e = find_exchange(D, n1);
    apply_exchange(&e, false, D);
    apply_exchange(&e, true, transposed(D));
    for (Index j = 0; j < n2; j++)
        for (Index i = n2; i < n; i++) error = larger(error, abs1(at(D, i, j))), at(D, i, j) = 0;
    if (n1 == 1 || n2 == 1) { /* A real eigenvalue keeps its bits. */
        Index from = n1 == 1 ? 0 : n - 1, to = n - 1 - from;
        error = larger(error, abs1(at(D, to, to) - at(old, from, from)));
        at(D, to, to) = at(old, from, from);
    }
    if (error > larger(10 * ULP * norm, TINY)) return false;

    for (Index j = 0; j < n; j++)
        for (Index i = 0; i < min(n, j + 2); i++) at(old, i, j) = at(D, i, j);
    apply_exchange(&e, true, transposed(block(T, k, k + n, n, T.cols - k - n)));
    apply_exchange(&e, false, block(T, 0, k, k, n));
    apply_exchange(&e, false, column_range(Q, k, k + n));
    if (n2 == 2) standardize_block(T, k, true, Q);
    if (n1 == 2) standardize_block(T, k + n2, true, Q);
    return true;
}

/* Rounding has made a pair real on its way, so its halves go on one after the other. */
static bool move_halves(Matrix T, Matrix Q, Index *k, Index boundary)
{
    Index second = *k + 1;
    if (boundary <= *k)
        return move_block(T, Q, k, boundary) && move_block(T, Q, &second, boundary + 1);
    return move_block(T, Q, &second, boundary) && move_block(T, Q, k, boundary - 1);
}

bool move_block(Matrix T, Matrix Q, Index *k, Index boundary)
{
    Index order = order_at(T, *k);
    while (*k > boundary || *k + order < boundary) {
        if (order_at(T, *k) < order) return move_halves(T, Q, k, boundary);
        if (*k > boundary) {
            Index other = order_before(T, *k);
            if (!swap_blocks(T, Q, *k - other, other, order)) return false;
            *k -= other;
        } else {
            Index other = order_at(T, *k + order);
            if (!swap_blocks(T, Q, *k, order, other)) return false;
            *k += other;
        }
    }
    return true;
}

bool gather_selected(Matrix T, Matrix Q, Integers select)
{
    for (Index k = 0, gathered = 0, order; k < T.rows; k += order) {
        order = order_at(T, k);
        if (!is_block_selected(select, k, order)) continue;
        Index place = k;
        if (!move_block(T, Q, &place, gathered)) return false;
        gathered += order;
    }
    return true;
}
