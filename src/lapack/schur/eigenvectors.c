#include "lapack/schur/eigenvectors.h"

#include "blas/blas.h"
#include "lapack/schur/panels.h"
#include "lapack/schur/sylvester.h"

typedef struct {
    Operand T;
    Real pivot_floor, ceiling;
} Form;

/* Sets x to the eigenvector of the block at k, and gives the rows from `from` their right-hand side. */
static void start_vector(const Form *p, Index k, Complex eigenvalue, Index from, Matrix x)
{
    Operand T = p->T;
    Real one = smaller(1, p->ceiling);
    if (x.cols == 1) {
        at(x, k, 0) = one;
    } else {
        Real b = re(at(T, k, k + 1)), c = re(at(T, k + 1, k)), wi = imaginary_part(eigenvalue);
        at(x, k, 0) = fabs(b) >= fabs(c) ? one : -wi / c * one;
        at(x, k + 1, 1) = fabs(b) >= fabs(c) ? wi / b * one : one;
    }
    for (Index j = 0; j < x.cols; j++)
        for (Index i = from; i < k; i++) at(x, i, j) = -at(T, i, k + j) * re(at(x, k + j, j));
}

static void solve_band(const void *context, Range band, Matrix X, const Index *place)
{
    const Form *form = context;
    Operand T = form->T;
    Index from = band.from, to = band.to;
    for (Index j = 0, order; j < X.cols; j += order) {
        Index k = place[j];
        order = order_at(T, k);
        Complex eigenvalue = eigenvalue_at(T, k);
        Matrix x = block(X, 0, j, k + order, order);
        if (k < to) start_vector(form, k, eigenvalue, from, x);
        Safeguards guards = {larger(ULP * complex_abs1(eigenvalue), form->pivot_floor),
                             form->ceiling, 0};
        solve_shifted(T, eigenvalue, from, min(k, to), x, &guards);
    }
}

static void update_above(const void *context, Index top, Range band, Matrix X,
                         const Index *place UNUSED)
{
    const Form *form = context;
    gemm_uniform(WHOLE, -1, column_range(row_range(form->T, top, band.from), band.from, band.to),
                 row_range(X, band.from, band.to), 1, row_range(X, top, band.from));
}

void schur_eigenvectors(bool left, Operand T, const Integers *select, bool transforms, Matrix V)
{
    Real norm = schur_form_size(T);
    if (holds_infinity(norm, T, !IS_COMPLEX)) {
        fill(NAN, V);
        return;
    }
    Form form = {turned_if(left, T), pivot_floor_for(norm), ceiling_for(T.rows, norm)};
    eigenvectors_by_panels(left, form.T, &(Substitution){solve_band, update_above, &form}, select,
                           transforms, V);
}
