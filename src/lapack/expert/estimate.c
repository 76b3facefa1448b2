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

/* A few elements were just stored one by one, and a vector load would wait for them. */
static Real sum_parts(const Scalar *x, Index n)
{
    if (n >= 16) return sum_abs1(vector(x, n));
    Real sum = 0;
    for (Index i = 0; i < n; i++) sum += abs1(x[i]);
    return sum;
}

static Index largest_modulus_at(const Scalar *x, Index n)
{
    Index where = 0;
    Real largest = 0;
    for (Index i = 0; i < n; i++) {
        Real size = modulus(x[i]);
        if (size > largest) largest = size, where = i;
    }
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
    if (e->stage != START && !isfinite(sum_parts(x, n))) {
        record(e, sum_parts(x, n));
        return FINISHED;
    }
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

/* By turns, the estimators that want a product and those that want an adjoint product are brought
 * to the front of X and served together. */
void estimate_norms(Index n, Index count, Products *products, const void *context, Real *norms)
{
    OPEN_SCRATCH(scratch);
    Matrix X = new_matrix(&scratch, n, count);
    Estimator *estimators = take(&scratch, Estimator, count);
    Request *requests = take(&scratch, Request, count);
    Index *signs = take(&scratch, Index, IS_COMPLEX ? 0 : n * count),
          *which = take(&scratch, Index, count);
    for (Index k = 0; k < count; k++) {
        Integers own_signs = integers_of(IS_COMPLEX ? NULL : signs + k * n);
        estimators[k] = (Estimator){.n = n, .x = &at(X, 0, k), .signs = own_signs};
        which[k] = k;
        requests[k] = advance_estimator(estimators + k);
    }
    for (Index turn = 0, unfinished = count; unfinished > 0; turn++) {
        Request served = turn % 2 ? WANTS_ADJOINT_PRODUCT : WANTS_PRODUCT;
        Index ready = 0;
        for (Index k = 0; k < count; k++) {
            if (requests[which[k]] != served) continue;
            if (k != ready) swap_vectors(column(X, k), column(X, ready));
            SWAP(which[k], which[ready]);
            ready++;
        }
        if (ready)
            products(context, served == WANTS_ADJOINT_PRODUCT, column_range(X, 0, ready), which);
        for (Index k = 0; k < ready; k++) {
            Estimator *e = estimators + which[k];
            e->x = &at(X, 0, k);
            requests[which[k]] = advance_estimator(e);
            norms[which[k]] = isnan(e->estimate) ? INFINITY : e->estimate;
            unfinished -= requests[which[k]] == FINISHED;
        }
    }
}

typedef struct {
    Product *product;
    const void *context;
    Real scale;
} OneMatrix;

static void one_product(const void *context, bool by_adjoint, Matrix x, const Index *which UNUSED)
{
    const OneMatrix *one = context;
    if (one->scale != 1) scale_by_real(one->scale, x);
    one->product(one->context, by_adjoint, x);
}

Real estimate_inverse(Index n, Product *solve, const void *context, Real norm, Real divisor)
{
    /* With vectors no larger than A, a solve overflows only if the condition number does. */
    Real scale = norm < ULP ? larger(norm, SAFE_MIN / ULP) : norm > 1 / ULP ? 1 / ULP : 1, size;
    estimate_norms(n, 1, one_product, &(OneMatrix){solve, context, scale}, &size);
    return scale / divisor / size;
}
