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

/* x := A^-1 x, where x runs the way the view does. */
void solve_ldl_vector(const Ldl *F, Scalar *x, Index stride) KERNEL(solve_ldl_vector);
