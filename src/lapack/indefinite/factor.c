/* The factorization by panels, and the changes between its two storage forms. */
#include "blas/blas.h"
#include "lapack/kernels/ldl.h"

void swap_symmetric(Symmetry symmetry, Matrix A, Index i, Index j)
{
    if (i == j) return;
    if (i > j) SWAP(i, j);
    bool flips = symmetry == HERMITIAN;
    for (Index k = 0; k < i; k++) SWAP(at(A, i, k), at(A, j, k));
    SWAP(at(A, i, i), at(A, j, j));
    for (Index k = i + 1; k < j; k++) {
        Scalar held = at(A, k, i);
        at(A, k, i) = conjugate_if(flips, at(A, j, k));
        at(A, j, k) = conjugate_if(flips, held);
    }
    at(A, j, i) = conjugate_if(flips, at(A, j, i));
    for (Index k = j + 1; k < A.rows; k++) SWAP(at(A, k, i), at(A, k, j));
}

/* Applies to each of the first columns of L the interchanges of the steps after its own, or undoes
 * them; and moves D's subdiagonal out of A, or in. */
static void convert(const Ldl *F, Index columns, bool separates)
{
    OPEN_SCRATCH(scratch);
    Index *partner = take(&scratch, Index, columns + 1);
    Matrix A = F->A;
    Step step;
    for (Index k = 0; k < columns; k += step.order) {
        step = step_at(F, k);
        partner[k] = step.partner[0], partner[k + 1] = step.partner[1];
    }
    for (Index k = 0; k < columns; k += step.order) {
        step = step_at(F, k);
        Index rest = k + step.order;
        for (Index j = k; j < rest; j++) {
            if (separates) element(F->e, j) = 0;
            for (Index later = rest; later < columns; later++) {
                Index i = separates ? later : columns - 1 - (later - rest);
                SWAP(at(A, i, j), at(A, partner[i], j));
            }
        }
        if (step.order == 2 && separates) SWAP(at(A, k + 1, k), element(F->e, k));
        else if (step.order == 2) at(A, k + 1, k) = element(F->e, k);
    }
}

void separate_factors(const Ldl *F, Index columns) { convert(F, columns, true); }
void merge_factors(const Ldl *F) { convert(F, F->A.rows, false); }

/* Wide panels make the update efficient, and their own work, which is not of level 3, dear. */
static Index panel_width(Index remaining)
{
    if (remaining <= tuned(PICK(128, 96, 96, 64), 7)) return remaining;
    return tuned(remaining < 600 ? 24 : remaining < 1500 ? 40 : 56, 4);
}

Index ldl_partial(const Ldl *F, Index least, Index *done)
{
    Index n = F->A.rows;
    LdlPanel panel = {0};
    for (; panel.first < least; panel.first += panel.done) {
        OPEN_SCRATCH(scratch);
        Index m = n - panel.first;
        panel.least = min(panel_width(m), least - panel.first);
        panel.L = new_matrix(&scratch, m, panel.least + 1);
        panel.W = new_matrix(&scratch, m, panel.least + 1);
        kernel(factor_ldl_panel)(F, &panel);

        Index k = panel.done;
        if (k < m)
            gemm_part(LOWER, -1, block(panel.L, k, 0, m - k, k),
                      transposed(block(panel.W, k, 0, m - k, k)), 1,
                      trailing(F->A, panel.first + k, panel.first + k));
    }
    *done = panel.first;
    if (F->symmetry == HERMITIAN) make_diagonal_real(trailing(F->A, *done, *done));
    if (F->scheme == ROOK_SEPARATE) separate_factors(F, *done);
    return panel.info;
}

Index ldl(const Ldl *F)
{
    Index done;
    return ldl_partial(F, F->A.rows, &done);
}
