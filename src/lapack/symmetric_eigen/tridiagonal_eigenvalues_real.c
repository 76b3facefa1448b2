#include "lapack/auxiliary/sorting.h"
#include "lapack/kernels/separated_eigenvalues.h"
#include "lapack/kernels/tridiagonal_sweeps.h"
#include "lapack/symmetric_eigen/tridiagonal_qr.h"

Index tridiagonal_eigenvalues(Index n, Real *d, Real *e)
{
    if (n == 0) return 0;
    if (n > 2 && kernel(separated_eigenvalues)(n, d, e)) return 0;

    OPEN_SCRATCH(scratch);
    Iteration iteration = new_iteration(&scratch, n, d, e);
    kernel(find_eigenvalues)(&iteration);
    if (n > LARGEST_RANKED && !iteration.failures) sort_reals(ASCENDING, d, n);
    return iteration.failures;
}
