/* P A P^T = L D L', where L is unit lower triangular, D has blocks of order 1 and 2, and the prime
 * is the transpose or the adjoint. A = U D U' is the same thing on the reversed view. */
#pragma once

#include "core/integers.h"
#include "lapack/packed/reversed.h"

/* How pivots are chosen and how the factors are stored. In the first two, D's blocks lie whole in A,
 * and each column of L is left as it was before the later interchanges. In the third, L has had them
 * all, and D's subdiagonal is kept apart. */
typedef enum { BUNCH_KAUFMAN, ROOK, ROOK_SEPARATE } Scheme;

typedef struct {
    Matrix A; /* in its lower triangle */
    Matrix e; /* D's subdiagonal, for ROOK_SEPARATE */
    Integers pivots;
    bool is_reversed; /* the views are; the pivots are the caller's, so they are not */
    Symmetry symmetry;
    Scheme scheme;
    Index row_bend, col_bend; /* of a packed A, as in a Shaped */
} Ldl;

/* From the caller's views. Only the functions below that say so write through them. */
static inline Ldl ldl_of(Symmetry symmetry, Scheme scheme, char uplo, Operand A, const Scalar *e,
                         Integers pivots)
{
    Matrix M = writable(A);
    Matrix E = vector((Scalar *)e, e ? A.rows : 0);
    if (is(uplo, 'U')) M = reversed(M), E = rows_reversed(E);
    return (Ldl){M, E, pivots, is(uplo, 'U'), symmetry, scheme, 0, 0};
}
#define ldl_of(symmetry, scheme, uplo, A, e, pivots)                                               \
    ldl_of(symmetry, scheme, uplo, operand(A), e, pivots)

static inline Ldl packed_ldl(Symmetry symmetry, Shaped A, Integers pivots)
{
    Matrix M = writable(shaped_reversed_if(A.above > 0, A).matrix);
    return (Ldl){M, {0}, pivots, A.above > 0, symmetry, BUNCH_KAUFMAN, A.row_bend, A.col_bend};
}

/* The triangle that packed_ldl() was given. */
static inline Shaped packed_factors(const Ldl *F)
{
    Shaped A = shaped_dense(LOWER, F->A);
    A.row_bend = (int)F->row_bend, A.col_bend = (int)F->col_bend;
    return shaped_reversed_if(F->is_reversed, A);
}

static inline bool has_packed_factors(const Ldl *F) { return F->row_bend || F->col_bend; }

static inline bool has_unbroken_columns(const Ldl *F)
{
    return !F->row_bend && (F->A.row_stride == 1 || F->A.row_stride == -1);
}

/* Column j, numbered from row 0, unless the rows bend; and any element, as an lvalue. */
static inline Matrix ldl_column(const Ldl *F, Index j)
{
    return view(&at(F->A, 0, j) + F->col_bend * (j * (j - 1) >> 1), F->A.rows, 1, F->A.row_stride,
                0);
}

static inline Scalar *ldl_address(const Ldl *F, Index i, Index j)
{
    return &element(ldl_column(F, j), i) + F->row_bend * (i * (i - 1) >> 1);
}
#define ldl_at(F, i, j) (*ldl_address(F, i, j))

/* Turns a row of the view into the caller's, counting from 0, and back again. */
static inline Index callers_row(const Ldl *F, Index k)
{
    return F->is_reversed ? F->A.rows - 1 - k : k;
}

static inline void set_pivot(const Ldl *F, Index k, Index partner, bool in_pair)
{
    Index row = callers_row(F, partner) + 1;
    set_integer(F->pivots, callers_row(F, k), in_pair ? -row : row);
}

/* One block of D, and the rows with which its own were interchanged, in order. */
typedef struct {
    Index order, partner[2];
} Step;

/* The step that begins at row k. */
static inline Step step_at(const Ldl *F, Index k)
{
    Index pivot = integer_at(F->pivots, callers_row(F, k));
    Index partner = callers_row(F, max(pivot, -pivot) - 1);
    if (pivot > 0 || k + 1 == F->A.rows) return (Step){1, {partner, 0}};
    if (F->scheme == BUNCH_KAUFMAN) return (Step){2, {k, partner}};
    pivot = integer_at(F->pivots, callers_row(F, k + 1));
    return (Step){2, {partner, callers_row(F, max(pivot, -pivot) - 1)}};
}

/* Where the step that ends just before row `end` begins. */
static inline Index step_before(const Ldl *F, Index end)
{
    return end - 1 - (end > 1 && integer_at(F->pivots, callers_row(F, end - 1)) < 0);
}

/* Interchanges rows and columns i < j of the matrix from (first, first) on. Its rows do not bend. */
ALWAYS_INLINE void swap_from(const Ldl *F, Index first, Index i, Index j)
{
    const bool flips = F->symmetry == HERMITIAN;
    Matrix x = ldl_column(F, i), y = ldl_column(F, j);
    for (Index k = first; k < i; k++) SWAP(ldl_at(F, i, k), ldl_at(F, j, k));
    SWAP(element(x, i), element(y, j));
    for (Index k = i + 1; k < j; k++) {
        Scalar held = element(x, k);
        element(x, k) = conjugate_if(flips, ldl_at(F, j, k));
        ldl_at(F, j, k) = conjugate_if(flips, held);
    }
    element(x, j) = conjugate_if(flips, element(x, j));
    for (Index k = j + 1; k < x.rows; k++) SWAP(element(x, k), element(y, k));
}

/* P := the lower trapezoid from (first, first) on. */
void fetch_factors(const Ldl *F, Index first, Matrix P) TYPED(fetch_factors);

/* For solves: a column-major copy of small factors that lie by rows, or else the factors themselves. */
Ldl with_unbroken_columns(Scratch *scratch, const Ldl *F) TYPED(with_unbroken_columns);

/* Runs a routine on a copy of packed factors in full storage, and packs the result. */
Index on_unpacked(Index routine(const Ldl *), const Ldl *F) TYPED(on_unpacked);

/* Factors in place. Returns 0, or the caller's row, from 1, of the first zero pivot met. */
Index ldl(const Ldl *F) TYPED(ldl);

/* The same for the first `least` columns, or one more to finish a pair; `done` says which. The rest
 * of the matrix becomes their Schur complement. A is not packed. */
Index ldl_partial(const Ldl *F, Index least, Index *done) TYPED(ldl_partial);

/* What ldl() would have returned, found from the factors. */
Index ldl_singular_row(const Ldl *F) TYPED(ldl_singular_row);

/* B := A^-1 B, where B's rows are in the caller's order. */
void ldl_solve(const Ldl *F, Matrix B) TYPED(ldl_solve);

/* Overwrites the factors with the inverse, unless ldl_singular_row(), which it returns, forbids. */
Index ldl_invert(const Ldl *F) TYPED(ldl_invert);

/* Takes the first `columns` columns from the storage of F's scheme to that of ROOK_SEPARATE, or back.
 * The pivots are left alone. */
void separate_factors(const Ldl *F, Index columns) TYPED(separate_factors);
void merge_factors(const Ldl *F) TYPED(merge_factors);

/* Interchanges rows i and j, and columns i and j, of the matrix whose lower triangle A holds. */
void swap_symmetric(Symmetry symmetry, Matrix A, Index i, Index j) TYPED(swap_symmetric);
