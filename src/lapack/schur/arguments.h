/* Arguments that the entries of this folder share. */
#pragma once

#include "blas/blas.h"
#include "core/arguments.h"
#include "lapack/schur/iteration.h"
#include "lapack/schur/moves.h"

/* Checks ilo and ihi, and gives the rows from one to the other. */
static inline Range active_argument(Call *call, Index n, Index ilo, Index ihi)
{
    require(call, ilo, ilo >= 1 && ilo <= max(n, 1));
    require(call, ihi, ihi >= min(ilo, n) && ihi <= n);
    return (Range){ilo - 1, ihi};
}

/* n by cols, or with no rows if it is not wanted. */
#define optional_matrix(call, wanted, data, n, cols, ld)                                           \
    (require(call, ld,                                                                             \
             (ld) >= least_leading_dimension(call, (wanted) ? (n) : 0, (wanted) ? (cols) : 0)),    \
     matrix_in_layout(call, data, (wanted) ? (n) : 0, cols, ld))

/* Leaves a selected pair marked by its first member alone. */
static inline void mark_pair(Integers select, Index k)
{
    set_integer(select, k, is_block_selected(select, k, 2));
    set_integer(select, k + 1, false);
}

/* For the auxiliary routines, which update rows iloz to ihiz of Z. */
static inline Schur iteration_argument(bool wantt, bool wantz, Index n, Scalar *h, Index ldh,
                                       Spectrum w, Index iloz, Index ihiz, Scalar *z, Index ldz)
{
    Matrix Z = row_range(column_major(z, n, n, ldz), wantz ? iloz - 1 : 0, wantz ? ihiz : 0);
    return (Schur){column_major(h, n, n, ldh), Z, w, wantt};
}
