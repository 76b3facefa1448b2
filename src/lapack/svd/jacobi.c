/* Each column is kept as its length and a unit vector, so no product leaves the range. */
#include "lapack/svd/jacobi.h"

#include "blas/blas.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/scaling.h"
#include "lapack/auxiliary/sorting.h"
#include "lapack/qr/pivoted.h"
#include "lapack/qr/qr.h"

enum { MOST_SWEEPS = 30 };

typedef struct {
    Matrix U, V;
    Real *s, tolerance;
    JacobiReport report;
} Jacobi;

static void normalize(Jacobi *j, Index p, Real noise)
{
    Real length = norm2(column(j->U, p));
    /* A subnormal length has too few digits for the rotations to converge. */
    j->s[p] = length > noise && j->s[p] * length >= SAFE_MIN ? j->s[p] * length : 0;
    if (j->s[p] != 0) divide_by_real(length, column(j->U, p));
}

static void bring_longest_forward(Jacobi *j, Index p)
{
    Index longest = p;
    for (Index q = p + 1; q < j->U.cols; q++) longest = j->s[q] > j->s[longest] ? q : longest;
    if (longest == p) return;
    SWAP(j->s[p], j->s[longest]);
    swap_vectors(column(j->U, p), column(j->U, longest));
    if (j->V.rows) swap_vectors(column(j->V, p), column(j->V, longest));
}

/* Column p is the longer. */
static void orthogonalize(Jacobi *j, Index p, Index q)
{
    Matrix x = column(j->U, p), y = column(j->U, q);
    Scalar overlap = dot(conjugated(x), y);
    Real cosine = modulus(overlap);
    j->report.cosine = larger(j->report.cosine, cosine);
    if (cosine <= j->tolerance) return;

    Real ratio = j->s[q] / j->s[p], gap = (1 - ratio) * (1 + ratio);
    Real slope = 2 * cosine / (gap + hypotenuse(gap, 2 * ratio * cosine)), tangent = slope * ratio;
    Real secant = sqrt(1 + square(tangent)), c = 1 - square(tangent) / (secant * (1 + secant));
    Real remains = 1 - slope * cosine;
    bool cancels = remains < (Real)0.25;
    Real grows = sqrt(1 + tangent * ratio * cosine), shrinks = cancels ? 1 : sqrt(remains);
    Scalar phase = overlap / cosine;
    map_plane(x, y, c / grows, c * tangent * ratio / grows * conjugate(phase),
              -c * slope / shrinks * phase, c / shrinks);
    j->s[p] *= grows, j->s[q] *= shrinks;
    if (cancels) normalize(j, q, sqrt((Real)x.rows) * ULP);
    if (j->V.rows) rotate(column(j->V, p), column(j->V, q), c, c * tangent * conjugate(phase));
    j->report.sine = larger(j->report.sine, c * tangent);
}

/* Gives the zero values orthonormal vectors too. */
static void complete_basis(Matrix U, Index rank)
{
    OPEN_SCRATCH(scratch);
    Matrix Q = new_matrix(&scratch, U.rows, rank), tau = new_vector(&scratch, rank);
    Matrix rest = column_range(U, rank, U.cols);
    copy(column_range(U, 0, rank), Q);
    qr(Q, tau);
    fill(0, row_range(rest, 0, rank));
    set_identity(row_range(rest, rank, U.rows));
    if (rank > 0) multiply_q_left('N', Q, tau, rest);
}

/* Divides A by the power of two that it returns. */
static Real bring_into_range(Matrix A)
{
    Real largest = largest_modulus(WHOLE, A),
         room = ldexp((Real)1, ilogb((Real)(A.rows * A.cols)) / 2 + 2);
    Real unit = largest < sqrt(SAFE_MIN) ? sqrt(SAFE_MIN) : ULP; /* lifts subnormal columns */
    if (largest > REAL_MAX / room * ULP) unit = largest > REAL_MAX / room ? room : 1;
    if (unit != 1) divide_by_real(unit, A);
    return unit;
}

/* Multiplies the descending s by the scale if that stays in range, and returns what is left of it. */
static Real fold_scale(Real scale, Real *s, Index n)
{
    if (s[0] != 0 && !(s[0] * scale <= REAL_MAX && s[0] * scale >= SAFE_MIN)) return scale;
    for (Index p = 0; p < n; p++) s[p] *= scale;
    return 1;
}

JacobiReport jacobi_svd(Matrix A, Real *s, Matrix V, Real tolerance)
{
    Index n = A.cols;
    Real unit = bring_into_range(A);
    Jacobi j = {A, V, s, tolerance, {.scale = unit}};
    for (Index p = 0; p < n; p++) s[p] = 1, normalize(&j, p, 0);
    while (!j.report.converged && j.report.sweeps++ < MOST_SWEEPS) {
        j.report.cosine = j.report.sine = 0;
        for (Index p = 0; p < n - 1; p++) {
            bring_longest_forward(&j, p);
            for (Index q = p + 1; q < n; q++)
                if (s[q] != 0) orthogonalize(&j, p, q);
        }
        for (Index p = 0; p < n; p++) normalize(&j, p, 0);
        /* Rounding errors in the cosines must not keep the sweeps going. */
        j.report.converged = j.report.cosine <= tolerance ||
                             (j.report.cosine <= 4 * tolerance && j.report.sweeps > 10);
    }
    j.report.sweeps = min(j.report.sweeps, MOST_SWEEPS);
    for (Index p = 0; p < n; p++) bring_longest_forward(&j, p), j.report.rank += s[p] != 0;
    if (j.report.rank < n) complete_basis(A, j.report.rank);
    j.report.scale = fold_scale(unit, s, n);
    while (j.report.rank > 0 && s[j.report.rank - 1] == 0) j.report.rank--;
    return j.report;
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

JacobiReport preconditioned_jacobi_svd(Matrix A, Real *s, Matrix U, Matrix V, Real *condition)
{
    Index m = A.rows, n = A.cols;
    Real unit = bring_into_range(A);
    OPEN_SCRATCH(scratch);
    Real *sizes = take(&scratch, Real, m);
    Index *rows = take(&scratch, Index, m), *columns = take(&scratch, Index, n);
    for (Index i = 0; i < m; i++) sizes[i] = largest_modulus(WHOLE, row_vector(A, i));
    sorting_order(DESCENDING, sizes, m, rows);
    gather_columns(transposed(A), rows);
    Matrix tau = new_vector(&scratch, n), R = row_range(A, 0, n);
    for (Index j = 0; j < n; j++) columns[j] = 0;
    pivoted_qr(A, integers_of(columns), tau.data, column_range(A, 0, 0));
    if (condition) *condition = scaled_condition(R);

    /* R^H W = X S, so R = W S X^H. */
    Matrix X = new_matrix(&scratch, n, n), W = new_matrix(&scratch, U.cols ? n : 0, n);
    fill(0, X);
    copy_part(LOWER, adjoint(R), X);
    set_identity(W);
    JacobiReport report = jacobi_svd(X, s, W, larger(sqrt((Real)n), 2) * ROUNDOFF);
    report.scale = fold_scale(unit * report.scale, s, n);
    while (report.rank > 0 && s[report.rank - 1] == 0) report.rank--;
    for (Index j = 0; j < V.cols; j++) copy(row_vector(X, j), row_vector(V, columns[j] - 1));
    if (U.cols) {
        set_identity(U);
        copy(W, block(U, 0, 0, n, n));
        multiply_q_left('N', A, tau, U);
        scatter_columns(transposed(U), rows);
    }
    return report;
}
