/* The factorization, by panels. */
#include "blas/blas.h"
#include "lapack/kernels/ldl.h"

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
    Index n = F->A.rows;
    if (n <= tuned(IS_COMPLEX ? 15 : 22, 4) && !F->row_bend) {
        Index info = kernel(factor_tiny_ldl)(F);
        if (F->scheme == ROOK_SEPARATE) separate_factors(F, n);
        return info;
    }
    return has_packed_factors(F) ? on_unpacked(ldl, F) : ldl_partial(F, n, &n);
}
