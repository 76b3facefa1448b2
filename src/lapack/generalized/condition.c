#include "lapack/generalized/condition.h"

#include "blas/blas.h"
#include "lapack/auxiliary/small_eigen.h"
#include "lapack/expert/estimate.h"
#include "lapack/generalized/blocks.h"
#include "lapack/generalized/reorder.h"
#include "lapack/generalized/sylvester.h"
#include "lapack/schur/condition.h"

/* -1 marks the eigenvalue 0 / 0 of a singular pencil. */
static Real eigenvalue_condition(Operand A, Operand B, Operand y, Operand x)
{
    OPEN_SCRATCH(scratch);
    Matrix image = new_matrix(&scratch, x.rows, x.cols);
    gemm(1, A, x, 0, image);
    Real alpha = scaled_inner_product(y, operand(image), x);
    gemm(1, B, x, 0, image);
    Real beta = scaled_inner_product(y, operand(image), x);
    return alpha == 0 && beta == 0 ? -1 : hypotenuse(alpha, beta);
}

static PencilEquation new_equation(Scratch *scratch, const Pencil *p, Range first, Range second)
{
    Index m = first.to - first.from, n = second.to - second.from;
    return coupling_equation(p->A, p->B, first, second, new_matrix(scratch, m, n),
                             new_matrix(scratch, m, n));
}

static void apply_inverse(const void *context, bool by_adjoint, Matrix x)
{
    PencilEquation e = *(const PencilEquation *)context;
    Index m = e.A.rows, n = e.B.rows;
    Matrix both = matrix_view(x.data, m, 2 * n, x.row_stride, m * x.row_stride);
    e.C = column_range(both, 0, n), e.F = column_range(both, n, 2 * n);
    remove_scale(solve_pencil_sylvester(by_adjoint, &e).scale, x);
}

static Real pencil_size(Operand A, Operand B)
{
    return larger(schur_form_size(A), largest_modulus(UPPER, B));
}

/* Between two diagonal blocks. */
static Real separation(Separations kind, const Pencil *p, Range first, Range second)
{
    if (kind == ONE_NORM_SEPARATIONS) {
        PencilEquation e = coupling_equation(p->A, p->B, first, second, p->A, p->B);
        return estimate_inverse(2 * e.A.rows * e.B.rows, apply_inverse, &e,
                                pencil_size(operand(p->A), operand(p->B)), 1);
    }
    OPEN_SCRATCH(scratch);
    PencilEquation e = new_equation(&scratch, p, first, second);
    SylvesterOutcome outcome;
    return pencil_separation(BY_SIGNS, &e, &outcome);
}

/* Between the members of the leading pair: the least singular value of their alphas and betas. */
static Real separation_in_pair(const Pencil *p)
{
    Scalar alphas[4], betas[2];
    PencilSpectrum w = {column_major(alphas, 2, 2, 2), vector(betas, 2)};
    read_pencil_spectrum(p->A, p->B, 0, 2, w);
    Real length = hypotenuse(hypotenuse(re(alphas[0]), re(alphas[2])), re(betas[0]));
    Complex c = component(w.alpha, 0) / length, second = component(w.alpha, 1);
    Real s = re(betas[0]) / length;
    Complex along = complex_product(complex_conjugate(c), second) + s * re(betas[1]);
    Complex across = c * re(betas[1]) - s * second;
    return singular_values_2x2(length, complex_modulus(along), complex_modulus(across)).minor;
}

/* The separation of the eigenvalue at k from all the others. */
static Real eigenvector_condition(Operand A, Operand B, Index k)
{
    Index n = A.rows;
    if (n == 1) return hypotenuse(modulus(at(A, 0, 0)), modulus(at(B, 0, 0)));
    if (!isfinite(pencil_size(A, B))) return NAN;
    OPEN_SCRATCH(scratch);
    Matrix S = new_matrix(&scratch, n, n), none = row_range(S, 0, 0);
    Pencil p = {S, new_matrix(&scratch, n, n), none, none};
    copy(A, p.A), copy(B, p.B);
    if (!move_pencil_block(&p, &k, 0)) return 0;

    standardize_pencil_block(&p, 0, order_at(S, 0), true);
    Index order = order_at(S, 0);
    Real inside = order == 2 ? separation_in_pair(&p) : INFINITY;
    if (order == n) return inside;
    return smaller(inside,
                   separation(FROBENIUS_SEPARATIONS, &p, (Range){order, n}, (Range){0, order}));
}

void pencil_eigenpair_conditions(char job, Operand A, Operand B, const Integers *select, Operand VL,
                                 Operand VR, Real *of_values, Real *of_vectors)
{
    for (Index k = 0, j = 0, order; k < A.rows; k += order) {
        order = order_at(A, k);
        if (select && !is_block_selected(*select, k, order)) continue;
        Index last = j + order - 1;
        if (is_one_of(job, "EB"))
            of_values[j] = of_values[last] = eigenvalue_condition(
                A, B, column_range(VL, j, last + 1), column_range(VR, j, last + 1));
        if (is_one_of(job, "VB")) of_vectors[j] = of_vectors[last] = eigenvector_condition(A, B, k);
        j += order;
    }
}

static void find_projections(const Pencil *p, Range cluster, Range rest, Real projections[2])
{
    OPEN_SCRATCH(scratch);
    PencilEquation e = new_equation(&scratch, p, cluster, rest);
    copy(split(p->A, cluster.to).a12, e.C);
    copy(split(p->B, cluster.to).a12, e.F);
    Real scale = solve_pencil_sylvester(false, &e).scale;
    projections[0] = projector_condition(scale, e.C);
    projections[1] = projector_condition(scale, e.F);
}

bool reorder_pencil_cluster(const Pencil *p, Integers select, Index m, Real projections[2],
                            Separations kind, Real separations[2])
{
    bool moved =
        isfinite(pencil_size(operand(p->A), operand(p->B))) && gather_pencil_selected(p, select);
    Range cluster = {0, m}, rest = {m, p->A.rows};
    if (projections) {
        projections[0] = projections[1] = 0;
        if (moved) find_projections(p, cluster, rest, projections);
    }
    if (kind == NO_SEPARATIONS) return moved;
    if (!moved) {
        separations[0] = separations[1] = 0;
    } else if (m == 0 || m == rest.to) {
        separations[0] = separations[1] =
            hypotenuse(band_norm('F', p->A, !IS_COMPLEX, rest.to), triangle_norm('F', upper(p->B)));
    } else {
        separations[0] = separation(kind, p, cluster, rest);
        separations[1] = separation(kind, p, rest, cluster);
    }
    return moved;
}
