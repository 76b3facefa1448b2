/* Substitution with a Schur form less a complex multiple of the identity. */
#include "blas/blas.h"
#include "lapack/schur/sylvester.h"

static inline Complex safe_pivot(Complex pivot, Index order, Safeguards *guards)
{
    if (!unlikely(complex_abs1(pivot) < guards->least_pivot)) return pivot;
    guards->perturbed = order;
    return guards->least_pivot;
}

ALWAYS_INLINE Real solve_block(Index order, Complex M[2][2], Complex x[2], Safeguards *guards)
{
    Real ceiling = guards->ceiling / 8;
    if (order == 1) {
        Complex pivot = safe_pivot(M[0][0], 1, guards);
        Real factor = shrinkage(complex_abs1(x[0]), complex_abs1(pivot), ceiling);
        x[0] = complex_quotient(factor * x[0], pivot);
        return factor;
    }
    int p = 0, q = 0;
    for (int k = 1; k < 4; k++)
        if (complex_abs1(M[k / 2][k % 2]) > complex_abs1(M[p][q])) p = k / 2, q = k % 2;
    Complex first = safe_pivot(M[p][q], 2, guards), ratio = complex_quotient(M[!p][q], first);
    Complex second = safe_pivot(M[!p][!q] - complex_product(ratio, M[p][!q]), 2, guards);
    Complex top = x[p], bottom = x[!p] - complex_product(ratio, top);
    Real factor = smaller(shrinkage(complex_abs1(top), complex_abs1(first), ceiling),
                          shrinkage(complex_abs1(bottom), complex_abs1(second), ceiling));
    x[!q] = complex_quotient(factor * bottom, second);
    x[q] = complex_quotient(factor * top, first) -
           complex_product(complex_quotient(M[p][!q], first), x[!q]);
    return factor;
}

Real solve_complex_block(Index order, Complex M[2][2], Complex x[2], Safeguards *guards)
{
    return solve_block(order, M, x, guards);
}

static void shrink(Real factor, Matrix x)
{
    if (factor != 1) scale_vector(factor, x);
}

Real solve_shifted(Operand T, Complex shift, Index from, Index to, Matrix x, Safeguards *guards)
{
    Real total = 1;
    for (Index end = to, order; end > from; end -= order) {
        order = order_before(T, end);
        Index k = end - order, last = end - 1;
        Complex M[2][2] = {{at(T, k, k) - shift, at(T, k, last)},
                           {at(T, last, k), at(T, last, last) - shift}};
        Complex y[2] = {component(x, k), component(x, last)};
        Real factor = solve_block(order, M, y, guards);
        if (unlikely(factor != 1)) shrink(factor, x), total *= factor;
        for (Index p = 0; p < order; p++) set_component(x, k + p, y[p]);

        const Scalar *t0 = &at(T, 0, k), *t1 = &at(T, 0, last);
        for (Index j = 0, down = T.row_stride; j < x.cols; j++) {
            Scalar *restrict rest = &at(x, 0, j), y0 = rest[k], y1 = rest[last];
            if (order == 1)
                for (Index i = from; i < k; i++) rest[i] -= mul(t0[i * down], y0);
            else
                for (Index i = from; i < k; i++)
                    rest[i] -= mul(t0[i * down], y0) + mul(t1[i * down], y1);
        }
    }
    return total;
}

static Complex first_row(Operand T, const Real *b, Index j)
{
    return at(T, 0, j) + complex_of(0, b[j]);
}

static Real solve_first(Complex pivot, Matrix x, Safeguards *guards)
{
    Complex M[2][2] = {{pivot}}, y[2] = {component(x, 0)};
    Real factor = solve_complex_block(1, M, y, guards);
    shrink(factor, x);
    set_component(x, 0, y[0]);
    return factor;
}

/* Copies x to y, backwards and conjugated if `turned`. */
static void transfer(bool turned, Matrix x, Matrix y)
{
    for (Index i = 0; i < x.rows; i++)
        set_component(y, i,
                      turned ? complex_conjugate(component(x, x.rows - 1 - i)) : component(x, i));
}

Real solve_bordered(bool by_adjoint, Operand T, Complex shift, const Real *b, Matrix x,
                    Index *perturbed)
{
    Index n = T.rows, border = b != NULL;
    Real norm = schur_form_size(T) + complex_abs1(shift) + (b ? largest_magnitude(b, n) : 0);
    Safeguards guards = {least_pivot_for(norm), ceiling_for(n, norm), 0};
    OPEN_SCRATCH(scratch);
    Matrix y = new_matrix(&scratch, n, x.cols);
    transfer(by_adjoint, x, y);
    Real scale = largest_modulus(WHOLE, y) > REAL_MAX / 128 ? (Real)1 / 256 : 1;
    shrink(scale, y);

    if (by_adjoint) {
        Matrix z = rows_reversed(y);
        if (b) scale *= solve_first(first_row(T, b, 0) - real_part(shift), z, &guards);
        for (Index j = 1; b && j < n; j++)
            set_component(z, j,
                          component(z, j) - complex_product(first_row(T, b, j), component(z, 0)));
        scale *= solve_shifted(reversed(transposed(T)), shift, 0, n - border, y, &guards);
    } else {
        scale *= solve_shifted(T, shift, border, n, y, &guards);
        for (Index j = 1; b && j < n; j++)
            set_component(y, 0,
                          component(y, 0) - complex_product(first_row(T, b, j), component(y, j)));
        if (b) scale *= solve_first(first_row(T, b, 0) - real_part(shift), y, &guards);
    }
    transfer(by_adjoint, y, x);
    *perturbed = guards.perturbed;
    return scale;
}
