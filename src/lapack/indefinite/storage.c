/* Moving the factors: between packed and full storage, and between the schemes' two forms. */
#include "blas/blas.h"
#include "lapack/indefinite/ldl.h"

void fetch_factors(const Ldl *F, Index first, Matrix P)
{
    if (!has_packed_factors(F)) copy_part(LOWER, block(F->A, first, first, P.rows, P.cols), P);
    else if (F->row_bend)
        for (Index i = 0; i < P.rows; i++) {
            Index count = min(i + 1, P.cols);
            copy(view(&ldl_at(F, first + i, first), 1, count, 0, F->A.col_stride),
                 block(P, i, 0, 1, count));
        }
    else
        for (Index j = 0; j < P.cols; j++)
            copy(row_range(ldl_column(F, first + j), first + j, first + P.rows),
                 block(P, j, j, P.rows - j, 1));
}

Ldl with_unbroken_columns(Scratch *scratch, const Ldl *F)
{
    Ldl held = *F;
    Index n = F->A.rows;
    if (has_unbroken_columns(F) || n > tuned(256, 8)) return held;
    held.A = new_matrix(scratch, n, n), held.row_bend = held.col_bend = 0;
    if (F->is_reversed) held.A = reversed(held.A);
    fetch_factors(F, 0, held.A);
    return held;
}

Index on_unpacked(Index routine(const Ldl *), const Ldl *F)
{
    OPEN_SCRATCH(scratch);
    Ldl full = *F;
    Shaped packed = packed_factors(F);
    Matrix M = new_matrix(&scratch, F->A.rows, F->A.rows);
    full.A = F->is_reversed ? reversed(M) : M, full.row_bend = full.col_bend = 0;
    unpack_triangle(packed, M);
    Index info = routine(&full);
    pack_triangle(M, packed);
    return info;
}

void swap_symmetric(Symmetry symmetry, Matrix A, Index i, Index j)
{
    if (i != j) swap_from(&(Ldl){.A = A, .symmetry = symmetry}, 0, min(i, j), max(i, j));
}

ALWAYS_INLINE void swap_row_parts(Matrix A, Index from, Index to, Index i, Index j)
{
    for (Index c = from; i != j && c < to; c++) SWAP(at(A, i, c), at(A, j, c));
}

/* Each step's interchanges go to the columns before it, a band of them at a time for the cache. */
static Index band_width(void) { return tuned(128, 5); }

void separate_factors(const Ldl *factors, Index columns)
{
    const Ldl F = *factors;
    Step step;
    for (Index from = 0, width = band_width(); from < columns; from += width)
        for (Index k = 0; k < columns; k += step.order) {
            step = step_at(&F, k);
            Index to = min(k, from + width);
            swap_row_parts(F.A, from, to, k, step.partner[0]);
            if (step.order == 2) swap_row_parts(F.A, from, to, k + 1, step.partner[1]);
            if (from > 0) continue;
            element(F.e, k) = element(F.e, k + step.order - 1) = 0;
            if (step.order == 2) SWAP(at(F.A, k + 1, k), element(F.e, k));
        }
}

void merge_factors(const Ldl *factors)
{
    const Ldl F = *factors;
    for (Index from = 0, width = band_width(); from < F.A.rows; from += width)
        for (Index end = F.A.rows, k; end > from; end = k) {
            k = step_before(&F, end);
            Step step = step_at(&F, k);
            Index to = min(k, from + width);
            if (step.order == 2) swap_row_parts(F.A, from, to, k + 1, step.partner[1]);
            swap_row_parts(F.A, from, to, k, step.partner[0]);
            if (step.order == 2 && from == 0) at(F.A, k + 1, k) = element(F.e, k);
        }
}
