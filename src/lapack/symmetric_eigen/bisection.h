/* Selected eigenvalues of a finite symmetric tridiagonal matrix by bisection. It has n >= 1. */
#pragma once

#include "core/integers.h"
#include "core/matrix.h"
#include "core/threads.h"
#include "lapack/symmetric_eigen/brackets.h"
#include "lapack/symmetric_eigen/selection.h"

/* The unreduced blocks of a matrix. */
typedef struct {
    Index count;
    Integers ends; /* of each: the row after its last */
} Blocks;

static inline Range block_rows(Blocks blocks, Index b)
{
    return (Range){b > 0 ? integer_at(blocks.ends, b - 1) : 0, integer_at(blocks.ends, b)};
}

static inline Sturm sturm_of_block(const Sturm *T, Range rows)
{
    return sturm_of_elements(rows.to - rows.from, T->d + rows.from, T->squares + rows.from,
                             T->least_pivot);
}

/* Eigenvalues by block, and ascending in each. The arrays have room for n. */
typedef struct {
    Blocks blocks;
    Index count;
    Real *values, *errors;
    Integers owners, places; /* each value's block, and its place there, both from 1 */
} BlockSpectrum;

static inline BlockSpectrum new_block_spectrum(Scratch *scratch, Index n)
{
    return (BlockSpectrum){.blocks.ends = integers_of(take(scratch, Index, n)),
                           .values = take(scratch, Real, n),
                           .errors = take(scratch, Real, n),
                           .owners = integers_of(take(scratch, Index, n)),
                           .places = integers_of(take(scratch, Index, n))};
}

static inline void append_eigenvalue(BlockSpectrum *spectrum, Index b, Bracket found)
{
    Index j = spectrum->count++;
    spectrum->values[j] = middle_of(found), spectrum->errors[j] = radius_of(found);
    set_integer(spectrum->owners, j, b + 1);
    set_integer(spectrum->places, j, found.place + 1);
}

/* The values that lie in the same block as value `first`, from that one on. */
static inline Range values_of_block(const BlockSpectrum *spectrum, Index first)
{
    Index last = first, owner = integer_at(spectrum->owners, first);
    while (last < spectrum->count && integer_at(spectrum->owners, last) == owner) last++;
    return (Range){first, last};
}

/* These take a matrix at a safe scale whose squares between blocks are 0. The first only finds
 * the selected eigenvalues' places in each block, and an interval that holds them. */
Bracket select_in_blocks(Selection s, const Sturm *T, Blocks blocks, Range *places)
    REAL_TYPED(select_in_blocks);
void bisect_blocks(Selection s, const Sturm *T, Real relative, BlockSpectrum *found)
    REAL_TYPED(bisect_blocks);

/* For a matrix at any scale, whose blocks it finds too. */
void bisect(Selection s, Index n, const Real *d, const Real *e, BlockSpectrum *found)
    REAL_TYPED(bisect);

/* The same eigenvalues, by their places. */
Selection selection_by_place(Selection s, Index n, const Real *d, const Real *e)
    REAL_TYPED(selection_by_place);

/* Zeroes the small elements of e and its squares, and their spare last ones. If the threshold is
 * negative, small is under its magnitude; otherwise, under it times the mean of the neighbours in d. */
void split_into_blocks(Index n, const Real *d, Real *e, Real *squares, Real threshold,
                       Blocks *blocks) REAL_TYPED(split_into_blocks);

/* Whether the matrix is scaled diagonally dominant, so that its elements fix even its smallest
 * eigenvalues to high relative accuracy (Barlow and Demmel, SINUM 27, 1990). */
bool has_relative_accuracy(Index n, const Real *d, const Real *e) REAL_TYPED(has_relative_accuracy);
