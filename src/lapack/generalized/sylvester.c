/* Kagstrom and Westin, "Generalized Schur methods with condition estimators for solving the
 * generalized Sylvester equation", IEEE TAC 34, 1989, made recursive. */
#include "lapack/generalized/sylvester.h"

#include "blas/blas.h"
#include "lapack/lu/complete.h"
#include "lapack/schur/elimination.h"

typedef struct {
    const PencilEquation *whole;
    bool by_adjoint, probes;
    Probe probe;
    Real ceiling;
    SylvesterOutcome outcome;
} Solver;

/* The Kronecker form, whose unknowns are R and then L by columns. Unless `full`, D and E are taken as
 * triangular. Returns the largest coefficient. */
ALWAYS_INLINE Real form_system(const PencilEquation *e, int m, int n, bool full, SmallSystem M)
{
    int half = m * n;
    Real size = 0;
    for (int row = 0; row < 2 * half; row++) {
        int i = row % m, j = row % half / m;
        bool second = row >= half;
        for (int k = 0; k < 2 * half; k++) M[row][k] = 0;
        for (int k = second && !full ? i : 0; k < m; k++) {
            M[row][k + j * m] = second ? at(e->D, i, k) : at(e->A, i, k);
            size = larger(size, abs1(M[row][k + j * m]));
        }
        for (int k = 0; k < (second && !full ? j + 1 : n); k++) {
            M[row][half + i + k * m] = second ? -at(e->E, k, j) : -at(e->B, k, j);
            size = larger(size, abs1(M[row][half + i + k * m]));
        }
        M[row][2 * half] = second ? at(e->F, i, j) : at(e->C, i, j);
    }
    return size;
}

static void store_solution(const PencilEquation *e, const Scalar *x)
{
    for (Index j = 0, half = e->C.rows * e->C.cols; j < e->C.cols; j++)
        for (Index i = 0; i < e->C.rows; i++, x++) at(e->C, i, j) = x[0], at(e->F, i, j) = x[half];
}

/* Each gives x, and returns the factor by which the rest of the equation must shrink to match it. */
static Real solve_system(int order, SmallSystem M, Scalar *x, Safeguards *guards)
{
    if (IS_COMPLEX || order == 2) return eliminate(2, M, x, guards);
    return order == 4 ? eliminate(4, M, x, guards) : eliminate(MOST_UNKNOWNS, M, x, guards);
}

static Real probe_system(const Solver *s, int order, SmallSystem M, Scalar *x, Safeguards *guards)
{
    Index pivots[2][MOST_UNKNOWNS];
    Matrix Z = matrix_view(M[0], order, order, MOST_UNKNOWNS + 1, 1);
    CompleteFactors f = {operand(Z), integers_of(pivots[0]), integers_of(pivots[1])};
    /* The factorization has a fixed least pivot, so a tiny system is lifted clear of it. */
    Real lift = guards->least_pivot < TINY ? 1 / (ULP * ULP) : 1, unit = lift * s->outcome.scale;
    if (lift != 1)
        scale_part(WHOLE, lift, matrix_view(M[0], order, order + 1, MOST_UNKNOWNS + 1, 1));
    guards->perturbed = complete_lu(Z, f.row_pivots, f.column_pivots);
    Real top = unit, bottom = REAL_MAX;
    for (int k = 0; k < order; k++)
        top += abs1(M[k][order]), bottom = smaller(bottom, abs1(M[k][k]));

    /* The products in a substitution are as large as the solution times the coefficients. */
    Real factor = shrinkage(top, bottom, guards->ceiling / (Real)(1 << 2 * order));
    for (int k = 0; k < order; k++) x[k] = factor * M[k][order];
    solve_for_growth(s->probe, &f, factor * unit, vector(x, order));
    return factor;
}

Real solve_tiny_pencil_sylvester(const PencilEquation *e)
{
    int m = (int)e->C.rows, n = (int)e->C.cols;
    SmallSystem M;
    Scalar x[MOST_UNKNOWNS];
    Safeguards guards = {least_pivot_for(form_system(e, m, n, true, M)), 1 / TINY, 0};
    Real scale = solve_system(2 * m * n, M, x, &guards);
    store_solution(e, x);
    return scale;
}

static void shrink(Solver *s, Real factor)
{
    scale_part(WHOLE, factor, s->whole->C);
    scale_part(WHOLE, factor, s->whole->F);
    s->outcome.scale *= factor;
}

static void solve_blocks(Solver *s, const PencilEquation *e)
{
    int m = (int)e->C.rows, n = (int)e->C.cols, order = 2 * m * n;
    SmallSystem M;
    Scalar x[MOST_UNKNOWNS];
    Safeguards guards = {least_pivot_for(form_system(e, m, n, false, M)), s->ceiling, 0};
    for (int i = 0; s->by_adjoint && i < order; i++)
        for (int j = 0; j <= i; j++) {
            Scalar held = M[i][j];
            M[i][j] = conjugate(M[j][i]), M[j][i] = conjugate(held);
        }
    Real factor =
        s->probes ? probe_system(s, order, M, x, &guards) : solve_system(order, M, x, &guards);
    if (factor != 1) shrink(s, factor);
    store_solution(e, x);
    if (guards.perturbed) s->outcome.perturbed = guards.perturbed;
    s->outcome.systems++;
}

static PencilEquation some_rows(PencilEquation e, Index from, Index to)
{
    e.A = block(e.A, from, from, to - from, to - from), e.C = row_range(e.C, from, to);
    e.D = block(e.D, from, from, to - from, to - from), e.F = row_range(e.F, from, to);
    return e;
}

static PencilEquation some_columns(PencilEquation e, Index from, Index to)
{
    e.B = block(e.B, from, from, to - from, to - from), e.C = column_range(e.C, from, to);
    e.E = block(e.E, from, from, to - from, to - from), e.F = column_range(e.F, from, to);
    return e;
}

/* A place near the middle between two blocks, or 0 if there is only one. */
static Index middle_of(Operand T)
{
    Index first = order_at(T, 0);
    return first == T.rows ? 0 : max(first, block_start(T, T.rows / 2));
}

static void solve(Solver *s, const PencilEquation *e);

static void solve_by_rows(Solver *s, const PencilEquation *e, Index k)
{
    Index m = e->C.rows;
    PencilEquation top = some_rows(*e, 0, k), bottom = some_rows(*e, k, m);
    Operand A = block(e->A, 0, k, k, m - k), D = block(e->D, 0, k, k, m - k);
    if (s->by_adjoint) {
        solve(s, &top);
        gemm(-1, adjoint(A), top.C, 1, bottom.C);
        gemm(-1, adjoint(D), top.F, 1, bottom.C);
        solve(s, &bottom);
    } else {
        solve(s, &bottom);
        gemm(-1, A, bottom.C, 1, top.C);
        gemm(-1, D, bottom.C, 1, top.F);
        solve(s, &top);
    }
}

static void solve_by_columns(Solver *s, const PencilEquation *e, Index k)
{
    Index n = e->C.cols;
    PencilEquation left = some_columns(*e, 0, k), right = some_columns(*e, k, n);
    Operand B = block(e->B, 0, k, k, n - k), E = block(e->E, 0, k, k, n - k);
    if (s->by_adjoint) {
        solve(s, &right);
        gemm(1, right.C, adjoint(B), 1, left.F);
        gemm(1, right.F, adjoint(E), 1, left.F);
        solve(s, &left);
    } else {
        solve(s, &left);
        gemm(1, left.F, B, 1, right.C);
        gemm(1, left.F, E, 1, right.F);
        solve(s, &right);
    }
}

static void solve(Solver *s, const PencilEquation *e)
{
    Index row = middle_of(e->A), column = middle_of(e->B);
    if (row > column) solve_by_rows(s, e, row);
    else if (column > 0) solve_by_columns(s, e, column);
    else solve_blocks(s, e);
}

static SylvesterOutcome run(Solver s)
{
    const PencilEquation *e = s.whole;
    s.outcome = (SylvesterOutcome){1, 0, 0};
    if (e->C.rows == 0 || e->C.cols == 0) return s.outcome;
    Real norm = larger(larger(schur_form_size(e->A), largest_modulus(UPPER, e->D)),
                       larger(schur_form_size(e->B), largest_modulus(UPPER, e->E)));
    if (isnan(norm)) fill(NAN, e->C), fill(NAN, e->F);
    s.ceiling = ceiling_for(2 * (e->C.rows + e->C.cols), norm);
    if (larger(largest_modulus(WHOLE, e->C), largest_modulus(WHOLE, e->F)) > REAL_MAX / 256)
        shrink(&s, (Real)1 / 512);
    solve(&s, e);
    return s.outcome;
}

SylvesterOutcome solve_pencil_sylvester(bool by_adjoint, const PencilEquation *e)
{
    return run((Solver){.whole = e, .by_adjoint = by_adjoint});
}

SylvesterOutcome probe_pencil_sylvester(Probe probe, const PencilEquation *e)
{
    return run((Solver){.whole = e, .probes = true, .probe = probe});
}

Real pencil_separation(Probe probe, const PencilEquation *e, SylvesterOutcome *outcome)
{
    fill(0, e->C), fill(0, e->F);
    *outcome = probe_pencil_sylvester(probe, e);
    Index unit_terms = probe == BY_SIGNS ? 2 * e->C.rows * e->C.cols : outcome->systems;
    Real norm = solution_norm(e);
    return norm == 0 ? 0 : sqrt((Real)unit_terms) * (outcome->scale / norm);
}
