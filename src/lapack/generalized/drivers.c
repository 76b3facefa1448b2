#include "lapack/generalized/drivers.h"

#include "blas/blas.h"
#include "lapack/generalized/balance.h"
#include "lapack/generalized/blocks.h"
#include "lapack/generalized/condition.h"
#include "lapack/generalized/eigenvectors.h"
#include "lapack/generalized/iteration.h"
#include "lapack/generalized/reduction.h"
#include "lapack/qr/qr.h"
#include "lapack/schur/reorder.h"

typedef struct {
    Scaling of_a, of_b;
} Scalings;

/* Scales A and B into the safe range, unless one is not finite. */
static bool prepare(const Qz *qz, Scalings *s)
{
    if (scale_for_iteration(qz->p.A, &s->of_a) && scale_for_iteration(qz->p.B, &s->of_b))
        return true;
    spoil_pencil(qz, (Range){0, qz->p.A.rows});
    return false;
}

static void unscale(Scalings s, Matrix of_a, Matrix of_b)
{
    undo_scaling(s.of_a, WHOLE, of_a), undo_scaling(s.of_b, WHOLE, of_b);
}

/* By a QR factorization of the active block, which starts Q. */
static void triangularize_b(const Qz *qz, Range active)
{
    const Pencil *p = &qz->p;
    Index top = active.from, end = active.to, m = end - top, n = p->A.rows;
    OPEN_SCRATCH(scratch);
    Matrix V = diagonal_block(p->B, top, end), tau = new_vector(&scratch, m);
    factor_qr(&(QrProblem){V, tau, diagonal_block(p->A, top, end), false});
    if (qz->wants_form && end < n) {
        multiply_q_left('C', V, tau, block(p->A, top, end, m, n - end));
        multiply_q_left('C', V, tau, block(p->B, top, end, m, n - end));
    }
    if (p->Q.rows) {
        if (m < n) set_identity(p->Q);
        copy(V, diagonal_block(p->Q, top, end));
        form_q(diagonal_block(p->Q, top, end), tau);
    }
    clear_below_diagonal(V);
}

static Index triangularize(const Qz *qz, Range active)
{
    triangularize_b(qz, active);
    if (qz->p.Z.rows) set_identity(qz->p.Z);
    reduce_general_pencil(&qz->p, active, qz->wants_form);
    return find_pencil_schur_form(qz, active);
}

/* The eigenvalues' conditions need the vectors of the Schur form, which are found a few at a time. */
static bool find_conditions(const PencilEigenProblem *e)
{
    Operand A = operand(e->p.A), B = operand(e->p.B);
    Index n = A.rows, width = tuned(64, 3);
    bool needs_vectors = is_one_of(e->sense, "EB");
    OPEN_SCRATCH(scratch);
    Index *chosen = take(&scratch, Index, n);
    Integers select = integers_of(chosen);
    Matrix left = new_matrix(&scratch, n, width), right = new_matrix(&scratch, n, width);
    for (Index from = 0, to; from < n; from = to) {
        to = from + width < n ? block_start(A, from + width) : n;
        for (Index k = 0; k < n; k++) chosen[k] = k >= from && k < to;
        Matrix VL = column_range(left, 0, to - from), VR = column_range(right, 0, to - from);
        if (needs_vectors && (pencil_eigenvectors(true, A, B, &select, false, VL) ||
                              pencil_eigenvectors(false, A, B, &select, false, VR)))
            return false;
        pencil_eigenpair_conditions(e->sense, A, B, &select, operand(VL), operand(VR),
                                    needs_vectors ? e->of_values + from : NULL,
                                    is(e->sense, 'E') ? NULL : e->of_vectors + from);
    }
    return true;
}

/* Turns the Schur vectors V into eigenvectors of the original pencil. */
static bool find_vectors(const PencilEigenProblem *e, bool left, const Real *record, Matrix V)
{
    if (V.rows == 0) return true;
    if (pencil_eigenvectors(left, operand(e->p.A), operand(e->p.B), NULL, true, V)) return false;
    undo_pencil_balance(e->balancing, e->active, record, V);
    for (Index k = 0, order; is_one_of(e->balancing, "SB") && k < V.cols; k += order) {
        order = order_at(e->p.A, k);
        Matrix x = column_range(V, k, k + order);
        Real largest = 0;
        for (Index i = 0; i < x.rows; i++) largest = larger(largest, complex_abs1(component(x, i)));
        if (largest > 0) divide_by_real(largest, x);
    }
    return true;
}

static void report_norm(Matrix X, Scaling scaling, Real *norm)
{
    if (norm) *norm = general_norm('1', X), undo_scaling_of_reals(scaling, norm, 1);
}

Index solve_pencil_eigenproblem(PencilEigenProblem *e)
{
    Matrix A = e->p.A, B = e->p.B;
    Index n = A.rows;
    Qz qz = {e->p, e->w, e->p.Q.rows || e->p.Z.rows || !is(e->sense, 'N')};
    Scalings scalings;
    OPEN_SCRATCH(scratch);
    Real *of_rows = e->of_rows ? e->of_rows : take(&scratch, Real, n);
    Real *of_columns = e->of_columns ? e->of_columns : take(&scratch, Real, n);
    if (!prepare(&qz, &scalings)) {
        e->active = balance_pencil('N', A, B, of_rows, of_columns);
        spoil_conditions(e->sense, n, e->of_values, e->of_vectors);
        if (e->norm_of_a) *e->norm_of_a = *e->norm_of_b = NAN;
        return n;
    }
    e->active = balance_pencil(e->balancing, A, B, of_rows, of_columns);
    report_norm(A, scalings.of_a, e->norm_of_a), report_norm(B, scalings.of_b, e->norm_of_b);

    Index info = triangularize(&qz, e->active);
    if (!info &&
        !(find_vectors(e, true, of_rows, e->p.Q) && find_vectors(e, false, of_columns, e->p.Z)))
        info = n + 2;
    unscale(scalings, e->w.alpha, e->w.beta);
    if (qz.wants_form) unscale(scalings, A, B);
    return info || is(e->sense, 'N') || find_conditions(e) ? info : n + 2;
}

/* Asks about each eigenvalue, at its true scale. Returns how many go with those that are chosen. */
static Index choose(const PencilSchurProblem *s, Index *chosen)
{
    for (Index k = 0; k < s->p.A.rows; k++) {
        Complex alpha = component(s->w.alpha, k);
        chosen[k] = selects_ratio(*s->select, real_part(alpha), imaginary_part(alpha),
                                  element(s->w.beta, k));
    }
    return count_selected(operand(s->p.A), integers_of(chosen));
}

static Index sort_eigenvalues(const PencilSchurProblem *s)
{
    Matrix A = s->p.A;
    Index n = A.rows;
    OPEN_SCRATCH(scratch);
    Index *chosen = take(&scratch, Index, n), m = choose(s, chosen);
    bool moved = reorder_pencil_cluster(
        &s->p, integers_of(chosen), m, is_one_of(s->sense, "EB") ? s->projections : NULL,
        is_one_of(s->sense, "VB") ? FROBENIUS_SEPARATIONS : NO_SEPARATIONS, s->separations);
    read_pencil_spectrum(A, s->p.B, 0, n, s->w);
    *s->selected = m = choose(s, chosen);
    if (!moved) return n + 3;
    return count_selected(operand(diagonal_block(A, 0, m)), integers_of(chosen)) == m ? 0 : n + 2;
}

Index decompose_pencil(const PencilSchurProblem *s)
{
    Matrix A = s->p.A, B = s->p.B;
    Index n = A.rows;
    Qz qz = {s->p, s->w, true};
    Scalings scalings;
    *s->selected = 0;
    if (!prepare(&qz, &scalings)) {
        spoil_conditions(s->sense, 2, s->projections, s->separations);
        return n;
    }
    OPEN_SCRATCH(scratch);
    Real *of_rows = take(&scratch, Real, n), *of_columns = take(&scratch, Real, n);
    Range active = balance_pencil('P', A, B, of_rows, of_columns);
    Index failed = triangularize(&qz, active);
    if (s->p.Q.rows) undo_pencil_balance('P', active, of_rows, s->p.Q);
    if (s->p.Z.rows) undo_pencil_balance('P', active, of_columns, s->p.Z);
    unscale(scalings, A, B), unscale(scalings, s->w.alpha, s->w.beta);
    return failed || !s->select ? failed : sort_eigenvalues(s);
}
