#include "lapack/schur/drivers.h"

#include "blas/blas.h"

#include "lapack/schur/balance.h"
#include "lapack/schur/condition.h"
#include "lapack/schur/eigenvectors.h"
#include "lapack/schur/iteration.h"
#include "lapack/schur/reorder.h"

static Index triangularize(const Schur *s, Range active)
{
    Index n = s->H.rows;
    OPEN_SCRATCH(scratch);
    Scalar *tau = take(&scratch, Scalar, n);
    reduce_and_form_q(s->H, active, tau, s->Z);
    clear_below_subdiagonal(s->H, s->wants_form ? n : 2);
    for (Index k = 0; k < n; k++) set_component(s->w, k, at(s->H, k, k));
    return multishift_qr(s, active);
}

/* Gives x length 1, and makes its largest element real. */
static void normalize(Matrix x)
{
    scale_vector(1 / vector_length(x), x);
    if (!IS_COMPLEX && x.cols == 1) return;

    Index k = 0;
    Real largest = 0;
    for (Index i = 0; i < x.rows; i++) {
        Real size = square(real_part(component(x, i))) + square(imaginary_part(component(x, i)));
        if (size > largest) largest = size, k = i;
    }
    /* For a real matrix, the real part of that element keeps its sign. */
    Complex phase = complex_conjugate(component(x, k)) / sqrt(largest);
    if (!IS_COMPLEX && real_part(phase) < 0) phase = -phase;
    for (Index i = 0; i < x.rows; i++) set_component(x, i, complex_product(phase, component(x, i)));
    set_component(x, k, real_part(component(x, k)));
}

static void finish_vectors(const EigenProblem *p, bool left, const Real *record, Matrix V)
{
    if (V.rows == 0) return;
    undo_balance(p->balancing, left, p->active, record, V);
    for (Index k = 0, order; k < V.cols; k += order) {
        order = order_at(p->A, k);
        normalize(column_range(V, k, k + order));
    }
}

Index solve_eigenproblem(EigenProblem *p)
{
    Matrix A = p->A, VL = p->VL, VR = p->VR;
    Index n = A.rows;
    Scaling scaling;
    OPEN_SCRATCH(scratch);
    Real *record = p->record ? p->record : take(&scratch, Real, n);
    if (!scale_for_iteration(A, &scaling)) {
        p->active = balance('N', A, record);
        fill(NOT_A_NUMBER, p->w), fill(NOT_A_NUMBER, VL), fill(NOT_A_NUMBER, VR);
        spoil_conditions(p->sense, n, p->of_values, p->of_vectors);
        if (p->norm) *p->norm = NAN;
        return n;
    }
    p->active = balance(p->balancing, A, record);
    if (p->norm) *p->norm = general_norm('1', A), undo_scaling_of_reals(scaling, p->norm, 1);

    Schur s = {A, VR.rows ? VR : VL, p->w, VL.rows || VR.rows || !is(p->sense, 'N')};
    Index failed = triangularize(&s, p->active);
    if (!failed) {
        if (VL.rows && VR.rows) copy(VR, VL);
        if (VL.rows) schur_eigenvectors(true, operand(A), NULL, true, VL);
        if (VR.rows) schur_eigenvectors(false, operand(A), NULL, true, VR);
        if (!is(p->sense, 'N'))
            eigenpair_conditions(p->sense, operand(A), NULL, operand(VL), operand(VR), p->of_values,
                                 p->of_vectors);
        if (is_one_of(p->sense, "VB")) undo_scaling_of_reals(scaling, p->of_vectors, n);
        finish_vectors(p, true, record, VL);
        finish_vectors(p, false, record, VR);
    }
    undo_scaling(scaling, WHOLE, p->w);
    if (s.wants_form) undo_scaling(scaling, WHOLE, A);
    return failed;
}

/* Asks about each eigenvalue, at its true scale. Returns how many go with those that are chosen. */
static Index choose(const SchurProblem *p, Scaling scaling, Index *chosen)
{
    read_spectrum(p->A, 0, p->A.rows, p->w);
    undo_scaling(scaling, WHOLE, p->w);
    for (Index k = 0; k < p->A.rows; k++) {
        Complex value = component(p->w, k);
        chosen[k] = selects(*p->select, real_part(value), imaginary_part(value));
    }
    return count_selected(operand(p->A), integers_of(chosen));
}

static Index sort_eigenvalues(const SchurProblem *p, Scaling scaling)
{
    Index n = p->A.rows;
    OPEN_SCRATCH(scratch);
    Index *chosen = take(&scratch, Index, n), m = choose(p, scaling, chosen);
    bool moved =
        reorder_cluster(p->sense, p->A, p->Z, integers_of(chosen), m, p->of_mean, p->of_subspace);
    if (is_one_of(p->sense, "VB")) undo_scaling_of_reals(scaling, p->of_subspace, 1);

    /* Only 2 by 2 blocks change their eigenvalues as they move. */
    *p->selected = m = IS_COMPLEX ? m : choose(p, scaling, chosen);
    read_spectrum(p->A, 0, n, p->w);
    if (!moved) return n + 1;
    bool leads =
        IS_COMPLEX || count_selected(operand(diagonal_block(p->A, 0, m)), integers_of(chosen)) == m;
    return leads ? 0 : n + 2;
}

Index decompose_schur(const SchurProblem *p)
{
    Index n = p->A.rows;
    Scaling scaling;
    *p->selected = 0;
    if (!scale_for_iteration(p->A, &scaling)) {
        fill(NOT_A_NUMBER, p->w), fill(NOT_A_NUMBER, p->A), fill(NOT_A_NUMBER, p->Z);
        spoil_conditions(p->sense, 1, p->of_mean, p->of_subspace);
        return n;
    }
    OPEN_SCRATCH(scratch);
    Real *record = take(&scratch, Real, n);
    Range active = balance('P', p->A, record);
    Schur s = {p->A, p->Z, p->w, true};
    Index info = triangularize(&s, active);
    if (!info && p->select) info = sort_eigenvalues(p, scaling);
    if (p->Z.rows) undo_balance('P', false, active, record, p->Z);
    unscale_schur_form(&s, (Range){0, n}, scaling);
    return info;
}
