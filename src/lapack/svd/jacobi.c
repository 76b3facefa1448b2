/* Each column is kept as its length and a unit vector, so no product leaves the range. */
#include "lapack/svd/jacobi.h"

#include "blas/blas.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/scaling.h"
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
    j->s[p] = length > noise ? j->s[p] * length : 0;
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

JacobiReport jacobi_svd(Matrix A, Real *s, Matrix V, Real tolerance)
{
    Index n = A.cols;
    Real largest = largest_modulus(WHOLE, A),
         room = ldexp((Real)1, ilogb((Real)(A.rows * n)) / 2 + 2);
    Real unit = largest > REAL_MAX / room ? room : largest < sqrt(SAFE_MIN) ? sqrt(SAFE_MIN) : 1;
    if (unit != 1) divide_by_real(unit, A);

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
    if (s[0] == 0 || (s[0] * unit <= REAL_MAX && s[0] * unit >= SAFE_MIN)) {
        for (Index p = 0; p < n; p++) s[p] *= unit;
        j.report.scale = 1;
    }
    return j.report;
}
