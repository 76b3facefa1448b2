#include "blas/kernels/matrix_vector.h"
#include "blas/kernels/strip.h"
#include "blas/kernels/vector.h"

#define WIDTH (STRIP > 2 ? STRIP / 2 : STRIP)

ALWAYS_INLINE Scalar multiplier(const OuterProducts *p, int k, Index j)
{
    return mul(p->alpha[k], conjugate_if(p->conjugate_v[k], p->v[k].data[j * p->v[k].step]));
}

ALWAYS_INLINE void update_rows(Cut cut, Index i, int rank, int width, const Strip *s,
                               Factor v[2][WIDTH], const Scalar *const us[2])
{
    Vec u[2], a[WIDTH];
    UNROLLED
    for (int k = 0; k < rank; k++) u[k] = load_cut(cut, us[k] + i, rows_in_strip(s, i));
    UNROLLED
    for (int c = 0; c < width; c++)
        a[c] = load_cut(cut, s->column[c] + i, stored_rows(s, cut, i, c));
    UNROLLED
    for (int c = 0; c < width; c++) {
        UNROLLED
        for (int k = 0; k < rank; k++) a[c] = vadd_scaled(a[c], v[k][c], u[k]);
        store_cut(cut, s->column[c] + i, stored_rows(s, cut, i, c), a[c]);
    }
}

ALWAYS_INLINE void update_strip(int rank, int width, const Shaped *A, const OuterProducts *p,
                                Index j)
{
    Strip s = strip_of(A, j, width, 0, A->matrix.rows);
    const Scalar *u[2] = {p->u[0].data, p->u[rank - 1].data};
    Factor v[2][WIDTH];
    UNROLLED
    for (int k = 0; k < rank; k++) {
        UNROLLED
        for (int c = 0; c < width; c++)
            v[k][c] = factor_conjugating(p->conjugate_u[k], multiplier(p, k, j + c));
    }
    WALK_STRIP(s, width, update_rows, rank, width, &s, v, u);
}

ALWAYS_INLINE void update_strips(int rank, const Shaped *A, const OuterProducts *p)
{
    Index j = first_column(A), end = end_column(A);
    for (; j + WIDTH <= end; j += WIDTH) update_strip(rank, WIDTH, A, p, j);
    for (; j < end; j++) update_strip(rank, 1, A, p, j);
}

/* Memory takes one stream of aligned stores faster than several. The bits are the same. */
static void update_long_columns(const Shaped *A, const OuterProducts *p)
{
    for (Index j = first_column(A); j < end_column(A); j++) {
        Strip s = strip_of(A, j, 1, 0, A->matrix.rows);
        axpy_run(s.to - s.from, multiplier(p, 0, j), p->u[0].data + s.from, p->conjugate_u[0],
                 s.column[0] + s.from);
    }
}

static void update_scattered(const Shaped *A, const OuterProducts *p)
{
    for (Index j = first_column(A); j < end_column(A); j++) {
        Strip s = strip_of(A, j, 1, 0, A->matrix.rows);
        for (int k = 0; k < p->rank; k++) {
            Scalar v = multiplier(p, k, j);
            for (Index i = s.from; i < s.to; i++)
                s.column[0][i * A->matrix.row_stride] +=
                    mul(conjugate_if(p->conjugate_u[k], p->u[k].data[i]), v);
        }
    }
}

void update_shaped(const Shaped *A, const OuterProducts *update)
{
    Index height = min(A->matrix.rows, A->below + A->above + 1);
    if (A->matrix.row_stride != 1) update_scattered(A, update);
    else if (update->rank == 2) update_strips(2, A, update);
    else if (height >= 32 * LANES) update_long_columns(A, update);
    else update_strips(1, A, update);
}
