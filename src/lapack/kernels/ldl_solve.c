/* One right-hand side through L, D and L', a step at a time. */
#include "blas/kernels/products.h"
#include "lapack/kernels/ldl.h"
#include "lapack/kernels/lines.h"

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

ALWAYS_INLINE void interchange(Step step, Index k, bool backwards, Scalar *x, Index stride)
{
    for (Index i = 0; i < step.order; i++) {
        Index j = backwards ? step.order - 1 - i : i;
        SWAP(x[(k + j) * stride], x[step.partner[j] * stride]);
    }
}

void solve_ldl_vector(const Ldl *factors, Scalar *x, Index stride)
{
    const Ldl F = *factors;
    const Matrix A = F.A;
    const Index n = A.rows;
    const bool is_separate = F.scheme == ROOK_SEPARATE;
    Step step;

    for (Index k = 0; is_separate && k < n; k += step.order)
        interchange(step = step_at(&F, k), k, false, x, stride);
    for (Index k = 0; k < n; k += step.order) {
        step = step_at(&F, k);
        if (!is_separate) interchange(step, k, false, x, stride);
        Index rest = k + step.order;
        for (Index j = k; j < rest; j++)
            subtract_multiple(n - rest, x[j * stride], &at(A, rest, j), A.row_stride,
                              x + rest * stride, stride);
        if (step.order == 1) x[k * stride] = solve_single(F.symmetry, at(A, k, k), x[k * stride]);
        else {
            Pair D = pair_of(F.symmetry, at(A, k, k),
                             is_separate ? element(F.e, k) : at(A, k + 1, k), at(A, k + 1, k + 1));
            solve_pair(&D, x + k * stride, x + (k + 1) * stride);
        }
    }

    for (Index rest = n, k; rest > 0; rest = k) {
        k = step_before(&F, rest);
        for (Index j = k; j < rest; j++)
            x[j * stride] -= inner_product(n - rest, F.symmetry == HERMITIAN, &at(A, rest, j),
                                           A.row_stride, x + rest * stride, stride);
        if (!is_separate) interchange(step_at(&F, k), k, true, x, stride);
    }
    for (Index k = n; is_separate && k > 0;) {
        k = step_before(&F, k);
        interchange(step_at(&F, k), k, true, x, stride);
    }
}
