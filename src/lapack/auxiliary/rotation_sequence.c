#include "lapack/auxiliary/rotation_sequence.h"

#include "blas/level1/level1.h"
#include "core/settings.h"

static void rotate_pair(Matrix x, Matrix y, Real c, Real s)
{
    if (x.row_stride == 1 && x.rows >= 16) {
        rotate(x, y, c, s);
        return;
    }
    for (Index i = 0; i < x.rows; i++) {
        Scalar first = element(x, i), second = element(y, i);
        element(x, i) = c * first + s * second;
        element(y, i) = c * second - s * first;
    }
}

void rotate_in_sequence(Matrix A, Pivot pivot, bool backwards, const Real *cosines,
                        const Real *sines)
{
    /* Few enough rows at a time that what one rotation leaves for the next stays in the cache. */
    Index height = A.row_stride == 1 ? tuned(1024, 16) : 6, last = A.cols - 1;
    for (Index top = 0; top < A.rows; top += height) {
        Matrix B = row_range(A, top, min(top + height, A.rows));
        for (Index turn = 0; turn < last; turn++) {
            Index k = backwards ? last - 1 - turn : turn;
            if (cosines[k] == 1 && sines[k] == 0) continue;
            rotate_pair(column(B, pivot == WITH_FIRST ? 0 : k),
                        column(B, pivot == WITH_LAST ? last : k + 1), cosines[k], sines[k]);
        }
    }
}
