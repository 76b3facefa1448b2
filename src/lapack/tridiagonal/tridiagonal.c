#include "lapack/tridiagonal/tridiagonal.h"

#include "core/threads.h"

/* Exactly one of the two factorizations is given. */
typedef struct {
    char trans;
    const Tridiagonal *general;
    const DefiniteTridiagonal *definite;
    Matrix B;
    Index pieces;
} Solve;

static void solve_share(void *context, Index piece)
{
    const Solve *s = context;
    Range cols = s->pieces == 1 ? (Range){0, s->B.cols} : share_of(s->B.cols, 1, s->pieces, piece);
    for (Index j = cols.from; j < cols.to; j++) {
        Scalar *x = &at(s->B, 0, j);
        if (s->general) kernel(substitute_tridiagonal)(s->trans, s->general, x, s->B.row_stride);
        else kernel(substitute_definite_tridiagonal)(s->definite, x, s->B.row_stride);
    }
}

static void solve_columns(Solve *s)
{
    if (s->B.rows == 0) return;
    s->pieces = clamp(s->B.cols, 1, threads_for(3.0 * (double)s->B.rows * (double)s->B.cols));
    if (s->pieces == 1) solve_share(s, 0);
    else parallel_for(s->pieces, s->pieces, solve_share, s);
}

void tridiagonal_lu_solve(char trans, const Tridiagonal *LU, Matrix B)
{
    solve_columns(&(Solve){.trans = trans, .general = LU, .B = B});
}

void tridiagonal_ldl_solve(const DefiniteTridiagonal *F, Matrix B)
{
    solve_columns(&(Solve){.definite = F, .B = B});
}

static void solve_general(const System *system, char trans, Matrix B)
{
    tridiagonal_lu_solve(trans, system->context, B);
}

static Index factor_general(const System *system)
{
    const Tridiagonal *LU = system->context;
    Operand A = system->A.matrix;
    for (Index i = 0; i < LU->n; i++) {
        LU->middle[i] = at(A, i, i);
        if (i > 0) LU->below[i - 1] = at(A, i, i - 1), LU->above[i - 1] = at(A, i - 1, i);
    }
    return tridiagonal_lu(LU);
}

System tridiagonal_system(Shaped A, const Tridiagonal *LU)
{
    return (System){A, solve_general, factor_general, .context = LU};
}

static void solve_definite(const System *system, char trans UNUSED, Matrix B)
{
    tridiagonal_ldl_solve(system->context, B);
}

static Index factor_definite(const System *system)
{
    const DefiniteTridiagonal *F = system->context;
    Operand A = transposed_if(F->conjugate, system->A.matrix);
    for (Index i = 0; i < F->n; i++) {
        F->middle[i] = re(at(A, i, i));
        if (i > 0) F->below[i - 1] = at(A, i, i - 1);
    }
    return tridiagonal_ldl(F);
}

/* |A^-1| is the inverse of the matrix with -|l| in place of each multiplier l, so one solve with a
 * vector of ones gives its norm (Higham, SISC 7, 1986). */
static Real definite_inverse_norm(const System *system)
{
    OPEN_SCRATCH(scratch);
    const DefiniteTridiagonal *F = system->context;
    Real *x = take(&scratch, Real, F->n), largest = 0;
    for (Index i = 0; i < F->n; i++) {
        if (F->middle[i] <= 0) return INFINITY;
        x[i] = 1 + (i > 0 ? modulus(F->below[i - 1]) * x[i - 1] : 0);
    }
    for (Index i = F->n - 1; i >= 0; i--) {
        x[i] = x[i] / F->middle[i] + (i < F->n - 1 ? modulus(F->below[i]) * x[i + 1] : 0);
        largest = larger(largest, x[i]);
    }
    return largest;
}

System definite_tridiagonal_system(Shaped half, const DefiniteTridiagonal *F)
{
    return (System){with_mirror_image(HERMITIAN, half), solve_definite, factor_definite,
                    definite_inverse_norm, .context = F};
}

Shaped tridiagonal_as_band(Scratch *scratch, Index n, const Scalar *below, const Scalar *middle,
                           const Real *real_middle, const Scalar *above)
{
    Matrix A = view(take(scratch, Scalar, 3 * n + 1) + 1, n, n, 1, 2);
    for (Index j = 0; j < n; j++) {
        at(A, j, j) = middle ? middle[j] : real_middle[j];
        if (below && j + 1 < n) at(A, j + 1, j) = below[j];
        if (above && j + 1 < n) at(A, j, j + 1) = above[j];
    }
    return shaped_band(A, below != NULL, above != NULL);
}
