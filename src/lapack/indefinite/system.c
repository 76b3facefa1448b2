#include "lapack/indefinite/system.h"

#include "blas/blas.h"
#include "core/packed.h"

static void solve(const System *system, char trans, Matrix B)
{
    (void)trans;
    ldl_solve(system->context, B);
}

static Index factor(const System *system)
{
    const Ldl *F = system->context;
    Operand A = system->A.matrix;
    if (has_packed_factors(F)) {
        Index count = packed_size(A.rows);
        copy(vector(A.data, count), writable(vector(packed_factors(F).matrix.data, count)));
    } else copy_part(LOWER, F->is_reversed ? reversed(A) : A, F->A);
    return ldl(F);
}

System indefinite_system(Shaped A, const Ldl *F)
{
    return (System){
        .A = with_mirror_image(F->symmetry, A), .solve = solve, .factor = factor, .context = F};
}
