/* Ward, "Balancing the generalized eigenvalue problem", SIAM J. Sci. Stat. Comput. 2, 1981. */
#include "lapack/generalized/balance.h"

#include "blas/blas.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/schur/hessenberg.h"

/* Where the only nonzero of row i lies in the active columns: the last of them if there is none, and
 * -1 if there are several. */
static Index lone_element(Matrix A, Matrix B, Index i, Range active)
{
    Index found = -1;
    for (Index j = active.from; j < active.to; j++) {
        if (at(A, i, j) == 0 && at(B, i, j) == 0) continue;
        if (found >= 0) return -1;
        found = j;
    }
    return found >= 0 ? found : active.to - 1;
}

static void exchange_rows(Matrix A, Matrix B, Index i, Index place, Real *record)
{
    record[place] = (Real)(i + 1);
    if (i == place) return;
    swap_vectors(row_vector(A, i), row_vector(A, place));
    swap_vectors(row_vector(B, i), row_vector(B, place));
}

static Range isolate_eigenvalues(Matrix A, Matrix B, Real *of_rows, Real *of_columns)
{
    Range active = {0, A.rows};
    for (Index i = active.to - 1; i >= 0 && active.to > 1; i--) {
        Index j = lone_element(A, B, i, active);
        if (j < 0) continue;
        exchange_rows(A, B, i, --active.to, of_rows);
        exchange_rows(transposed(A), transposed(B), j, active.to, of_columns);
        i = active.to;
    }
    for (Index j = 0; j < active.to && active.to - active.from > 1; j++) {
        Index i = lone_element(transposed(A), transposed(B), j, active);
        if (i < 0) continue;
        exchange_rows(A, B, i, active.from, of_rows);
        exchange_rows(transposed(A), transposed(B), j, active.from, of_columns);
        j = active.from++;
    }
    return active;
}

static bool has_logarithm(Scalar x) { return x != 0 && isfinite(abs1(x)); }

/* Adds a term for each element of X to the sums of its row and of its column, which follow the n
 * sums of the rows. The term is the element's decimal logarithm, or else comes from `exponents`. */
static void add_terms(Matrix X, const Real *exponents, Real *sums)
{
    Index n = X.rows;
    for (Index j = 0; j < n; j++)
        for (Index i = 0; i < n; i++) {
            if (!has_logarithm(at(X, i, j))) continue;
            Real term = exponents ? exponents[i] + exponents[n + j] : log10(abs1(at(X, i, j)));
            sums[i] += term, sums[n + j] += term;
        }
}

static void sum_terms(Matrix A, Matrix B, const Real *exponents, Real *sums)
{
    for (Index k = 0; k < 2 * A.rows; k++) sums[k] = 0;
    add_terms(A, exponents, sums);
    add_terms(B, exponents, sums);
}

/* The exponents, of the rows and then the columns, that bring the logarithms of the elements nearest
 * to 0 in the least squares sense. Conjugate gradients are preconditioned with the normal equations
 * of a pencil that has no zeros, and stop once no step is half a digit long. */
static void fit_exponents(Matrix A, Matrix B, Real *exponents)
{
    Index n = A.rows, count = 2 * n;
    OPEN_SCRATCH(scratch);
    Real *gradient = take(&scratch, Real, count), *direction = take(&scratch, Real, count);
    Real *image = take(&scratch, Real, count), previous = 1;
    sum_terms(A, B, NULL, gradient);
    for (Index k = 0; k < count; k++) exponents[k] = direction[k] = 0;

    for (Index round = 0; round < n + 2; round++) {
        Real offset = 0, energy = 0, curvature = 0, longest = 0;
        for (Index k = 0; k < count; k++) offset += gradient[k] / (Real)(2 * count);
        for (Index k = 0; k < count; k++) energy += gradient[k] * (gradient[k] - offset);
        for (Index k = 0; k < count; k++)
            direction[k] = offset - gradient[k] + energy / previous * direction[k];
        sum_terms(A, B, direction, image);
        for (Index k = 0; k < count; k++) curvature += direction[k] * image[k];
        if (!(energy > ULP && curvature > 0)) return;

        for (Index k = 0; k < count; k++) {
            Real step = energy / curvature * direction[k];
            exponents[k] += step, longest = larger(longest, fabs(step));
            gradient[k] += energy / curvature * image[k];
        }
        if (longest < (Real)0.5) return;
        previous = energy;
    }
}

/* Scales two lines by a power of ten near 10^exponent, short of overflow, and returns it. */
static Real scale_lines(Real exponent, Matrix a, Matrix b)
{
    if (round(exponent) == 0) return 1;
    Real limit = floor(log10(SAFE_MAX));
    Real size = fmax(largest_modulus(WHOLE, a), largest_modulus(WHOLE, b));
    Real highest = fmax(limit - ceil(log10(fmax(size, (Real)1))), (Real)0);
    Real factor = pow((Real)10, fmin(fmax(round(exponent), -limit), highest));
    scale_by_real(factor, a), scale_by_real(factor, b);
    return factor;
}

Range balance_pencil(char job, Matrix A, Matrix B, Real *of_rows, Real *of_columns)
{
    Range active = {0, A.rows};
    if (is_one_of(job, "PB")) active = isolate_eigenvalues(A, B, of_rows, of_columns);
    Index from = active.from, to = active.to, n = to - from;
    for (Index k = from; k < to; k++) of_rows[k] = of_columns[k] = 1;
    if (!is_one_of(job, "SB") || n <= 1) return active;

    OPEN_SCRATCH(scratch);
    Real *exponents = take(&scratch, Real, 2 * n);
    fit_exponents(diagonal_block(A, from, to), diagonal_block(B, from, to), exponents);
    for (Index i = from; i < to; i++)
        of_rows[i] = scale_lines(exponents[i - from], row_range(row_vector(A, i), from, A.cols),
                                 row_range(row_vector(B, i), from, B.cols));
    for (Index j = from; j < to; j++)
        of_columns[j] =
            scale_lines(exponents[n + j - from], block(A, 0, j, to, 1), block(B, 0, j, to, 1));
    return active;
}
