#include "lapack/indefinite/system.h"

#include "blas/blas.h"
#include "core/packed.h"

/* Moves the lower trapezoid from (first, first) on, as F's view numbers it, to or from P. */
static void transfer(const Ldl *F, const Shaped *stored, Index first, Matrix P, bool writes)
{
    for (Index j = 0; j < P.cols; j++) {
        Index column = callers_row(F, first + j);
        if (!stored->row_bend) {
            Matrix line = view(shaped_address(stored, column, column), P.rows - j, 1,
                               (F->is_reversed ? -1 : 1) * stored->matrix.row_stride, 0);
            if (writes) copy(block(P, j, j, P.rows - j, 1), line);
            else copy(line, block(P, j, j, P.rows - j, 1));
            continue;
        }
        for (Index i = j; i < P.rows; i++) {
            Scalar *place = shaped_address(stored, callers_row(F, first + i), column);
            if (writes) *place = at(P, i, j);
            else at(P, i, j) = *place;
        }
    }
}

static void fetch_packed(const Ldl *F, Index first, Matrix P)
{
    transfer(F, F->source, first, P, false);
}

Ldl packed_ldl(Symmetry symmetry, char uplo, const Shaped *packed, Integers pivots)
{
    Ldl F = ldl_of(symmetry, BUNCH_KAUFMAN, uplo, packed->matrix, NULL, pivots);
    F.fetch = fetch_packed, F.source = packed;
    return F;
}

Index on_unpacked(Index routine(const Ldl *), const Ldl *F)
{
    OPEN_SCRATCH(scratch);
    Ldl full = *F;
    full.A = new_matrix(&scratch, F->A.rows, F->A.rows), full.fetch = NULL;
    transfer(F, F->source, 0, full.A, false);
    Index info = routine(&full);
    transfer(F, F->source, 0, full.A, true);
    return info;
}

static void solve(const System *system, char trans, Matrix B)
{
    (void)trans;
    ldl_solve(system->context, B);
}

static Index factor(const System *system)
{
    const Ldl *F = system->context;
    if (!F->fetch) {
        transfer(F, &system->A, 0, F->A, false);
        return ldl(F);
    }
    const Shaped *packed = F->source;
    Index count = packed_size(F->A.rows);
    copy(vector(system->A.matrix.data, count), vector((Scalar *)packed->matrix.data, count));
    return on_unpacked(ldl, F);
}

System indefinite_system(Shaped A, const Ldl *F)
{
    return (System){
        .A = with_mirror_image(F->symmetry, A), .solve = solve, .factor = factor, .context = F};
}
