#include "lapack/schur/eigenvectors.h"

#include "blas/blas.h"
#include "lapack/auxiliary/scaling.h"
#include "lapack/schur/reorder.h"
#include "lapack/schur/sylvester.h"

static void normalize(Matrix x)
{
    Real largest = 0;
    for (Index i = 0; i < x.rows; i++) {
        Real size = complex_abs1(component(x, i));
        largest = size > largest ? size : largest;
    }
    if (has_safe_reciprocal(largest))
        for (Index j = 0; j < x.cols; j++) scale_by_real(1 / largest, column(x, j));
    else if (largest > 0) divide_by_real(largest, x);
}

/* Some eigenvectors of T, side by side. Column j belongs to the block that starts at place[j]. */
typedef struct {
    Operand T;
    Matrix X;
    Index *place;
    Real ceiling;
} Panel;

/* Sets x to the eigenvector of the block at k, and gives the rows from `from` their right-hand side. */
static void start_vector(const Panel *p, Index k, Complex eigenvalue, Index from, Matrix x)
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

/* Back substitution by bands of rows. The bands do not depend on which vectors are wanted, so
 * neither do a vector's bits. */
static void solve_panel(const Panel *p)
{
    Operand T = p->T;
    Matrix X = p->X;
    Index height = tuned(24, 4), first = X.cols;
    fill(0, block(X, 0, 0, min(X.rows + height, T.rows), X.cols)); /* to the end of the last band */
    for (Index band = (X.rows - 1) / height + 1; band >= 0; band--) {
        Index from = band * height < T.rows ? block_start(T, band * height) : T.rows;
        Index to = (band + 1) * height < T.rows ? block_start(T, (band + 1) * height) : T.rows;
        if (from >= X.rows) continue;
        while (first > 0 && p->place[first - 1] >= from) first--;
        for (Index j = first, order; j < X.cols; j += order) {
            Index k = p->place[j];
            order = order_at(T, k);
            Complex eigenvalue = eigenvalue_at(T, k);
            Matrix x = block(X, 0, j, k + order, order);
            if (k < to) start_vector(p, k, eigenvalue, from, x);
            Safeguards guards = {larger(ULP * complex_abs1(eigenvalue), TINY), p->ceiling, 0};
            solve_shifted(T, eigenvalue, from, min(k, to), x, &guards);
        }
        Matrix solved = column_range(X, first, X.cols);
        if (from > 0)
            gemm_uniform(WHOLE, -1, block(T, 0, from, from, to - from), row_range(solved, from, to),
                         1, row_range(solved, 0, from));
    }
}

static void normalize_panel(const Panel *p, Matrix X)
{
    for (Index j = 0, order; j < X.cols; j += order) {
        order = order_at(p->T, p->place[j]);
        normalize(column_range(X, j, j + order));
    }
}

void schur_eigenvectors(bool left, Operand T, const Integers *select, bool transforms, Matrix V)
{
    Index n = T.rows, width = min(tuned(128, 5), n), done = V.cols;
    Real ceiling = ceiling_for(n, schur_form_size(T));
    if (left) T = reversed(transposed(T)), V = columns_reversed(V);
    OPEN_SCRATCH(scratch);
    Matrix X = new_matrix(&scratch, n, width + 1), Y = new_matrix(&scratch, n, transforms * X.cols);
    Index *places = take(&scratch, Index, width + 1);

    /* From the last panel to the first, since each needs only the Schur vectors up to its own. */
    for (Index end = n; end > 0 && done > 0;) {
        Index *place = places + width + 1, count = 0;
        for (Index order; end > 0 && count < width; end -= order) {
            order = order_before(T, end);
            if (select && !is_block_selected(*select, left ? n - end : end - order, order))
                continue;
            for (Index j = 0; j < order; j++) *--place = end - order, count++;
        }
        Index rows = place[count - 1] + order_at(T, place[count - 1]);
        Panel panel = {T, block(X, 0, 0, rows, count), place, ceiling};
        Matrix target = column_range(V, done - count, done);
        done -= count;
        solve_panel(&panel);
        normalize_panel(&panel, panel.X);
        if (transforms) {
            Matrix product = column_range(Y, 0, count);
            gemm(1, column_range(V, 0, rows), conjugated_if(left, panel.X), 0, product);
            normalize_panel(&panel, product);
            copy(product, target);
        } else {
            if (left) target = rows_reversed(target);
            copy(conjugated_if(left, panel.X), row_range(target, 0, rows));
            fill(0, row_range(target, rows, n));
        }
    }
}

/* The U of H - shift = P L U, with its rows n apart. */
static void factor_shifted(Operand H, Complex shift, Real perturbation, Complex *U)
{
    Index n = H.rows;
    for (Index i = 0; i < n; i++)
        for (Index j = max(i - 1, 0); j < n; j++) U[i * n + j] = at(H, i, j) - (i == j ? shift : 0);
    for (Index k = 0; k < n; k++) {
        Complex *row = U + k * n, *next = row + n;
        if (k + 1 < n && complex_abs1(next[k]) > complex_abs1(row[k]))
            for (Index j = k; j < n; j++) SWAP(row[j], next[j]);
        if (row[k] == 0) row[k] = perturbation;
        if (k + 1 == n) break;
        Complex ratio = complex_quotient(next[k], row[k]);
        for (Index j = k + 1; j < n; j++) next[j] -= complex_product(ratio, row[j]);
    }
}

/* v := U^-1 (scale v). Returns the scale. */
static Real solve_with_u(Index n, const Complex *U, Real ceiling, Complex *v)
{
    Safeguards guards = {SAFE_MIN, ceiling, 0};
    Real scale = 1;
    for (Index i = n - 1; i >= 0; i--) {
        Complex pivot[2][2] = {{U[i * n + i]}}, y[2] = {v[i]};
        for (Index j = i + 1; j < n; j++) y[0] -= complex_product(U[i * n + j], v[j]);
        Real factor = solve_complex_block(1, pivot, y, &guards);
        for (Index j = 0; factor != 1 && j < n; j++) v[j] *= factor;
        v[i] = y[0], scale *= factor;
    }
    return scale;
}

/* Peters and Wilkinson, "The calculation of specified eigenvectors by inverse iteration", 1971: one
 * step from each of n orthogonal vectors, until one grows enough. */
bool hessenberg_eigenvector(bool left, Operand H, Complex eigenvalue, bool has_start,
                            Real perturbation, Matrix x)
{
    Index n = H.rows;
    if (n == 0) return true;
    Real ceiling = ceiling_for(n * n, hessenberg_norm('M', H) + complex_abs1(eigenvalue));
    if (left) H = reversed(transposed(H)), x = rows_reversed(x);
    OPEN_SCRATCH(scratch);
    Complex *U = take(&scratch, Complex, n * n), *v = take(&scratch, Complex, n);
    factor_shifted(H, eigenvalue, perturbation, U);

    Real root = sqrt((Real)n), length = has_start ? general_norm('F', x) : 0;
    for (Index i = 0; i < n; i++) {
        v[i] = length > 0 ? component(x, i) / length * (perturbation * root) : perturbation;
        if (left) v[i] = complex_conjugate(v[i]);
    }
    bool has_grown = false;
    for (Index attempt = 0; attempt < n + (length > 0) && !has_grown; attempt++) {
        for (Index i = 0; attempt > 0 && i < n; i++)
            v[i] = perturbation * ((i == 0 ? 1 : 1 / (root + 1)) - (i == n - attempt ? root : 0));
        Real scale = solve_with_u(n, U, ceiling, v), size = 0;
        for (Index i = 0; i < n; i++) size += complex_abs1(v[i]);
        if (isnan(size)) attempt = n;
        has_grown = size >= scale / (10 * root);
    }
    for (Index i = 0; i < n; i++) set_component(x, i, left ? complex_conjugate(v[i]) : v[i]);
    normalize(x);
    return has_grown;
}
