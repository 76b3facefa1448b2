/* The vectors of a panel have different eigenvalues, but the products of A and B with them are still
 * level 3, once each vector is multiplied by its coefficients: Kjelgaard Mikkelsen and Myllykoski,
 * "Parallel robust computation of generalized eigenvectors of matrix pencils", 2020. */
#include "lapack/generalized/eigenvectors.h"

#include "blas/blas.h"
#include "lapack/auxiliary/scaling.h"
#include "lapack/generalized/blocks.h"
#include "lapack/schur/moves.h"
#include "lapack/schur/panels.h"
#include "lapack/schur/sylvester.h"

/* of_a A - of_b B is singular, and the larger of its terms has norm 1, unless both are 0. */
typedef struct {
    Real of_a;
    Complex of_b;
} Coefficients;

typedef struct {
    Operand A, B;
    const Coefficients *coefficients; /* by the first row of their block */
    Real ceiling;
} Form;

/* Stores y as the elements of x from k, and takes their part from the rows [from, k). */
ALWAYS_INLINE void substitute(const Form *f, Coefficients c, Index from, Index k, Index order,
                              const Complex y[2], Matrix x)
{
    for (Index p = 0; p < order; p++) {
        Complex for_a = c.of_a * y[p], for_b = complex_product(c.of_b, y[p]);
        const Scalar *a = &at(f->A, 0, k + p), *b = &at(f->B, 0, k + p);
        set_component(x, k + p, y[p]);
        for (Index j = 0; j < x.cols; j++) {
            Scalar *restrict rest = &at(x, 0, j);
            Scalar s = j ? imaginary_part(for_a) : as_scalar(for_a);
            Scalar t = j ? imaginary_part(for_b) : as_scalar(for_b);
            for (Index i = from; i < k; i++)
                rest[i] -= mul(a[i * f->A.row_stride], s) - mul(b[i * f->B.row_stride], t);
        }
    }
}

static void solve_vector(const Form *f, Range band, Index own, Matrix x)
{
    Coefficients c = f->coefficients[own];
    if (own < band.to) {
        Complex y[2] = {1};
        if (x.cols == 2)
            block_null_vector(trailing(f->A, own, own), trailing(f->B, own, own), c.of_a, c.of_b,
                              y);
        substitute(f, c, band.from, own, x.cols, y, x);
    }
    Safeguards guards = {ULP, f->ceiling, 0};
    for (Index end = min(own, band.to), order; end > band.from; end -= order) {
        order = order_before(f->A, end);
        Index k = end - order;
        Complex M[2][2], y[2] = {component(x, k), component(x, end - 1)};
        for (Index j = 0; j < order; j++)
            for (Index i = 0; i < order; i++)
                M[i][j] = c.of_a * at(f->A, k + i, k + j) -
                          (i > j ? 0 : complex_product(c.of_b, at(f->B, k + i, k + j)));
        Real factor = solve_complex_block(order, M, y, &guards);
        if (unlikely(factor != 1)) scale_part(WHOLE, factor, x);
        substitute(f, c, band.from, k, order, y, x);
    }
}

static void solve_band(const void *context, Range band, Matrix X, const Index *place)
{
    const Form *f = context;
    for (Index j = 0, order; j < X.cols; j += order) {
        order = order_at(f->A, place[j]);
        solve_vector(f, band, place[j], block(X, 0, j, place[j] + order, order));
    }
}

static void update_above(const void *context, Index top, Range band, Matrix X, const Index *place)
{
    const Form *f = context;
    Index from = band.from, height = band.to - from;
    OPEN_SCRATCH(scratch);
    Matrix for_a = new_matrix(&scratch, height, X.cols),
           for_b = new_matrix(&scratch, height, X.cols);
    for (Index j = 0, order; j < X.cols; j += order) {
        order = order_at(f->A, place[j]);
        Coefficients c = f->coefficients[place[j]];
        for (Index i = 0; i < height; i++) {
            Complex y = component(column_range(X, j, j + order), from + i);
            set_component(column_range(for_a, j, j + order), i, c.of_a * y);
            set_component(column_range(for_b, j, j + order), i, complex_product(c.of_b, y));
        }
    }
    Matrix above = row_range(X, top, from);
    gemm_uniform(WHOLE, -1, block(f->A, top, from, above.rows, height), for_a, 1, above);
    gemm_uniform(WHOLE, 1, block(f->B, top, from, above.rows, height), for_b, 1, above);
}

static Coefficients normalized(Coefficients c, Real a_norm, Real b_norm)
{
    Real size = larger(fabs(c.of_a) * a_norm, complex_abs1(c.of_b) * b_norm);
    return size == 0 ? c : (Coefficients){c.of_a / size, c.of_b / size};
}

/* T, or a scaled copy if its norm is extreme. The vectors do not change. */
static Operand in_safe_range(Scratch *scratch, Operand T, Index below, Real *norm)
{
    *norm = below ? schur_form_size(T) : largest_modulus(UPPER, T);
    Scaling scaling = scaling_for_squaring(smaller(*norm, REAL_MAX));
    if (*norm == 0) *norm = 1;
    if (!is_scaled(scaling)) return T;
    Matrix scaled = new_matrix(scratch, T.rows, T.cols);
    copy(T, scaled);
    rescale_band(unit_for(scaling.from), unit_for(scaling.to), scaled, below, T.cols);
    *norm = below ? schur_form_size(operand(scaled)) : largest_modulus(UPPER, scaled);
    return operand(scaled);
}

Index pencil_eigenvectors(bool left, Operand A, Operand B, const Integers *select, bool transforms,
                          Matrix V)
{
    Index n = A.rows;
    Real a_norm, b_norm;
    OPEN_SCRATCH(scratch);
    Coefficients *coefficients = take(&scratch, Coefficients, n);
    A = in_safe_range(&scratch, A, !IS_COMPLEX, &a_norm);
    B = in_safe_range(&scratch, B, 0, &b_norm);
    if (holds_infinity(a_norm, A, !IS_COMPLEX) || holds_infinity(b_norm, B, 0)) {
        fill(NAN, V);
        return 0;
    }
    for (Index k = 0, order; k < n; k += order) {
        order = order_at(A, k);
        if (select && !is_block_selected(*select, k, order)) continue;
        Coefficients c = {re(at(B, k, k)), at(A, k, k)};
        if (order == 2) {
            BlockEigenvalues e = block_eigenvalues(trailing(A, k, k), trailing(B, k, k));
            if (e.imaginary == 0 && !isnan(e.real[0])) return k + 1;
            c = (Coefficients){e.scale[0], complex_of(e.real[0], e.imaginary)};
        }
        coefficients[left ? n - k - order : k] = normalized(normalized(c, 1, 1), a_norm, b_norm);
    }
    Form form = {turned_if(left, A), turned_if(left, B), coefficients,
                 ceiling_for(2 * n, 1 / smaller(a_norm, b_norm))};
    eigenvectors_by_panels(left, form.A, &(Substitution){solve_band, update_above, &form}, select,
                           transforms, V);
    return 0;
}
