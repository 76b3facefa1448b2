#include "lapack/expert/equilibrate.h"

#include "lapack/kernels/line_sizes.h"

/* 2 to the power of the exponent rounded toward zero. */
static Real power_of_two(Real exponent) { return exp2(trunc(exponent)); }

/* The largest abs1 in each row of A diag(c). */
static void find_row_sizes(Shaped A, const Real *c, Real *sizes)
{
    for (Index i = 0; i < A.matrix.rows; i++) sizes[i] = 0;
    bool down = runs_down(&A);
    if (!down) A = shaped_transposed(A);
    for (Index line = 0; line < A.matrix.cols; line++) {
        Segment s = stored_column(&A, line, true);
        const Scalar *a = s.values.data;
        if (s.values.row_stride != 1 || s.values.rows < 6) {
            for (Index k = s.from; k < s.to; k++) {
                Index i = down ? k : line, j = down ? line : k;
                sizes[i] = larger(sizes[i], abs1(element(s.values, k - s.from)) * (c ? c[j] : 1));
            }
        } else if (down) kernel(raise_sizes)(a, s.values.rows, c ? c[line] : 1, sizes + s.from);
        else sizes[line] = kernel(largest_size)(a, s.values.rows, c ? c + s.from : NULL);
    }
}

/* Turns sizes into factors, unless one is zero: then returns its position, from 1. */
static Index invert_sizes(Real *sizes, Index n, Factors kind, Real *ratio, Real *most)
{
    Real least = SAFE_MAX;
    *most = 0;
    for (Index i = 0; i < n; i++) {
        if (kind == POWERS_OF_TWO && sizes[i] > 0) sizes[i] = power_of_two(log2(sizes[i]));
        least = smaller(least, sizes[i]);
        *most = larger(*most, sizes[i]);
    }
    for (Index i = 0; i < n; i++)
        if (sizes[i] == 0) return i + 1;
    for (Index i = 0; i < n; i++) sizes[i] = 1 / smaller(larger(sizes[i], SAFE_MIN), SAFE_MAX);
    *ratio = scale_ratio(least, *most);
    return 0;
}

Index find_scales(Shaped A, Factors kind, Real *r, Real *c, Real *rowcnd, Real *colcnd, Real *amax)
{
    Index m = A.matrix.rows, n = A.matrix.cols;
    if (m == 0 || n == 0) {
        *rowcnd = *colcnd = 1;
        *amax = 0;
        return 0;
    }

    find_row_sizes(A, NULL, r);
    Index zero = invert_sizes(r, m, kind, rowcnd, amax);
    if (zero) return zero;

    Real largest;
    find_row_sizes(shaped_transposed(A), r, c);
    zero = invert_sizes(c, n, kind, colcnd, &largest);
    return zero ? m + zero : 0;
}

Index find_diagonal_scales(Shaped A, Factors kind, Real *s, Real *scond, Real *amax)
{
    Index n = A.matrix.rows;
    Real least = INFINITY, most = n ? -INFINITY : 0;
    for (Index i = 0; i < n; i++) {
        s[i] = re(*shaped_address(&A, i, i));
        least = smaller(least, s[i]);
        most = larger(most, s[i]);
    }
    *amax = most;
    for (Index i = 0; i < n; i++)
        if (s[i] <= 0) return i + 1;
    for (Index i = 0; i < n; i++)
        s[i] = kind == POWERS_OF_TWO ? power_of_two(-log2(s[i]) / 2) : 1 / sqrt(s[i]);
    *scond = n ? sqrt(least) / sqrt(most) : 1;
    return 0;
}

void scale_lines(Shaped A, const Real *r, const Real *c)
{
    if (!runs_down(&A)) {
        A = shaped_transposed(A);
        SWAP(r, c);
    }
    for (Index j = 0; j < A.matrix.cols; j++) {
        Segment s = stored_column(&A, j, true);
        Scalar *a = shaped_address(&A, s.from, j);
        for (Index i = s.from; i < s.to; i++)
            a[(i - s.from) * A.matrix.row_stride] *= (r ? r[i] : 1) * (c ? c[j] : 1);
        if (A.implied == HERMITIAN_MIRROR)
            *shaped_address(&A, j, j) = re(*shaped_address(&A, j, j));
    }
}

static bool is_uneven(Real ratio) { return !(ratio >= (Real)0.1); }
static bool is_extreme(Real size) { return !(size >= SAFE_MIN / ULP && size <= ULP / SAFE_MIN); }

char apply_scales(Shaped A, const Real *r, const Real *c, Real rowcnd, Real colcnd, Real amax)
{
    bool rows = is_uneven(rowcnd) || is_extreme(amax), columns = is_uneven(colcnd);
    if (A.matrix.rows <= 0 || A.matrix.cols <= 0 || !(rows || columns)) return 'N';
    scale_lines(A, rows ? r : NULL, columns ? c : NULL);
    return !columns ? 'R' : rows ? 'B' : 'C';
}

char apply_symmetric_scales(Shaped A, const Real *s, Real scond, Real amax)
{
    if (A.matrix.rows <= 0 || !(is_uneven(scond) || is_extreme(amax))) return 'N';
    scale_lines(A, s, s);
    return 'Y';
}
