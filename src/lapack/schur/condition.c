#include "lapack/schur/condition.h"

#include "blas/blas.h"
#include "lapack/auxiliary/scaling.h"
#include "lapack/expert/estimate.h"
#include "lapack/schur/hessenberg.h"
#include "lapack/schur/reorder.h"
#include "lapack/schur/sylvester.h"

Real scaled_inner_product(Operand y, Operand z, Operand x)
{
    Real product = modulus(dot(conjugated(column(y, 0)), column(z, 0)));
    if (z.cols == 2)
        product = hypotenuse(re(dot(column(y, 0), column(z, 0)) + dot(column(y, 1), column(z, 1))),
                             re(dot(column(y, 0), column(z, 1)) - dot(column(y, 1), column(z, 0))));
    return product / vector_length(x) / vector_length(y);
}

void remove_scale(Real scale, Matrix x)
{
    if (scale == 0) fill(INFINITY, x);
    else if (scale != 1) divide_by_real(scale, x);
}

typedef struct {
    Operand T;
    Complex shift;
    const Real *border;
} Resolvent;

static void apply_resolvent(const void *context, bool by_adjoint, Matrix x)
{
    const Resolvent *r = context;
    Index n = r->T.rows;
    Index perturbed;
    Matrix parts = matrix_view(x.data, n, x.rows / n, x.row_stride, n * x.row_stride);
    remove_scale(solve_bordered(!by_adjoint, r->T, r->shift, r->border, parts, &perturbed), x);
}

/* The separation of the eigenvalue at k from all the others. */
static Real eigenvector_condition(Operand original, Index k)
{
    Index n = original.rows;
    if (n == 1) return modulus(at(original, 0, 0));
    Real norm = schur_form_size(original);
    if (!isfinite(norm)) return NAN;
    OPEN_SCRATCH(scratch);
    Matrix T = new_matrix(&scratch, n, n);
    copy(original, T);
    if (!move_block(T, row_range(T, 0, 0), &k, 0)) return pivot_floor_for(norm);

    Resolvent r = {operand(trailing(T, 1, 1)), complex_conjugate(eigenvalue_at(T, 0)), NULL};
    if (order_at(T, 0) == 1) {
        r.shift = at(T, 0, 0);
    } else { /* A complex rotation splits the pair, and leaves one complex row. */
        Real *border = take(&scratch, Real, n - 1), wi = -imaginary_part(r.shift);
        Real c = re(at(T, 1, 0)), length = hypotenuse(wi, c);
        border[0] = 2 * wi;
        for (Index j = 2; j < n; j++) {
            border[j - 1] = -c / length * re(at(T, 0, j));
            at(T, 1, j) *= wi / length;
        }
        r.border = border;
    }
    return estimate_inverse((n - 1) * order_at(T, 0), apply_resolvent, &r, norm, 1);
}

void eigenpair_conditions(char job, Operand T, const Integers *select, Operand VL, Operand VR,
                          Real *of_values, Real *of_vectors)
{
    for (Index k = 0, j = 0, order; k < T.rows; k += order) {
        order = order_at(T, k);
        if (select && !is_block_selected(*select, k, order)) continue;
        Operand y = column_range(VL, j, j + order), x = column_range(VR, j, j + order);
        if (is_one_of(job, "EB"))
            of_values[j] = of_values[j + order - 1] = scaled_inner_product(y, x, x);
        if (is_one_of(job, "VB"))
            of_vectors[j] = of_vectors[j + order - 1] = eigenvector_condition(T, k);
        j += order;
    }
}

static Real solve_coupling(const Quadrants *q, char trans, Matrix X)
{
    Index perturbed;
    return solve_sylvester(trans, operand(q->a11), -1, trans, operand(q->a22), X, &perturbed);
}

static void apply_inverse_sylvester(const void *context, bool by_adjoint, Matrix x)
{
    const Quadrants *q = context;
    Index m = q->a11.rows;
    Matrix X = matrix_view(x.data, m, q->a22.rows, x.row_stride, m * x.row_stride);
    remove_scale(solve_coupling(q, by_adjoint ? 'C' : 'N', X), x);
}

static Real mean_condition(const Quadrants *q)
{
    OPEN_SCRATCH(scratch);
    Matrix X = new_matrix(&scratch, q->a12.rows, q->a12.cols);
    copy(q->a12, X);
    return projector_condition(solve_coupling(q, 'N', X), X);
}

bool reorder_cluster(char job, Matrix T, Matrix Q, Integers select, Index m, Real *of_mean,
                     Real *of_subspace)
{
    Pencil p = standard_pencil(T, Q);
    bool moved = gather_by_exchanges(exchange_blocks, &p, select);
    Index size = m * (T.rows - m);
    Quadrants q = split(T, m);
    if (is_one_of(job, "EB")) *of_mean = !moved ? 0 : size ? mean_condition(&q) : 1;
    if (is_one_of(job, "VB"))
        *of_subspace = !moved ? 0
                       : size ? estimate_inverse(size, apply_inverse_sylvester, &q,
                                                 schur_form_size(operand(T)), 1)
                              : band_norm('1', T, !IS_COMPLEX, T.cols);
    return moved;
}
