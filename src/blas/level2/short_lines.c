#include "blas/level2/short_lines.h"

#include "blas/lone.h"

/* A walk along the rows of a shaped matrix, or along its columns, from diagonal to diagonal. */
typedef struct {
    const Scalar *diagonal;
    Index along, across, along_bend, across_bend;
} Lines;

ALWAYS_INLINE Lines lines_of(const Shaped *A, bool are_rows, Index first)
{
    Index down = A->matrix.row_stride + first * A->row_bend;
    Index right = A->matrix.col_stride + first * A->col_bend;
    const Scalar *diagonal = shaped_address(A, first, first);
    return are_rows ? (Lines){diagonal, right, down, A->col_bend, A->row_bend}
                    : (Lines){diagonal, down, right, A->row_bend, A->col_bend};
}

ALWAYS_INLINE void next_line(Lines *l)
{
    l->diagonal += l->along + l->across;
    l->along += l->along_bend, l->across += l->across_bend;
}

ALWAYS_INLINE void previous_line(Lines *l)
{
    l->along -= l->along_bend, l->across -= l->across_bend;
    l->diagonal -= l->along + l->across;
}

/* The products with x of so many elements after the diagonal, or before it. x is level with it. */
ALWAYS_INLINE LonePair beside_diagonal(const Lines *l, bool is_after, Index count, const Scalar *x,
                                       Index x_step)
{
    LonePair sum = no_products();
    const Scalar *a = l->diagonal;
    for (Index step = is_after ? l->along : l->along_bend - l->along; count > 0; count--) {
        a += step, step += l->along_bend, x += is_after ? x_step : -x_step;
        add_lone_product(&sum, lone_at(a), lone_at(x));
    }
    return sum;
}

void multiply_short_lines(Scalar alpha, const Shaped *A, Strided x, Strided y)
{
    const Operand M = A->matrix;
    const Index below = A->below, above = A->above, rows = min(M.rows, M.cols + below);
    for (Index i = max(-above, 0); i < rows; i++) {
        LonePair sum = no_products();
        for (Index j = max(i - below, 0); j < min(i + above + 1, M.cols); j++)
            add_lone_product(&sum, lone_at(&at(M, i, j)), lone_at(x.data + j * x.step));
        y.data[i * y.step] += mul(alpha, total_of(sum, M.conjugate));
    }
}

void multiply_short_mirrored(Symmetry symmetry, Scalar alpha, const Shaped *A, Strided x, Strided y)
{
    const Index n = A->matrix.rows, reach = A->below + A->above;
    const bool is_lower = A->above == 0, conjugate = A->matrix.conjugate;
    const bool mirror_conjugates = conjugate != (symmetry == HERMITIAN);
    Lines before = lines_of(A, is_lower, 0), after = lines_of(A, !is_lower, 0);
    for (Index i = 0; i < n; i++, x.data += x.step, y.data += y.step) {
        LonePair left = beside_diagonal(&before, false, min(i, reach), x.data, x.step);
        LonePair right = beside_diagonal(&after, true, min(n - 1 - i, reach), x.data, x.step);
        Scalar d = conjugate_if(conjugate, *before.diagonal);
        Scalar sum = symmetry == HERMITIAN ? re(d) * *x.data : mul(d, *x.data);
        sum += total_of(left, is_lower ? conjugate : mirror_conjugates) +
               total_of(right, is_lower ? mirror_conjugates : conjugate);
        *y.data += mul(alpha, sum);
        next_line(&before), next_line(&after);
    }
}

ALWAYS_INLINE void walk_triangle(const Shaped *T, bool is_upper, bool solves, Strided xs)
{
    const Index n = T->matrix.rows, reach = T->below + T->above;
    const bool conjugate = T->matrix.conjugate, is_unit = T->implied == ONES_ON_DIAGONAL;
    /* A solve needs each element after it has changed, and a product before. */
    const bool forwards = is_upper != solves;
    Index i = forwards ? 0 : n - 1;
    Lines row = lines_of(T, true, i);
    for (; i >= 0 && i < n; i += forwards ? 1 : -1) {
        Scalar *x = xs.data + i * xs.step;
        Index count = min(is_upper ? n - 1 - i : i, reach);
        Scalar sum = total_of(beside_diagonal(&row, is_upper, count, x, xs.step), conjugate);
        Scalar value = solves ? *x - sum : *x;
        if (!is_unit) {
            Scalar d = conjugate_if(conjugate, *row.diagonal);
            value = solves ? divide(value, d) : mul(d, value);
        }
        if (!solves && count > 0) value += sum;
        lone_at(x) = lone_of(re(value), im(value));
        if (forwards) next_line(&row);
        else previous_line(&row);
    }
}

void apply_short_triangle(const Shaped *T, bool solves, Strided x)
{
    if (solves) walk_triangle(T, T->below == 0, true, x);
    else if (T->below == 0) walk_triangle(T, true, false, x);
    else walk_triangle(T, false, false, x);
}

ALWAYS_INLINE void walk_update(const Shaped *shaped, const OuterProducts *restrict p, int rank)
{
    const Shaped A = *shaped;
    const Strided u = p->u[0], w = p->u[rank - 1];

    Scalar *top = writable(A.matrix).data;
    for (Index j = 0; j < A.matrix.cols; top += A.matrix.col_stride + j++ * A.col_bend) {
        LonePair v[2];
        UNROLL_BY_4
        for (int k = 0; k < rank; k++) {
            Scalar element = p->v[k].data[j * p->v[k].step];
            element = conjugate_if(p->conjugate_v[k], element);
            v[k] = lone_factor(mul(p->alpha[k], element), p->conjugate_u[k]);
        }
        Range rows = rows_in_column(&A, j);
        for (Index i = rows.from; i < rows.to; i++) {
            Scalar *a = top + i * A.matrix.row_stride;
            Lone sum = lone_at(a) + lone_times(v[0], lone_at(u.data + i * u.step));
            if (rank == 2) sum += lone_times(v[1], lone_at(w.data + i * w.step));
            lone_at(a) = sum;
        }
    }
}

void update_short_lines(const Shaped *A, const OuterProducts *p)
{
    if (p->rank == 1) walk_update(A, p, 1);
    else walk_update(A, p, 2);
}
