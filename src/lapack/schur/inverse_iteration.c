#include "blas/blas.h"
#include "lapack/schur/eigenvectors.h"
#include "lapack/schur/panels.h"
#include "lapack/schur/sylvester.h"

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
static Real solve_with_u(Index n, const Complex *U, Safeguards guards, Complex *v)
{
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
    Real norm = hessenberg_norm('M', H) + complex_abs1(eigenvalue);
    if (holds_infinity(norm, H, 1)) {
        fill(NAN, x);
        return false;
    }
    Safeguards guards = {norm > 1 ? pivot_floor_for(norm)
                                  : smaller(SAFE_MIN, pivot_floor_for(norm)),
                         ceiling_for(n * n, norm), 0};
    if (left) H = reversed(transposed(H)), x = rows_reversed(x);
    OPEN_SCRATCH(scratch);
    Complex *U = take(&scratch, Complex, n * n), *v = take(&scratch, Complex, n);
    factor_shifted(H, eigenvalue, perturbation, U);

    Real root = sqrt((Real)n), length = has_start ? general_norm('F', x) : 0;
    for (Index i = 0; i < n; i++) {
        v[i] = length != 0 ? component(x, i) / length * (perturbation * root) : perturbation;
        if (left) v[i] = complex_conjugate(v[i]);
    }
    bool has_grown = false;
    for (Index attempt = 0; attempt < n + (length > 0) && !has_grown; attempt++) {
        for (Index i = 0; attempt > 0 && i < n; i++)
            v[i] = perturbation * ((i == 0 ? 1 : 1 / (root + 1)) - (i == n - attempt ? root : 0));
        Real scale = solve_with_u(n, U, guards, v), size = 0;
        for (Index i = 0; i < n; i++) size += complex_abs1(v[i]);
        if (isnan(size)) attempt = n;
        has_grown = size >= scale / (10 * root);
    }
    for (Index i = 0; i < n; i++) set_component(x, i, left ? complex_conjugate(v[i]) : v[i]);
    normalize_largest(x);
    return has_grown;
}
