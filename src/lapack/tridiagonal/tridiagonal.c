#include "lapack/tridiagonal/tridiagonal.h"

#include "core/threads.h"

#include <string.h>

typedef struct {
    TridiagonalSolve solve;
    Matrix B;
} Sides;

/* A multiple of the lanes, and the same on any number of threads. */
enum { COLUMNS_IN_PIECE = 64 / sizeof(Scalar) };

static void solve_piece(void *context, Index piece)
{
    const Sides *s = context;
    Index from = piece * COLUMNS_IN_PIECE;
    Matrix B = column_range(s->B, from, min(from + COLUMNS_IN_PIECE, s->B.cols));
    kernel(substitute_tridiagonal)(&s->solve, &B);
}

ALWAYS_INLINE void solve_columns(TridiagonalSolve solve, Matrix B)
{
    if (B.rows == 0) return;
    if (B.cols <= COLUMNS_IN_PIECE) kernel(substitute_tridiagonal)(&solve, &B);
    else
        parallel_for(threads_for((double)B.rows * (double)B.cols),
                     ceil_div(B.cols, COLUMNS_IN_PIECE), solve_piece, &(Sides){solve, B});
}

void tridiagonal_lu_solve(char trans, const Tridiagonal *LU, Matrix B)
{
    solve_columns((TridiagonalSolve){trans, LU, NULL}, B);
}

void tridiagonal_ldl_solve(const DefiniteTridiagonal *F, Matrix B)
{
    solve_columns((TridiagonalSolve){'N', NULL, F}, B);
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
    const DefiniteTridiagonal F = *(const DefiniteTridiagonal *)system->context;
    Real few[64], *x = F.n <= COUNT_OF(few) ? few : take(&scratch, Real, F.n), last = 1;
    for (Index i = 0; i < F.n; i++) {
        if (F.middle[i] <= 0) return INFINITY;
        x[i] = last / F.middle[i];
        if (i < F.n - 1) last = 1 + modulus(F.below[i]) * last;
    }
    Real largest = last /= F.middle[F.n - 1];
    for (Index i = F.n - 2; i >= 0; i--) {
        last = x[i] + modulus(F.below[i]) * last;
        largest = last > largest ? last : largest;
    }
    return isnan(last) ? last : largest;
}

System definite_tridiagonal_system(Shaped half, const DefiniteTridiagonal *F)
{
    return (System){with_mirror_image(HERMITIAN, half), solve_definite, factor_definite,
                    definite_inverse_norm, .context = F};
}

Shaped tridiagonal_as_band(Scratch *scratch, Index n, const Scalar *below, const Scalar *middle,
                           const Real *real_middle, const Scalar *above)
{
    /* Each diagonal is one run, as in a row-major band. */
    Index pitch = n + 1;
    Matrix A = view(take(scratch, Scalar, 3 * pitch) + pitch, n, n, pitch, 1 - pitch);
    for (Index j = 0; j < n; j++) A.data[j] = middle ? middle[j] : real_middle[j];
    if (below && n > 1) memcpy(&at(A, 1, 0), below, (size_t)(n - 1) * sizeof(Scalar));
    if (above && n > 1) memcpy(&at(A, 0, 1), above, (size_t)(n - 1) * sizeof(Scalar));
    return shaped_band(A, below != NULL, above != NULL);
}
