#pragma once

#include "core/dispatch.h"
#include "lapack/indefinite/ldl.h"

/* Columns of the factorization whose effect on the rest of the matrix is still owed: it is L W^T.
 * Both come from new_matrix(), with a row for each of A's from `first` on, and least + 1 columns. */
typedef struct {
    Index first, least;
    Matrix L, W;
    Index done, info; /* results */
} LdlPanel;

/* Writes the panel's columns to A in the storage of BUNCH_KAUFMAN and ROOK, whatever the scheme. */
void factor_ldl_panel(const Ldl *F, LdlPanel *panel) KERNEL(factor_ldl_panel);

/* B := D^-1 B, for the part of D from row `first` on. */
void solve_ldl_diagonal(const Ldl *F, Index first, const Matrix *B) KERNEL(solve_ldl_diagonal);

/* The rest take packed factors too, unless their rows bend. */

/* A copy from which the compiler can tell that, and that a real matrix needs no conjugates. */
ALWAYS_INLINE Ldl held_by_columns(const Ldl *F)
{
    return (Ldl){F->A,      F->e, F->pivots,  F->is_reversed, IS_COMPLEX ? F->symmetry : SYMMETRIC,
                 F->scheme, 0,    F->col_bend};
}

/* As ldl(), in the same storage as factor_ldl_panel(). */
Index factor_tiny_ldl(const Ldl *F) KERNEL(factor_tiny_ldl);

/* B := A^-1 B, where B's rows run the way the view's do. */
void solve_ldl_vector(const Ldl *F, Scalar *x, Index stride) KERNEL(solve_ldl_vector);
void solve_ldl_in_lanes(const Ldl *F, const Matrix *B) KERNEL(solve_ldl_in_lanes);

/* Inverts the Schur complement from `first` on, of at most this order. The interchanges of
 * ROOK_SEPARATE are left to the caller. */
enum { SMALL_LDL_INVERSE = PICK(200, 160, 128, 112) };
void invert_small_ldl(const Ldl *F, Index first) KERNEL(invert_small_ldl);
