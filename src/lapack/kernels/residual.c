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

/* For a thin band, or for lines that are not contiguous. */
ALWAYS_INLINE void subtract_diagonals(const Shaped *A, Roles roles, Residual res)
{
    const Operand M = A->matrix;
    for (Index d = -min(A->above, M.rows); d <= min(A->below, M.rows); d++) {
        if (d == 0 && A->implied) continue;
        Index from = max(-d, 0), to = M.rows - max(d, 0);
        for (Index j = from; roles.is_column && j < to; j++)
            subtract_term(res, j + d, conjugate_if(roles.conjugates_column, at(M, j + d, j)), j);
        for (Index j = from; roles.is_row && j < to; j++)
            subtract_term(res, j, conjugate_if(roles.conjugates_row, at(M, j + d, j)), j + d);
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
    for (Index j = 0; A.implied && j < A.matrix.rows; j++)
        subtract_term(res, j, shaped_value(&A, j, j), j);
}
