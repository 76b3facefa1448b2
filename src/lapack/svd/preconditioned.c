#include "lapack/svd/preconditioned.h"

#include "blas/blas.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/scaling.h"
#include "lapack/auxiliary/sorting.h"
#include "lapack/qr/pivoted.h"
#include "lapack/qr/qr.h"
#include "lapack/svd/svd.h"

typedef struct {
    Matrix A;
    Scalar *tau;
    Integers columns; /* from 1 */
    Index *rows;      /* from 0, or NULL to leave them unsorted */
} Preconditioner;

static void precondition(const Preconditioner *p)
{
    Matrix A = p->A;
    if (p->rows) {
        OPEN_SCRATCH(scratch);
        Real *sizes = take(&scratch, Real, A.rows);
        for (Index i = 0; i < A.rows; i++) sizes[i] = largest_modulus(WHOLE, row_vector(A, i));
        sorting_order(DESCENDING, sizes, A.rows, p->rows);
        gather_columns(transposed(A), p->rows);
    }
    for (Index j = 0; j < A.cols; j++) set_integer(p->columns, j, 0);
    pivoted_qr(A, p->columns, p->tau, column_range(A, 0, 0));
}

static void restore_left_vectors(const Preconditioner *p, Matrix U)
{
    multiply_q_left('N', p->A, vector(p->tau, p->A.cols), U);
    if (p->rows) scatter_columns(transposed(U), p->rows);
}

static void restore_right_vectors(const Preconditioner *p, Matrix of_r, Matrix V)
{
    for (Index j = 0; j < V.cols; j++)
        copy(row_vector(of_r, j), row_vector(V, integer_at(p->columns, j) - 1));
}

/* The square root of the 1-norm of (R^H R)^-1, for R's columns scaled to length 1. */
static Real scaled_condition(Matrix R)
{
    Index n = R.cols;
    OPEN_SCRATCH(scratch);
    Matrix T = new_matrix(&scratch, n, n), X = new_matrix(&scratch, n, n);
    copy_part(UPPER, R, T);
    for (Index j = 0; j < n; j++) {
        if (at(T, j, j) == 0) return -1;
        Matrix x = block(T, 0, j, j + 1, 1);
        divide_by_real(norm2(x), x);
    }
    set_identity(X);
    solve_left(triangle_op('C', upper(T)), X);
    solve_left(upper(T), X);
    Real norm = general_norm('1', X);
    return norm <= REAL_MAX ? sqrt(norm) : -1;
}

static void copy_adjoint_triangle(Matrix R, Matrix L)
{
    fill(0, L);
    copy_part(LOWER, adjoint(R), L);
}

JacobiReport preconditioned_jacobi_svd(Matrix A, Real *s, Matrix U, Matrix V, Real *condition)
{
    Index m = A.rows, n = A.cols;
    Real unit = bring_into_range(A);
    OPEN_SCRATCH(scratch);
    Preconditioner p = {A, take(&scratch, Scalar, n), integers_of(take(&scratch, Index, n)),
                        take(&scratch, Index, m)};
    precondition(&p);
    Matrix R = row_range(A, 0, n);
    if (condition) *condition = scaled_condition(R);

    /* R^H = Q X^H, and X W = Y S, so R = Y S (Q W)^H. */
    Matrix Q = new_matrix(&scratch, n, n), tau = new_vector(&scratch, n);
    Matrix X = new_matrix(&scratch, n, n), W = new_matrix(&scratch, V.cols ? n : 0, n);
    copy_adjoint_triangle(R, Q);
    qr(Q, tau);
    copy_adjoint_triangle(Q, X);
    set_identity(W);
    JacobiReport report = jacobi_svd(X, s, W, larger(sqrt((Real)n), 2) * ROUNDOFF);
    report.scale *= unit;
    fold_scale(&report, s, n);
    if (V.cols) multiply_q_left('N', Q, tau, W);
    restore_right_vectors(&p, W, V);
    if (U.cols) {
        set_identity(U);
        copy(X, block(U, 0, 0, n, n));
        restore_left_vectors(&p, U);
    }
    return report;
}

static Index rows_kept(Truncation truncation, Matrix R)
{
    Real noise = sqrt((Real)R.cols) * ROUNDOFF * modulus(at(R, 0, 0)), before = 0;
    for (Index k = 0; k < R.cols; k++) {
        Real size = modulus(at(R, k, k));
        if (size == 0 || (truncation == CUT_AT_NOISE && size < noise) ||
            (truncation == CUT_AT_DROP && size < ROUNDOFF * before))
            return k;
        before = size;
    }
    return R.cols;
}

/* The m - 1 exchanges, of row i with a later one, that give the order. */
static void list_exchanges(const Index *order, Index m, Integers exchanges)
{
    OPEN_SCRATCH(scratch);
    Index *row_at = take(&scratch, Index, m), *place_of = take(&scratch, Index, m);
    for (Index i = 0; i < m; i++) row_at[i] = place_of[i] = i;
    for (Index i = 0; i < m - 1; i++) {
        Index place = place_of[order[i]];
        set_integer(exchanges, i, place + 1);
        row_at[place] = row_at[i], place_of[row_at[i]] = place;
    }
}

Index preconditioned_svd(PreconditionedSvd *problem)
{
    Matrix A = problem->A, U = problem->U, VT = problem->VT;
    Index m = A.rows, n = A.cols;
    Real *s = problem->s;
    Scaling scaling = scaling_for_solving(largest_modulus(WHOLE, A));
    apply_scaling(scaling, WHOLE, A);
    OPEN_SCRATCH(scratch);
    Preconditioner p = {A, problem->tau, problem->pivots,
                        problem->sorts_rows ? take(&scratch, Index, m) : NULL};
    precondition(&p);
    if (p.rows) list_exchanges(p.rows, m, integers_from(problem->pivots, n));
    Index k = rows_kept(problem->truncation, A);
    if (problem->condition)
        *problem->condition = k == n ? scaled_condition(row_range(A, 0, n)) : -1;

    /* svd() reduces whichever of a square matrix and its transpose lies by columns. */
    Matrix R = problem->transposes_r || k < n ? transposed(new_matrix(&scratch, n, k))
                                              : new_matrix(&scratch, n, n);
    Matrix V = new_matrix(&scratch, n, VT.rows);
    fill(0, R);
    copy_part(UPPER, row_range(A, 0, k), R);
    set_identity(U);
    set_identity(V);
    Index left = U.cols ? k : 0;
    Index failures = svd(&(SvdProblem){.A = R,
                                       .U = block(U, 0, 0, left, left),
                                       .VT = transposed(V),
                                       .s = s,
                                       .method = BY_QR_ITERATION});
    restore_right_vectors(&p, V, transposed(VT));
    if (U.cols && !problem->leaves_u_factored) restore_left_vectors(&p, U);

    undo_scaling_of_reals(scaling, s, k);
    for (Index j = k; j < n; j++) s[j] = 0;
    for (problem->rank = k; problem->rank > 0 && s[problem->rank - 1] == 0;) problem->rank--;
    problem->zeros = k - problem->rank;
    return failures;
}
