#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/sorting.h"
#include "lapack/svd/bidiagonal.h"
#include "lapack/svd/dqds.h"

/* Returns false, with d untouched, if the squares span more than the range of Real. */
static bool find_by_dqds(Index n, Real *d, const Real *e, Real largest)
{
    int exponent = (IS_SINGLE ? 50 : 480) - ilogb(largest);
    if (exponent > (IS_SINGLE ? 120 : 1000)) exponent = IS_SINGLE ? 120 : 1000;
    Real factor = ldexp((Real)1, exponent);
    OPEN_SCRATCH(scratch);
    Dqds state = {.array = {take(&scratch, Real, 4 * n), 0, n - 1, 0}};
    Real *z = state.array.z;
    Index zeros = 0; /* each unreduced block with a zero on its diagonal has one zero value */
    bool is_singular = false;
    for (Index k = 0; k < n; k++) {
        Real beside = k < n - 1 ? e[k] : 0;
        z[4 * k] = square(factor * d[k]), z[4 * k + 2] = square(factor * beside);
        is_singular |= d[k] == 0;
        if (beside == 0) zeros += is_singular, is_singular = false;
    }
    if (!qd_eigenvalues(&state)) return false;
    Real least = larger(square(factor * largest), 1) * (SAFE_MIN / ULP);
    for (Index k = 0; k < n; k++) zeros -= !(z[4 * k] >= least);
    if (zeros < 0) return false;
    for (Index k = 0; k < n; k++) d[k] = sqrt(z[4 * k]) / factor;
    sort_reals(DESCENDING, d, n);
    return true;
}

Index bidiagonal_values(Index n, Real *d, Real *e)
{
    Real largest = larger(largest_magnitude(d, n), largest_magnitude(e, n - 1));
    if (n > 2 && largest > 0 && largest <= REAL_MAX && find_by_dqds(n, d, e, largest)) {
        for (Index k = 0; k < n - 1; k++) e[k] = 0;
        return 0;
    }
    return bidiagonal_qr(true, n, d, e, &(SingularVectors){0});
}
