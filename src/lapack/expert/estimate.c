/* Hager's method as refined by Higham, "FORTRAN codes for estimating the one-norm of a real or
 * complex matrix" (ACM TOMS 14, 1988): a gradient ascent of |B x| over the unit ball, from its
 * middle to one corner after another, and then one more try against the known counterexamples. */
#include "lapack/expert/estimate.h"

#include "blas/blas.h"

enum { START, AT_MIDDLE, FIRST_GRADIENT, AT_CORNER, GRADIENT, LAST_TRY };
enum { MOST_ROUNDS = 5 };

static Real sum_moduli(const Scalar *x, Index n)
{
    Real sum = 0;
    for (Index i = 0; i < n; i++) sum += modulus(x[i]);
    return sum;
}

static Index largest_modulus_at(const Scalar *x, Index n)
{
    Index where = 0;
    Real largest = 0;
    for (Index i = 0; i < n; i++)
        if (modulus(x[i]) > largest) largest = modulus(x[i]), where = i;
    return where;
}

static void record(Estimator *e, Real estimate)
{
    e->estimate = estimate;
    for (Index i = 0; e->best && i < e->n; i++) e->best[i] = e->x[i];
}

static Index sign_of(Scalar x) { return re(x) > 0 ? 1 : -1; }

static bool signs_repeat(const Estimator *e)
{
    for (Index i = 0; i < e->n; i++)
        if (IS_COMPLEX || sign_of(e->x[i]) != integer_at(e->signs, i)) return false;
    return true;
}

static Request ask_for_gradient(Estimator *e, Index stage)
{
    for (Index i = 0; i < e->n; i++) {
        if (IS_COMPLEX) {
            Real size = modulus(e->x[i]);
            e->x[i] = size > SAFE_MIN ? e->x[i] / size : 1;
        } else {
            set_integer(e->signs, i, sign_of(e->x[i]));
            e->x[i] = (Real)sign_of(e->x[i]);
        }
    }
    e->stage = stage;
    return WANTS_ADJOINT_PRODUCT;
}

static Request ask_for_column(Estimator *e, Index j)
{
    for (Index i = 0; i < e->n; i++) e->x[i] = 0;
    e->x[j] = 1;
    e->column = j;
    e->round++;
    e->stage = AT_CORNER;
    return WANTS_PRODUCT;
}

static Request ask_for_last_try(Estimator *e)
{
    Real step = 1 / (Real)(e->n - 1);
    for (Index i = 0; i < e->n; i++) e->x[i] = (i % 2 ? -1 : 1) * (1 + (Real)i * step);
    e->stage = LAST_TRY;
    return WANTS_PRODUCT;
}

Request advance_estimator(Estimator *e)
{
    Index n = e->n;
    Scalar *x = e->x;
    switch (e->stage) {
    case START:
        for (Index i = 0; i < n; i++) x[i] = 1 / (Real)n;
        e->stage = AT_MIDDLE;
        e->round = 1;
        return WANTS_PRODUCT;
    case AT_MIDDLE:
        record(e, sum_moduli(x, n));
        return n <= 1 ? FINISHED : ask_for_gradient(e, FIRST_GRADIENT);
    case FIRST_GRADIENT: return ask_for_column(e, largest_modulus_at(x, n));
    case AT_CORNER: {
        Real size = sum_moduli(x, n);
        if (size <= e->estimate) return ask_for_last_try(e);
        record(e, size);
        return signs_repeat(e) ? ask_for_last_try(e) : ask_for_gradient(e, GRADIENT);
    }
    case GRADIENT: {
        Index j = largest_modulus_at(x, n);
        Real here = IS_COMPLEX ? modulus(x[e->column]) : re(x[e->column]);
        bool climbs = here != modulus(x[j]) && e->round < MOST_ROUNDS;
        return climbs ? ask_for_column(e, j) : ask_for_last_try(e);
    }
    default: {
        Real size = 2 * (sum_moduli(x, n) / (Real)(3 * n));
        if (size > e->estimate) record(e, size);
        return FINISHED;
    }
    }
}

Real estimate_norm(Index n, Product *product, const void *context)
{
    OPEN_SCRATCH(scratch);
    Matrix x = new_vector(&scratch, n);
    Estimator e = {.n = n, .x = x.data, .signs = integers_of(take(&scratch, Index, n))};
    for (Request request; (request = advance_estimator(&e));) {
        product(context, request == WANTS_ADJOINT_PRODUCT, x);
        if (!isfinite(sum_abs1(x))) return INFINITY;
    }
    return e.estimate;
}
