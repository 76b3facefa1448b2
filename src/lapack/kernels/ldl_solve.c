/* One right-hand side, or one in each lane, through L, D and L', a step at a time. */
#include "blas/kernels/products.h"
#include "lapack/kernels/ldl_blocks.h"
#include "lapack/kernels/lines.h"
#include "lapack/kernels/sides.h"

/* Below this a run goes by scalars: a vector load would wait for the scalar stores before it. */
enum { SHORT_RUN = 10 };

ALWAYS_INLINE bool goes_by_vectors(Index n, Index l_stride, Index x_stride)
{
    return n >= SHORT_RUN && l_stride == x_stride && is_unit_stride(x_stride);
}

/* x -= alpha l */
ALWAYS_INLINE void subtract_multiple(Index n, Scalar alpha, const Scalar *l, Index l_stride,
                                     Scalar *x, Index x_stride)
{
    Index i = 0;
    if (goes_by_vectors(n, l_stride, x_stride)) {
        Factor f = factor_of(alpha);
        Index lowest = x_stride < 0 ? 1 - LANES : 0;
        for (; i < n % LANES; i++) x[i * x_stride] -= mul(alpha, l[i * x_stride]);
        for (Index j = i * x_stride + lowest; i < n; i += LANES, j += LANES * x_stride)
            vstore(x + j, vsubtract_scaled(vload(x + j), f, vload(l + j)));
    }
    for (; i < n; i++) x[i * x_stride] -= mul(alpha, l[i * l_stride]);
}

/* l' x. The first elements of x are the latest to be known, so they come last. */
ALWAYS_INLINE Scalar inner_product(Index n, bool is_adjoint, const Scalar *l, Index l_stride,
                                   const Scalar *x, Index x_stride)
{
    Scalar sum = 0;
    if (goes_by_vectors(n, l_stride, x_stride)) {
        Products sums = {vzero(), vzero()};
        Index j = x_stride < 0 ? 1 - n : n - LANES;
        for (; n > LANES; n -= LANES, j -= LANES * x_stride)
            sums = add_products(sums, vload(l + j), vload(x + j));
        sum = total_product(sums, is_adjoint);
    }
    while (n--) sum += mul(conjugate_if(is_adjoint, l[n * l_stride]), x[n * x_stride]);
    return sum;
}

/* What is solved for: x, whose elements lie `stride` apart, or else the rows. */
typedef struct {
    bool is_in_lanes;
    Scalar *x;
    Index stride;
    Vec *rows;
} Unknowns;

ALWAYS_INLINE void exchange(Unknowns u, Index i, Index j)
{
    if (i == j) return;
    if (u.is_in_lanes) SWAP(u.rows[i], u.rows[j]);
    else SWAP(u.x[i * u.stride], u.x[j * u.stride]);
}

ALWAYS_INLINE void interchange(Unknowns u, Step step, Index k, bool backwards)
{
    if (step.order == 2 && backwards) exchange(u, k + 1, step.partner[1]);
    exchange(u, k, step.partner[0]);
    if (step.order == 2 && !backwards) exchange(u, k + 1, step.partner[1]);
}

/* Applies column j of L, which begins at row `rest`, or its mirror image. */
ALWAYS_INLINE void eliminate(const Ldl *F, Unknowns u, Index j, Index rest, bool backwards)
{
    Operand l = operand(row_range(ldl_column(F, j), rest, F->A.rows));
    if (u.is_in_lanes && backwards)
        u.rows[j] = less_combination(u.rows[j], conjugated_if(F->symmetry == HERMITIAN, l),
                                     u.rows + rest, 1);
    else if (u.is_in_lanes) subtract_multiples(l, u.rows[j], u.rows + rest, 1);
    else if (backwards)
        u.x[j * u.stride] -= inner_product(l.rows, F->symmetry == HERMITIAN, l.data, l.row_stride,
                                           u.x + rest * u.stride, u.stride);
    else
        subtract_multiple(l.rows, u.x[j * u.stride], l.data, l.row_stride, u.x + rest * u.stride,
                          u.stride);
}

ALWAYS_INLINE void solve_block(const Ldl *F, Unknowns u, Index k, Index order)
{
    if (order == 2) {
        Pair D = pair_at(F, k);
        if (u.is_in_lanes) vsolve_pair(&D, u.rows + k, u.rows + k + 1);
        else solve_pair(&D, u.x + k * u.stride, u.x + (k + 1) * u.stride);
        return;
    }
    Divisor d = single_of(F->symmetry, ldl_at(F, k, k));
    if (u.is_in_lanes) u.rows[k] = vover(u.rows[k], d);
    else u.x[k * u.stride] = over(u.x[k * u.stride], d);
}

ALWAYS_INLINE void solve(const Ldl *factors, Unknowns u)
{
    const Ldl F = held_by_columns(factors);
    const Index n = F.A.rows;
    const bool is_separate = F.scheme == ROOK_SEPARATE;
    Step step;

    for (Index k = 0; is_separate && k < n; k += step.order)
        interchange(u, step = step_at(&F, k), k, false);
    for (Index k = 0; k < n; k += step.order) {
        step = step_at(&F, k);
        if (!is_separate) interchange(u, step, k, false);
        for (Index j = k; j < k + step.order; j++) eliminate(&F, u, j, k + step.order, false);
        solve_block(&F, u, k, step.order);
    }
    for (Index rest = n, k; rest > 0; rest = k) {
        k = step_before(&F, rest);
        for (Index j = k; j < rest; j++) eliminate(&F, u, j, rest, true);
        if (!is_separate) interchange(u, step_at(&F, k), k, true);
    }
    for (Index k = n; is_separate && k > 0;) {
        k = step_before(&F, k);
        interchange(u, step_at(&F, k), k, true);
    }
}

void solve_ldl_vector(const Ldl *F, Scalar *x, Index stride)
{
    solve(F, (Unknowns){false, x, stride, NULL});
}

static void solve_rows(const void *F, Vec *rows) { solve(F, (Unknowns){true, NULL, 0, rows}); }

void solve_ldl_in_lanes(const Ldl *F, const Matrix *B) { solve_in_lanes(solve_rows, F, *B); }

void solve_ldl_diagonal(const Ldl *F, Index first, const Matrix *sides)
{
    const Matrix B = *sides;
    for (Index k = 0; k < B.rows; k++) {
        if (step_at(F, first + k).order == 1) {
            Divisor d = single_of(F->symmetry, ldl_at(F, first + k, first + k));
            for (Index j = 0; j < B.cols; j++) at(B, k, j) = over(at(B, k, j), d);
            continue;
        }
        Pair D = pair_at(F, first + k);
        for (Index j = 0; j < B.cols; j++) solve_pair(&D, &at(B, k, j), &at(B, k + 1, j));
        k++;
    }
}
