#include "lapack/kernels/triangles_in_lanes.h"

#include "lapack/kernels/divisor.h"
#include "lapack/kernels/sides.h"

/* The lines of a triangle are its columns, or else its rows. They lie after the diagonal or before. */
ALWAYS_INLINE void substitute(const Shaped *T, bool are_columns, bool lie_after, Vec *rows)
{
    const Shaped lines = shaped_transposed_if(!are_columns, *T);
    const Index n = T->matrix.rows, reach = T->below + T->above;
    const bool forwards = are_columns == lie_after, is_unit = T->implied == ONES_ON_DIAGONAL;
    const Index outwards = lie_after ? 1 : -1, stride = outwards * lines.matrix.row_stride;
    for (Index done = 0; done < n; done++) {
        Index j = forwards ? done : n - 1 - done;
        const Scalar *pivot = &at(lines.matrix, j, j) + lines.col_bend * (j * (j - 1) >> 1);
        Operand l = {pivot + stride,        min(reach, lie_after ? n - 1 - j : j), 1, stride, 0,
                     lines.matrix.conjugate};
        Vec x = are_columns ? rows[j] : less_combination(rows[j], l, rows + j + outwards, outwards);
        rows[j] = x = is_unit ? x : vover(x, divisor_of(conjugate_if(l.conjugate, *pivot)));
        if (are_columns) subtract_multiples(l, x, rows + j + outwards, outwards);
    }
}

typedef struct {
    const Shaped *from, *to;
} Triangles;

static void solve_rows(const void *problem, Vec *rows)
{
    const Triangles *all = problem;
    for (const Shaped *T = all->from; T < all->to; T++) {
        if (runs_down(T)) substitute(T, true, T->above == 0, rows);
        else substitute(T, false, T->above > 0, rows);
    }
}

void solve_triangles_in_lanes(const Shaped *triangles, Index count, const Matrix *B)
{
    solve_in_lanes(solve_rows, &(Triangles){triangles, triangles + count}, *B);
}

typedef struct {
    const Shaped *L;
    Integers pivots;
    bool transposes;
} Eliminations;

static void undo_in_rows(const void *problem, Vec *rows)
{
    const Eliminations e = *(const Eliminations *)problem;
    const Shaped L = *e.L;
    for (Index done = 0, n = L.matrix.rows; done < n - 1; done++) {
        Index j = e.transposes ? n - 2 - done : done, partner = integer_at(e.pivots, j) - 1;
        Operand l = block(L.matrix, j + 1, j, min(L.below, n - 1 - j), 1);
        if (e.transposes) rows[j] = less_combination(rows[j], l, rows + j + 1, 1);
        SWAP(rows[j], rows[partner]);
        if (!e.transposes) subtract_multiples(l, rows[j], rows + j + 1, 1);
    }
}

void undo_eliminations_in_lanes(const Shaped *L, Integers pivots, bool transposes, const Matrix *B)
{
    solve_in_lanes(undo_in_rows, &(Eliminations){L, pivots, transposes}, *B);
}
