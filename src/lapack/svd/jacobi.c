/* Each column is kept as its length and a unit vector, so no product leaves the range. */
#include "lapack/svd/jacobi.h"

#include "blas/blas.h"
#include "lapack/auxiliary/contiguous.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/scaling.h"
#include "lapack/qr/qr.h"

/* The count grows with the order: graded singular values take 26 sweeps at order 400. */
enum { MOST_SWEEPS = 100 };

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

Real bring_into_range(Matrix A)
{
    Real largest = largest_modulus(WHOLE, A),
         room = ldexp((Real)1, ilogb((Real)(A.rows * A.cols)) / 2 + 2);
    Real unit = largest < sqrt(SAFE_MIN) ? sqrt(SAFE_MIN) : ULP; /* lifts subnormal columns */
    if (largest > REAL_MAX / room * ULP) unit = largest > REAL_MAX / room ? room : 1;
    if (unit != 1) divide_by_real(unit, A);
    return unit;
}

void fold_scale(JacobiReport *report, Real *s, Index n)
{
    Real largest = s[0] * report->scale;
    if (s[0] != 0 && !(largest <= REAL_MAX && largest >= SAFE_MIN)) return;
    for (Index p = 0; p < n; p++) s[p] *= report->scale;
    while (report->rank > 0 && s[report->rank - 1] == 0) report->rank--;
    report->scale = 1;
}

static Jacobi start(Matrix A, Real *s, Matrix V, Real tolerance)
{
    Jacobi j = {A, V, s, tolerance, {.scale = bring_into_range(A)}};
    for (Index p = 0; p < A.cols; p++) s[p] = 1, normalize(&j, p, 0);
    return j;
}

static void sweep(Jacobi *j, Index boundary)
{
    Index n = j->U.cols;
    Real *s = j->s;
    j->report.cosine = j->report.sine = 0;
    for (Index p = 0; p < (boundary == ALL_PAIRS ? n - 1 : boundary); p++) {
        if (boundary == ALL_PAIRS) bring_longest_forward(j, p);
        for (Index q = max(p + 1, boundary); q < n; q++)
            if (s[p] != 0 && s[q] != 0) orthogonalize(j, s[p] < s[q] ? q : p, s[p] < s[q] ? p : q);
    }
    for (Index p = 0; p < n; p++) normalize(j, p, 0);
}

static void iterate(Jacobi *j, Index boundary, Index most_sweeps)
{
    JacobiReport *r = &j->report;
    while (!r->converged && r->sweeps < most_sweeps) {
        sweep(j, boundary);
        r->sweeps++;
        /* Rounding errors in the cosines must not keep the sweeps going. */
        r->converged = r->cosine <= j->tolerance * (r->sweeps > 10 ? 4 : 1);
    }
}

JacobiReport jacobi_svd(Matrix A, Real *s, Matrix V, Real tolerance)
{
    OPEN_SCRATCH(scratch);
    Jacobi j = start(contiguous(&scratch, A), s, contiguous(&scratch, V), tolerance);
    iterate(&j, ALL_PAIRS, MOST_SWEEPS);
    for (Index p = 0; p < A.cols; p++) bring_longest_forward(&j, p), j.report.rank += s[p] != 0;
    if (j.report.rank < A.cols) complete_basis(j.U, j.report.rank);
    put_back(j.U, A);
    put_back(j.V, V);
    fold_scale(&j.report, s, A.cols);
    return j.report;
}

void jacobi_sweeps(Matrix A, Index boundary, Index sweeps, Real *lengths, Matrix V, Real tolerance)
{
    Jacobi j = start(A, lengths, V, tolerance);
    iterate(&j, boundary, sweeps);
    for (Index p = 0; p < A.cols; p++) scale_by_real(lengths[p] *= j.report.scale, column(A, p));
}
