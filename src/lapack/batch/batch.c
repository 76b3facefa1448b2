#include "lapack/batch/batch.h"

#include "lapack/cholesky/cholesky.h"
#include "lapack/kernels/batch_across.h"
#include "lapack/lu/lu.h"
#include "lapack/symmetric_eigen/eigen.h"

#include <string.h>

static void solve_in_turn(const void *problems, Range members)
{
    for (Index i = members.from; i < members.to; i++) solve_alone(problems, i, 1);
}

/* `cost` is the time of a member, in units of LU's. */
static void solve_batch(const Problems *p, MembersTask *across, Index largest_across, double cost)
{
    Index m = p->A.first.rows, n = p->A.first.cols, nrhs = p->B.first.cols;
    if (p->count == 0) return;
    memset(p->info.data, 0, (size_t)p->count * (p->info.wide ? sizeof(Index) : sizeof(int32_t)));
    if (min(m, n) == 0) return;

    bool is_tiny = max(max(m, n), nrhs) <= largest_across;
    /* If memory runs out, the members that were not finished keep this. */
    for (Index i = 0; !is_tiny && i < p->count; i++) set_integer(p->info, i, OUT_OF_MEMORY);
    double elements = (double)(m * n * REALS_PER_SCALAR);
    for_members(p->count, cost * elements * (0.5 + (double)(min(m, n) + 3 * nrhs) / 100),
                is_tiny ? across : solve_in_turn, p);
}

/* Beyond this the ordinary kernels fill their vectors too, and a group outgrows the first cache. */
static Index largest_system(void) { return tuned(min(2 * kernel(members_across)() + 4, 20), 9); }

static Index lu_alone(const Problems *p, Index i)
{
    Matrix A = member(p->A, i);
    Integers pivots = pivots_of_member(p, i);
    if (p->B.first.cols == 0) return p->factors ? lu(A, pivots) : 0;
    if (p->factors) return lu_and_solve(A, pivots, member(p->B, i));
    lu_solve(p->option, A, pivots, member(p->B, i));
    return 0;
}

void lu_batch(Problems *problems)
{
    problems->alone = lu_alone;
    solve_batch(problems, kernel(lu_across), largest_system(), 1);
}

static Index cholesky_alone(const Problems *p, Index i)
{
    Matrix A = member(p->A, i);
    Index failed = cholesky(transposed_if(is(p->option, 'U'), A));
    if (!failed && p->B.first.cols > 0)
        cholesky_solve(is(p->option, 'U') ? adjoint(A) : operand(A), member(p->B, i));
    return failed;
}

void cholesky_batch(Problems *problems)
{
    problems->alone = cholesky_alone;
    solve_batch(problems, kernel(cholesky_across), largest_system(), 0.5);
}

static Index eigen_alone(const Problems *p, Index i)
{
    return hermitian_eigen(p->factors, p->option, member(p->A, i),
                           p->eigenvalues + i * p->vector_stride);
}

void eigen_batch(Problems *problems)
{
    problems->alone = eigen_alone;
    solve_batch(problems, kernel(jacobi_across), tuned(min(kernel(members_across)() + 4, 16), 9),
                15);
}
