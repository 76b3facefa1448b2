#include "lapack/expert/equilibrate.h"

#include "lapack/kernels/line_sizes.h"

#include <string.h>

typedef struct {
    Real least, most; /* of those that are not NaN */
    bool has_nan;
} Extremes;

static inline void include(Extremes *e, Real x)
{
    e->least = x < e->least ? x : e->least, e->most = x > e->most ? x : e->most;
    e->has_nan |= isnan(x);
}

/* x := 1 / x, or 1 / sqrt(x) */
static inline void invert(Real *x, Index n, bool takes_roots)
{
    if (n >= 8) kernel(invert_reals)(x, n, takes_roots);
    else
        for (Index i = 0; i < n; i++) x[i] = 1 / (takes_roots ? sqrt(x[i]) : x[i]);
}

/* The largest abs1 in each row of A diag(c). */
ALWAYS_INLINE void find_row_sizes(Shaped A, const Real *c, Real *restrict sizes)
{
    const Operand M = A.matrix;
    bool down = runs_down(&A);
    if (min(down ? M.rows : M.cols, A.below + A.above + 1) < 12 ||
        (down ? M.row_stride : M.col_stride) != 1) {
        for (Index i = 0; i < M.rows; i++) {
            Real largest = 0, total = 0;
            for (Index j = max(i - A.below, 0); j < min(i + A.above + 1, M.cols); j++) {
                Real size = c ? abs1(at(M, i, j)) * c[j] : abs1(at(M, i, j));
                largest = size > largest ? size : largest, total += size;
            }
            sizes[i] = isnan(total) ? total : largest;
        }
        return;
    }
    memset(sizes, 0, (size_t)M.rows * sizeof(Real));
    if (!down) A = shaped_transposed(A);
    for (Index line = 0; line < A.matrix.cols; line++) {
        Segment s = stored_column(&A, line, true);
        const Scalar *a = s.values.data;
        if (down) kernel(raise_sizes)(a, s.from, s.to, c ? c[line] : 1, sizes, M.rows);
        else sizes[line] = kernel(largest_size)(a, s.values.rows, c ? c + s.from : NULL);
    }
}

/* Turns sizes into factors, unless one is zero: then returns its position, from 1. */
static Index invert_sizes(Real *sizes, Index n, Factors kind, Real *ratio, Real *most)
{
    Extremes e = {SAFE_MAX, 0, false};
    for (Index i = 0; i < n; i++) {
        if (kind == POWERS_OF_TWO && sizes[i] > 0) sizes[i] = power_toward_one(sizes[i]);
        include(&e, sizes[i]);
    }
    *most = e.has_nan ? NAN : e.most;
    for (Index i = 0; e.least == 0 && i < n; i++)
        if (sizes[i] == 0) return i + 1;
    for (Index i = 0; (e.least < SAFE_MIN || e.most > SAFE_MAX) && i < n; i++)
        sizes[i] = smaller(larger(sizes[i], SAFE_MIN), SAFE_MAX);
    invert(sizes, n, false);
    *ratio = e.has_nan ? NAN : scale_ratio(e.least, e.most);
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

Index find_diagonal_scales(const Shaped *A, Factors kind, Real *s, Real *scond, Real *amax)
{
    Index n = A->matrix.rows;
    Extremes e = {INFINITY, n ? -INFINITY : 0, false};
    const Scalar *diagonal = A->matrix.data;
    for (Index i = 0, step = A->matrix.row_stride + A->matrix.col_stride; i < n; i++) {
        include(&e, s[i] = re(*diagonal));
        diagonal += step, step += A->row_bend + A->col_bend;
    }
    *amax = e.has_nan ? NAN : e.most;
    for (Index i = 0; e.least <= 0 && i < n; i++)
        if (s[i] <= 0) return i + 1;
    invert(s, n, true);
    for (Index i = 0; kind == POWERS_OF_TWO && i < n; i++) s[i] = power_toward_one(s[i]);
    *scond = e.has_nan ? NAN : n ? sqrt(e.least) / sqrt(e.most) : 1;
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
        for (Index i = s.from; i < s.to; i++) {
            Scalar *x = a + (i - s.from) * A.matrix.row_stride;
            *x = *x * (r ? r[i] : 1) * (c ? c[j] : 1); /* the factors' own product can overflow */
        }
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
