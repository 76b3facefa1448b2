/* Aasen's method by blocks, looking left: Ballard and others, "Communication-avoiding symmetric-
 * indefinite factorization" (SIMAX 35, 2014). With H = T L', block column j of A = L H gives T's
 * diagonal block, and then, by an LU factorization, the block under it and L's next block column. */
#include "blas/blas.h"
#include "lapack/band/band.h"
#include "lapack/indefinite/aasen.h"
#include "lapack/indefinite/ldl.h"
#include "lapack/lu/lu.h"

/* Blocks are named by their first row or column. */
typedef struct {
    Symmetry symmetry;
    Index width;
    Matrix A;
    Matrix T; /* a band wide enough for whole blocks */
    Matrix H; /* block column j */
} Reduction;

static Index block_order(const Reduction *r, Index j) { return min(r->width, r->A.rows - j); }

/* L's block columns [from, to), in rows [i, end). Its diagonal blocks have their 1s and 0s. */
static Matrix part_of_l(const Reduction *r, Index i, Index end, Index from, Index to)
{
    return block(r->A, i, from - r->width, end - i, to - from);
}

/* Block i of H, from T's columns before `end`. L's first block column is zero in these rows. */
static void form_h(const Reduction *r, Index j, Index i, Index end)
{
    Index from = max(i - r->width, r->width), rows = block_order(r, i);
    gemm(1, block(r->T, i, from, rows, end - from),
         mirrored(r->symmetry, part_of_l(r, j, j + block_order(r, j), from, end)), 0,
         block(r->H, i, 0, rows, block_order(r, j)));
}

static void find_diagonal_block(const Reduction *r, Index j)
{
    Index width = r->width, k = block_order(r, j);
    Matrix T = block(r->T, j, j, k, k);
    expand_symmetric(r->symmetry, block(r->A, j, j, k, k), T);
    if (j == 0) return;

    for (Index i = width; i <= j; i += width)
        form_h(r, j, i, i == j ? j : min(i + 2 * width, j + k));
    gemm(-1, part_of_l(r, j, j + k, width, j + k), block(r->H, width, 0, j + k - width, k), 1, T);
    Matrix L = part_of_l(r, j, j + k, j, j + k);
    solve_left(unit_lower(L), T);
    solve_right(unit_upper(mirrored(r->symmetry, L)), T);

    /* The mean of T and T' solves L T L' = C as well as they do; either triangle alone need not. */
    bool is_hermitian = r->symmetry == HERMITIAN;
    for (Index c = 0; c < k; c++)
        for (Index i = c; i < k; i++) {
            Scalar mean = at(T, i, c) / (Real)2 + conjugate_if(is_hermitian, at(T, c, i)) / (Real)2;
            at(T, c, i) = conjugate_if(is_hermitian, at(T, i, c) = mean);
        }
}

static void factor_panel(const Reduction *r, Index j, Integers pivots)
{
    Index n = r->A.rows, width = r->width, next = j + width, k = block_order(r, next);
    Matrix panel = block(r->A, next, j, n - next, width), below = block(r->T, next, j, k, width);
    if (j > 0) {
        form_h(r, j, j, next);
        gemm(-1, part_of_l(r, next, n, width, next), row_range(r->H, width, next), 1, panel);
    }
    lu(panel, integers_from(pivots, next));

    Matrix U = row_range(panel, 0, k);
    fill(0, below);
    copy_part(UPPER, U, below);
    fill_part(UPPER, 0, U);
    fill(1, diagonal(U));
    if (j > 0)
        solve_right(unit_upper(mirrored(r->symmetry, part_of_l(r, j, next, j, next))), below);
    copy(mirrored(r->symmetry, below), block(r->T, j, next, width, k));

    for (Index i = 0; i < k; i++) {
        Index partner = integer_at(pivots, next + i) - 1;
        swap_symmetric(r->symmetry, trailing(r->A, next, next), i, partner);
        set_integer(pivots, next + i, next + partner + 1);
    }
    swap_rows(column_range(r->A, 0, j), pivots, next, next + k, false);
}

Index aasen_two_stage(Symmetry symmetry, Matrix A, bool conjugates_band, const TwoStage *F)
{
    OPEN_SCRATCH(scratch);
    Index n = A.rows, width = F->T.below;
    Reduction r = {symmetry, width, A, new_band(&scratch, n, n, 2 * width, 2 * width).matrix,
                   new_matrix(&scratch, n, width)};
    for (Index i = 0; i < min(width, n); i++) set_integer(F->pivots, i, i + 1);
    for (Index j = 0; j < n; j += width) {
        find_diagonal_block(&r, j);
        if (j + width < n) factor_panel(&r, j, F->pivots);
    }
    copy_band(band_of(conjugated_if(conjugates_band, r.T), width, width), F->T.matrix);
    return band_lu(F->T, F->band_pivots);
}
