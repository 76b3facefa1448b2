/* Rotations first make the band upper triangular, then clear it row by row, chasing each bulge off
 * the end (Kaufman, "Band reduction algorithms revisited", 2000). */
#include "blas/blas.h"
#include "blas/level1/rotations.h"
#include "lapack/svd/reduction.h"

typedef struct {
    Matrix A, Q, PT, C;
    Index width; /* how many superdiagonals the triangular band has */
} BandReduction;

/* Zeroes (i, j) against the element above it. The two rows end before column `end`. */
static void clear_by_rows(const BandReduction *r, Index i, Index j, Index end)
{
    if (at(r->A, i, j) == 0) return;
    Rotation g = make_rotation(at(r->A, i - 1, j), at(r->A, i, j));
    Matrix rows = column_range(r->A, j + 1, min(end, r->A.cols));
    rotate(row_vector(rows, i - 1), row_vector(rows, i), g.c, g.s);
    at(r->A, i - 1, j) = g.r, at(r->A, i, j) = 0;
    if (r->Q.rows) rotate(column(r->Q, i - 1), column(r->Q, i), g.c, conjugate(g.s));
    if (r->C.cols) rotate(row_vector(r->C, i - 1), row_vector(r->C, i), g.c, g.s);
}

static void rotate_right_vectors(const BandReduction *r, Index j, Index k, Rotation g)
{
    if (r->PT.cols) rotate(row_vector(r->PT, j), row_vector(r->PT, k), g.c, conjugate(g.s));
}

/* Zeroes (i, j) against the element to its left. */
static void clear_by_columns(const BandReduction *r, Index i, Index j)
{
    Rotation g = make_rotation(at(r->A, i, j - 1), at(r->A, i, j));
    Matrix columns = row_range(r->A, i + 1, min(j + 1, r->A.rows));
    rotate(column(columns, j - 1), column(columns, j), g.c, g.s);
    at(r->A, i, j - 1) = g.r, at(r->A, i, j) = 0;
    rotate_right_vectors(r, j - 1, j, g);
}

static void chase(const BandReduction *r, Index i, Index j)
{
    for (; j < r->A.cols && at(r->A, i, j) != 0; i = j - 1, j += r->width) {
        clear_by_columns(r, i, j);
        if (j >= r->A.rows) return;
        clear_by_rows(r, j, j - 1, j + r->width + 1);
    }
}

/* A wide bidiagonal matrix has one element beyond its square, which is chased up that column. */
static void clear_extra_column(const BandReduction *r)
{
    Index m = r->A.rows;
    Scalar bulge = at(r->A, m - 1, m);
    for (Index i = m - 1; i >= 0; i--) {
        Rotation g = make_rotation(at(r->A, i, i), bulge);
        at(r->A, i, i) = g.r;
        if (i > 0) bulge = -mul(conjugate(g.s), at(r->A, i - 1, i)), at(r->A, i - 1, i) *= g.c;
        rotate_right_vectors(r, i, m, g);
    }
}

static void make_real(const BandReduction *r, Real *d, Real *e)
{
    Index k = min(r->A.rows, r->A.cols);
    Scalar right = 1;
    for (Index i = 0; i < k; i++) {
        Scalar x = mul(at(r->A, i, i), conjugate(right)), left = IS_COMPLEX ? phase_of(x) : 1;
        d[i] = IS_COMPLEX ? modulus(x) : re(x);
        if (IS_COMPLEX && r->Q.rows) scale(left, column(r->Q, i));
        if (IS_COMPLEX && r->C.cols) scale(conjugate(left), row_vector(r->C, i));
        if (i == k - 1) break;
        x = mul(at(r->A, i, i + 1), conjugate(left)), right = IS_COMPLEX ? phase_of(x) : 1;
        e[i] = IS_COMPLEX ? modulus(x) : re(x);
        if (IS_COMPLEX && r->PT.cols) scale(right, row_vector(r->PT, i + 1));
    }
}

void bidiagonalize_band(BandOperand A, Real *d, Real *e, Matrix Q, Matrix PT, Matrix C)
{
    Index m = A.matrix.rows, n = A.matrix.cols;
    if (m == 0 || n == 0) return;
    A.below = min(A.below, m - 1), A.above = min(A.above, n - 1);
    Index width = A.below + A.above;
    OPEN_SCRATCH(scratch);
    Band B = new_band(&scratch, m, n, A.below + 1, width + 1);
    for (Index j = 0; j < n; j++) fill(0, band_column(B, j));
    copy_band(A, B.matrix);

    BandReduction r = {B.matrix, Q, PT, C, width};
    for (Index j = 0; j < n; j++)
        for (Index i = min(j + A.below, m - 1); i > j; i--) clear_by_rows(&r, i, j, j + width + 1);
    for (Index i = 0; i < min(m, n); i++)
        for (Index j = min(i + width, n - 1); j > i + 1; j--) chase(&r, i, j);
    if (m < n) clear_extra_column(&r);
    make_real(&r, d, e);
}
