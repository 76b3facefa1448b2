#include "lapack/auxiliary/scaling.h"

#include "blas/level1/level1.h"
#include "core/shaped.h"

static void multiply_band(Real factor, Matrix A, Index below, Index above)
{
    if (lies_by_rows(A)) {
        A = transposed(A);
        SWAP(below, above);
    }
    Shaped band = shaped_band(A, below, above);
    for (Index j = 0; j < A.cols; j++) {
        Range rows = rows_in_column(&band, j);
        if (rows.from < rows.to) scale_by_real(factor, row_range(column(A, j), rows.from, rows.to));
    }
}

/* A ratio that is out of range is applied in steps. They all go the same way, so no element leaves
 * the range unless it ends outside. */
void rescale_band(Real from, Real to, Matrix A, Index below, Index above)
{
    if (isfinite(from) && isfinite(to) && from != 0 && to != 0) {
        while (fabs(to) < fabs(from) * SAFE_MIN) {
            multiply_band(SAFE_MIN, A, below, above);
            if (fabs(from) >= 1) from *= SAFE_MIN;
            else to *= SAFE_MAX;
        }
        while (fabs(from) < fabs(to) * SAFE_MIN) {
            multiply_band(SAFE_MAX, A, below, above);
            if (fabs(to) >= 1) to *= SAFE_MIN;
            else from *= SAFE_MAX;
        }
    }
    if (to / from != 1) multiply_band(to / from, A, below, above);
}

#if !IS_COMPLEX
void rescale_reals(Real from, Real to, Real *x, Index n) { rescale(WHOLE, from, to, vector(x, n)); }
#endif
