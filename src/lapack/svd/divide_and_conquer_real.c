#include "lapack/svd/divide_and_conquer.h"

#include "blas/blas.h"
#include "blas/level1/rotations.h"
#include "core/threads.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/scaling.h"
#include "lapack/auxiliary/sorting.h"
#include "lapack/svd/bidiagonal.h"
#include "lapack/symmetric_eigen/secular.h"

typedef struct {
    Real *d, *e;
    Matrix U, V;
    Index failures;
} Subproblem;

void join_bidiagonal_halves(Index row, Real *d, Real alpha, Real beta, Matrix U, Matrix V)
{
    Index n = U.cols;
    OPEN_SCRATCH(scratch);
    Real *z = take(&scratch, Real, V.cols);
    for (Index j = 0; j < V.cols; j++)
        z[j] = j <= row ? alpha * at(V, row, j) : beta * at(V, row + 1, j);
    if (V.cols > n) { /* each half has a null vector, and one combination of them remains so */
        Rotation g = make_rotation(z[row], z[n]);
        rotate(column(V, row), column(V, n), g.c, g.s);
        z[row] = g.r;
    }
    at(U, row, row) = 1, d[row] = 0;
    merge_singular_systems(row + 1, d, z, U, column_range(V, 0, n));
}

static Index solve_leaf(const Subproblem *p)
{
    Index n = p->U.cols;
    for (Index i = 0; i < n; i++) at(p->U, i, i) = 1;
    for (Index i = 0; i < p->V.cols; i++) at(p->V, i, i) = 1;
    if (p->V.cols > n) absorb_extra_column(n, p->d, p->e, p->V, (Matrix){0});
    return bidiagonal_qr(true, n, p->d, p->e,
                         &(SingularVectors){.left = p->U, .right = column_range(p->V, 0, n)});
}

static void solve(void *subproblems, Index which)
{
    Subproblem *p = (Subproblem *)subproblems + which;
    Index n = p->U.cols, row = n / 2;
    if (n <= largest_bidiagonal_leaf()) {
        p->failures = solve_leaf(p);
        return;
    }
    Real alpha = p->d[row], beta = p->e[row];
    Subproblem halves[2] = {
        {p->d, p->e, block(p->U, 0, 0, row, row), block(p->V, 0, 0, row + 1, row + 1), 0},
        {p->d + row + 1, p->e + row + 1, trailing(p->U, row + 1, row + 1),
         trailing(p->V, row + 1, row + 1), 0}};
    /* Larger halves keep the threads busy in their own merges. */
    Index threads = n <= 600 ? threads_for(20 * (double)(n * n)) : 1;
    if (threads > 1) parallel_for(threads, 2, solve, halves);
    else solve(halves, 0), solve(halves, 1);
    p->failures = halves[0].failures + halves[1].failures;
    if (!p->failures) join_bidiagonal_halves(row, p->d, alpha, beta, p->U, p->V);
}

Index divide_bidiagonal(Real *d, Real *e, Matrix U, Matrix V)
{
    Index n = U.cols, beside = V.cols - 1;
    Real largest = larger(largest_magnitude(d, n), largest_magnitude(e, beside));
    fill(largest <= REAL_MAX ? 0 : NAN, U);
    fill(largest <= REAL_MAX ? 0 : NAN, V);
    if (!(largest <= REAL_MAX)) return fill(NAN, vector(d, n)), n;

    Scaling scaling = scaling_for_squaring(largest);
    apply_scaling_to_reals(scaling, d, n);
    apply_scaling_to_reals(scaling, e, max(beside, 0));
    Subproblem whole = {d, e, U, V, 0};
    solve(&whole, 0);
    undo_scaling_of_reals(scaling, d, n);

    OPEN_SCRATCH(scratch);
    Index *order = take(&scratch, Index, n);
    sorting_order(DESCENDING, d, n, order);
    gather_columns(view(d, 1, n, 1, 1), order);
    gather_columns(U, order);
    gather_columns(column_range(V, 0, n), order);
    return whole.failures;
}
