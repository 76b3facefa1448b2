/* Kagstrom, "A direct method for reordering eigenvalues in the generalized real Schur form", 1993,
 * with the refinement of Camps, Mastronardi, Vandebril and Van Dooren, "Swapping 2 x 2 blocks in the
 * Schur and generalized Schur form", 2020. */
#include "lapack/generalized/reorder.h"

#include "blas/level1/rotations.h"
#include "lapack/generalized/blocks.h"
#include "lapack/generalized/sylvester.h"

enum { REFINEMENTS = 2 };

/* For what is dropped from a block whose largest element lies between 1 and 2. */
#define TOLERANCE (10 * ULP)

/* The new first columns of A and B are parallel. Taking the rotation from the one that the larger
 * eigenvalue favours makes this stable in A and B separately. */
static void swap_eigenvalues(const Pencil *p)
{
    Matrix A = p->A, B = p->B;
    Scalar first = mul(at(A, 0, 0), at(B, 1, 1)), second = mul(at(A, 1, 1), at(B, 0, 0));
    Rotation g = make_rotation(mul(at(A, 1, 1), at(B, 0, 1)) - mul(at(B, 1, 1), at(A, 0, 1)),
                               first - second);
    /* The 0 / 0 of a singular pencil gives way, if the other column is an eigenvector. */
    bool gives_way = g.r == 0 && at(A, 0, 0) == 0 && at(B, 0, 0) == 0;
    if (gives_way) g.c = 0, g.s = 1;
    rotate_block_columns(p, 0, g.c, conjugate(g.s));
    bool follows_a = gives_way ? abs1(at(A, 1, 0)) > abs1(at(B, 1, 0)) : abs1(second) > abs1(first);
    Matrix X = follows_a ? A : B;
    g = make_rotation(at(X, 0, 0), at(X, 1, 0));
    rotate_block_rows(p, 0, g.c, g.s);
}

/* Makes the deflating subspaces of the block `own` the leading ones. It is of order m and starts at
 * that position, and the other block starts at `other`. */
static void lead_with(const Pencil *p, Index own, Index m, Index other)
{
    Index n = p->A.rows;
    Scalar elements[4][16] = {{0}};
    Matrix right = matrix_view(elements[0], n, m, 1, 4),
           left = matrix_view(elements[1], n, m, 1, 4);
    Matrix U = matrix_view(elements[2], n, n, 1, 4), V = matrix_view(elements[3], n, n, 1, 4);
    PencilEquation e = coupling_equation(
        p->A, p->B, (Range){other, other + n - m}, (Range){own, own + m},
        row_range(right, other, other + n - m), row_range(left, other, other + n - m));
    for (Index j = 0; j < m; j++)
        for (Index i = other; i < other + n - m; i++)
            at(right, i, j) = -at(p->A, i, own + j), at(left, i, j) = -at(p->B, i, own + j);
    Real scale = solve_tiny_pencil_sylvester(&e);
    for (Index j = 0; j < m; j++) at(right, own + j, j) = at(left, own + j, j) = scale;
    complete_basis(left, U), complete_basis(right, V);

    multiply_in_place(p->A, V), multiply_in_place(p->B, V), multiply_in_place(p->Z, V);
    multiply_in_place(transposed(p->A), U), multiply_in_place(transposed(p->B), U);
    multiply_in_place(p->Q, U);
}

static bool is_decoupled(const Pencil *p, Index m)
{
    return !(larger(small_size(split(p->A, m).a21), small_size(split(p->B, m).a21)) > TOLERANCE);
}

/* A zero or infinite eigenvalue stays exactly that. */
static void keep_zero(Scalar old, Scalar *moved)
{
    if (old == 0 && abs1(*moved) <= TOLERANCE) *moved = 0;
}

static void finish_block(const Pencil *p, Index from, const Pencil *local, Index to, Index order)
{
    if (order == 1) {
        keep_zero(at(p->A, from, from), &at(local->A, to, to));
        keep_zero(at(p->B, from, from), &at(local->B, to, to));
    } else {
        Rotation g = make_rotation(at(local->B, to, to), at(local->B, to + 1, to));
        rotate_block_rows(local, to, g.c, g.s);
        at(local->B, to + 1, to) = 0;
        standardize_pencil_block(local, to, 2, true);
    }
}

ALWAYS_INLINE bool swap(const Pencil *p, Index k, Index n1, Index n2)
{
    BlockStorage storage;
    Pencil local = small_block(p, n1 + n2, &storage);
    extract_block(p, k, &local);
    Real a_unit = bring_near_one(local.A), b_unit = bring_near_one(local.B);
    if (n1 + n2 == 2) {
        swap_eigenvalues(&local);
    } else {
        lead_with(&local, n1, n2, 0);
        for (int i = 0; i < REFINEMENTS && !is_decoupled(&local, n2); i++)
            lead_with(&local, 0, n2, n2);
    }
    if (!is_decoupled(&local, n2)) return false;

    clear_small(split(local.A, n2).a21), clear_small(split(local.B, n2).a21);
    finish_block(p, k + n1, &local, 0, n2);
    finish_block(p, k, &local, n2, n1);
    scale_small(a_unit, local.A), scale_small(b_unit, local.B);
    restore_block(p, k, &local, true);
    return true;
}

bool swap_pencil_blocks(const Pencil *p, Index k, Index n1, Index n2)
{
    return IS_COMPLEX || n1 + n2 == 2 ? swap(p, k, 1, 1) : swap(p, k, n1, n2);
}

bool gather_pencil_selected(const Pencil *p, Integers select)
{
    bool moved = gather_by_exchanges(swap_pencil_blocks, p, select);
    for (Index k = 0, order; k < p->A.rows; k += order) {
        order = order_at(p->A, k);
        standardize_pencil_block(p, k, order, true);
    }
    return moved;
}
