/* LU in scalars, carrying one right-hand side along. The last rows and columns, the core, are held in
 * registers; any before them are eliminated in place. */
#include "blas/kernels/quick_scalar.h"
#include "blas/kernels/simd.h"
#include "lapack/kernels/tiny.h"

#if IS_COMPLEX
#define EACH_ORDER(DO) DO(1) DO(2) DO(3) DO(4)
#else
#define EACH_ORDER(DO) DO(1) DO(2) DO(3) DO(4) DO(5) DO(6) DO(7) DO(8)
#endif

enum { CORE = IS_COMPLEX ? 4 : 8 };

/* Real divisions overlap, and are done sooner than a reciprocal and a product. */
ALWAYS_INLINE Scalar multiplier_of(Scalar x, Scalar pivot)
{
    return IS_COMPLEX ? over_pivot(x, pivot) : divide(x, pivot);
}

/* Each finished row and column is stored at once, which frees its registers. */
ALWAYS_INLINE Index factor_core(int n, const Matrix *matrix, Integers pivots, const Matrix *x)
{
    const Matrix A = *matrix;
    Scalar a[CORE][CORE + 1];
    Index first_zero = 0;
    UNROLLED
    for (int i = 0; i < n; i++) {
        UNROLLED
        for (int c = 0; c < n; c++) a[i][c] = at(A, i, c);
        a[i][n] = x ? element(*x, i) : 0;
    }

    UNROLLED
    for (int j = 0; j < n; j++) {
        Real largest = abs1(a[j][j]);
        UNROLLED_FROM (i, j + 1, n) largest = abs1(a[i][j]) > largest ? abs1(a[i][j]) : largest;
        Index row = j;
        if (abs1(a[j][j]) < largest) {
            UNROLLED_FROM (i, j + 1, n) {
                if (abs1(a[i][j]) != largest) continue;
                UNROLLED_FROM (c, j, n + 1) SWAP(a[j][c], a[i][c]);
                row = i;
                break;
            }
            UNROLLED
            for (int c = 0; c < n; c++) {
                if (c < j) SWAP(at(A, j, c), at(A, row, c));
            }
        }
        set_integer(pivots, j, row + 1);
        UNROLLED_FROM (c, j, n) at(A, j, c) = a[j][c];

        Scalar pivot = a[j][j];
        if (unlikely(pivot == 0)) {
            if (!first_zero) first_zero = j + 1;
            pivot = 1;
        }
        UNROLLED_FROM (i, j + 1, n) {
            Scalar multiplier = at(A, i, j) = multiplier_of(a[i][j], pivot);
            UNROLLED_FROM (c, j + 1, n + 1) a[i][c] = less_product(a[i][c], multiplier, a[j][c]);
        }
    }
    if (!x || first_zero) return first_zero;

    UNROLLED
    for (int j = n - 1; j >= 0; j--) {
        a[j][n] = over_pivot(a[j][n], at(A, j, j));
        UNROLLED
        for (int i = 0; i < n; i++) {
            if (i < j) a[i][n] = less_product(a[i][n], at(A, i, j), a[j][n]);
        }
    }
    UNROLLED
    for (int i = 0; i < n; i++) element(*x, i) = a[i][n];
    return 0;
}

#define DEFINE_ORDER(n)                                                                            \
    static Index factor_##n(const Matrix *A, Integers pivots, const Matrix *x)                     \
    {                                                                                              \
        return factor_core(n, A, pivots, x);                                                       \
    }
#define NAME_ORDER(n) factor_##n,

EACH_ORDER(DEFINE_ORDER)

static Index (*const factor_of_order[CORE])(const Matrix *, Integers,
                                            const Matrix *) = {EACH_ORDER(NAME_ORDER)};

/* One step, for a column before the core. Returns whether its pivot is zero. */
ALWAYS_INLINE bool eliminate_in_place(Matrix A, Index j, Integers pivots, Scalar *y)
{
    Index n = A.rows, core = n - CORE, row = j;
    Real largest = abs1(at(A, j, j));
    for (Index i = j + 1; i < n; i++)
        largest = abs1(at(A, i, j)) > largest ? abs1(at(A, i, j)) : largest;
    while (!(abs1(at(A, row, j)) >= largest) && !isnan(largest)) row++;
    set_integer(pivots, j, row + 1);
    for (Index c = 0; c < n; c++) SWAP(at(A, j, c), at(A, row, c));
    SWAP(y[j], y[row]);
    Scalar pivot = at(A, j, j) == 0 ? 1 : at(A, j, j), l[CORE];

    for (Index i = j + 1; i < core; i++) {
        Scalar multiplier = at(A, i, j) = multiplier_of(at(A, i, j), pivot);
        y[i] = less_product(y[i], multiplier, y[j]);
        for (Index c = j + 1; c < core; c++)
            at(A, i, c) = less_product(at(A, i, c), multiplier, at(A, j, c));
        UNROLLED
        for (int c = 0; c < CORE; c++)
            at(A, i, core + c) = less_product(at(A, i, core + c), multiplier, at(A, j, core + c));
    }
    UNROLLED
    for (int i = 0; i < CORE; i++) {
        l[i] = at(A, core + i, j) = multiplier_of(at(A, core + i, j), pivot);
        y[core + i] = less_product(y[core + i], l[i], y[j]);
    }
    for (Index c = j + 1; c < n; c++) {
        Scalar u = at(A, j, c);
        UNROLLED
        for (int i = 0; i < CORE; i++)
            at(A, core + i, c) = less_product(at(A, core + i, c), l[i], u);
    }
    return largest == 0;
}

static NEVER_INLINE Index factor_around_core(const Matrix *matrix, Integers pivots, const Matrix *x)
{
    const Matrix A = *matrix;
    Index n = A.rows, core = n - CORE, first_zero = 0;
    Scalar y[TINY_LU_LIMIT];
    for (Index i = 0; i < n; i++) y[i] = x ? element(*x, i) : 0;
    for (Index j = 0; j < core; j++)
        if (eliminate_in_place(A, j, pivots, y) && !first_zero) first_zero = j + 1;

    Matrix rest = trailing(A, core, core), rest_of_y = vector(y + core, CORE);
    Index zero =
        factor_of_order[CORE - 1](&rest, integers_from(pivots, core), x ? &rest_of_y : NULL);
    for (Index i = core; i < n; i++) {
        Index row = core + integer_at(pivots, i) - 1;
        set_integer(pivots, i, row + 1);
        for (Index c = 0; c < core; c++) SWAP(at(A, i, c), at(A, row, c));
    }
    if (first_zero || zero || !x) return first_zero || !zero ? first_zero : core + zero;

    for (Index i = core - 1; i >= 0; i--) {
        Scalar sum = y[i];
        for (Index c = n - 1; c > i; c--) sum = less_product(sum, at(A, i, c), y[c]);
        y[i] = over_pivot(sum, at(A, i, i));
    }
    for (Index i = 0; i < n; i++) element(*x, i) = y[i];
    return 0;
}

Index tiny_lu(const Matrix *A, Integers pivots, const Matrix *x)
{
    return A->rows <= CORE ? factor_of_order[A->rows - 1](A, pivots, x)
                           : factor_around_core(A, pivots, x);
}
