#include "lapack/kernels/residual.h"

#include "blas/kernels/products.h"
#include "blas/kernels/quick_scalar.h"

/* A stored line of the matrix stands for a column, for a row, or for both. */
typedef struct {
    bool is_column, is_row, conjugates_column, conjugates_row;
} Roles;

typedef struct {
    const Scalar *x;
    Scalar *r;
    Real *sizes;
} Residual;

ALWAYS_INLINE void subtract_term(Residual res, Index i, Scalar a, Index j)
{
    res.r[i] = less_product(res.r[i], a, res.x[j]);
    res.sizes[i] += abs1(a) * abs1(res.x[j]);
}

/* The n terms of a diagonal whose elements are `step` apart, and whose first is in (i, j). */
ALWAYS_INLINE void subtract_diagonal(Residual res, Index n, const Scalar *a, Index step,
                                     bool conjugate, Index i, Index j)
{
    Index k = 0;
    for (; step == 1 && n >= 4 * LANES && k + LANES <= n; k += LANES) {
        Vec v = vconj_if(conjugate, vload(a + k)), x = vload(res.x + j + k);
        Factor factor = {vshuffle(v, lane_numbers() & ~IS_COMPLEX),
                         vnegate_real(vshuffle(v, lane_numbers() | IS_COMPLEX))};
        vstore(res.r + i + k, vsubtract_scaled(vload(res.r + i + k), factor, x));
        Vec sizes = vabs1(v) * vabs1(x);
        if (!IS_COMPLEX) vstore(res.sizes + i + k, vload(res.sizes + i + k) + sizes);
        else {
            UNROLLED
            for (Index lane = 0; lane < LANES; lane++)
                res.sizes[i + k + lane] += re(vlane(sizes, lane));
        }
    }
    for (; k < n; k++) subtract_term(res, i + k, conjugate_if(conjugate, a[k * step]), j + k);
}

/* For a thin band, or for lines that are not contiguous. */
ALWAYS_INLINE void subtract_diagonals(const Shaped *A, Roles roles, Residual res)
{
    const Operand M = A->matrix;
    for (Index d = -min(A->above, M.rows - 1); d <= min(A->below, M.rows - 1); d++) {
        if (d == 0 && A->implied) continue;
        Index i = max(d, 0), j = max(-d, 0), n = M.rows - i - j, step = M.row_stride + M.col_stride;
        if (roles.is_column)
            subtract_diagonal(res, n, &at(M, i, j), step, roles.conjugates_column, i, j);
        if (roles.is_row) subtract_diagonal(res, n, &at(M, i, j), step, roles.conjugates_row, j, i);
    }
}

/* Vectors start at multiples of the lanes, and what the rows give is added last, so that each load
 * meets one whole earlier store. A column's sizes are kept as the sums of a Scalar's parts. */
ALWAYS_INLINE void subtract_lines(const Shaped *A, Roles roles, Residual res)
{
    const Index n = A->matrix.rows;
    OPEN_SCRATCH(scratch);
    Scalar *parts = take(&scratch, Scalar, n), *row_sums = take(&scratch, Scalar, n);
    for (Index i = 0; i < n; i += LANES) vstore(parts + i, vzero());

    for (Index j = 0; j < n; j++) {
        Segment s = stored_column(A, j, !A->implied);
        const Scalar *line = s.values.data - s.from;
        Factor factor = factor_conjugating(roles.conjugates_column, res.x[j]);
        Vec size = vsplat(abs1(res.x[j])), row_size = vzero();
        Products row = {vzero(), vzero()};
        for (Index i = s.from & -LANES; i < s.to; i += LANES) {
            bool is_whole = i >= s.from && i + LANES <= s.to;
            Mask present = is_whole ? first_lanes(LANES) : lanes_between(s.from - i, s.to - i);
            Vec a = vload_masked(line + i, present);
            if (roles.is_column) {
                vstore(res.r + i, vsubtract_scaled(vload(res.r + i), factor, a));
                vstore(parts + i, vfma(vabs(a), size, vload(parts + i)));
            }
            if (roles.is_row) {
                Vec x = vload_masked(res.x + i, present);
                row = add_products(row, a, x), row_size = vfma(vabs(a), vabs1(x), row_size);
            }
        }
        if (!roles.is_row) continue;
        row_sums[j] = total_product(row, roles.conjugates_row);
        res.sizes[j] += vsum_reals(row_size);
    }
    for (Index i = 0; i < n; i++) {
        if (roles.is_row) res.r[i] -= row_sums[i];
        res.sizes[i] += abs1(parts[i]);
    }
}

void subtract_product(const Shaped *matrix, const Scalar *x, Scalar *r, Real *sizes)
{
    const bool down = runs_down(matrix), conjugates = matrix->matrix.conjugate;
    const bool flips = IS_COMPLEX && matrix->implied == HERMITIAN_MIRROR;
    const Shaped A = shaped_transposed_if(!down, *matrix);
    const Roles roles = {down || is_mirrored(&A), !down || is_mirrored(&A),
                         conjugates != (flips && !down), conjugates != (flips && down)};
    const Residual res = {x, r, sizes};
    if (!is_packed(&A) && (A.below + A.above < 4 || A.matrix.row_stride != 1))
        subtract_diagonals(&A, roles, res);
    else subtract_lines(&A, roles, res);

    const Scalar *middle = A.matrix.data;
    Index step = A.matrix.row_stride + A.matrix.col_stride;
    for (Index j = 0; A.implied && j < A.matrix.rows; j++, middle += step, step += A.col_bend)
        subtract_term(res, j,
                      !is_mirrored(&A) ? 1
                      : flips          ? re(*middle)
                                       : conjugate_if(conjugates, *middle),
                      j);
}
