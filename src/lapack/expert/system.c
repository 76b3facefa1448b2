#include "lapack/expert/system.h"

#include "blas/blas.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/expert/estimate.h"
#include "lapack/kernels/residual.h"

enum { MOST_CORRECTIONS = 5 };

/* X := op(A)^-1 X, or op(A)^-H X. */
static void apply_inverse(const System *system, char trans, bool by_adjoint, Matrix X)
{
    bool transposes = is(trans, 'N') == by_adjoint, conjugates = is(trans, 'C') != by_adjoint;
    if (transposes && is_mirrored(&system->A)) {
        transposes = false;
        conjugates ^= system->A.implied == HERMITIAN_MIRROR;
    }
    bool by_hand = IS_COMPLEX && conjugates && !transposes;
    if (by_hand) conjugate_in_place(X);
    system->solve(system, !transposes ? 'N' : conjugates ? 'C' : 'T', X);
    if (by_hand) conjugate_in_place(X);
}

typedef struct {
    const System *system;
    char trans;
} Inverse;

static void apply_own_inverse(const void *context, bool by_adjoint, Matrix x)
{
    const Inverse *inverse = context;

    apply_inverse(inverse->system, inverse->trans, by_adjoint, x);
}

/* Finite factors with no zero pivot solve A x = 0 exactly, however ill-conditioned they are. */
static bool has_non_finite_factors(const System *system)
{
    Index n = system->A.matrix.rows;
    OPEN_SCRATCH(scratch);
    Matrix x = new_vector(&scratch, n);
    fill(0, x);
    system->solve(system, 'N', x);
    if (sum_abs1(x) == 0) return false;
    for (Index i = 0; i < n; i++)
        if (!system->is_nonsingular && shaped_value(&system->A, i, i) == 0) return false;
    return true;
}

Real reciprocal_condition(const System *system, char norm, Real anorm)
{
    Index n = system->A.matrix.rows;
    if (n == 0) return 1;
    if (anorm == 0 || isnan(anorm)) return anorm;
    Real without_inverse = isinf(anorm) ? 0 : NAN; /* for factors that are not finite */
    if (system->inverse_norm) {
        Real size = system->inverse_norm(system);
        return size == 0 ? without_inverse : 1 / size / anorm;
    }

    Inverse inverse = {system, is(norm, 'I') ? 'C' : 'N'};
    Real rcond = estimate_inverse(n, apply_own_inverse, &inverse, anorm, anorm);
    if (rcond == 0 && has_non_finite_factors(system)) return without_inverse;
    return isfinite(rcond) ? rcond : without_inverse;
}

/* The work on a batch of right-hand sides, which share their solves. After Arioli, Demmel and Duff,
 * "Solving sparse linear systems with sparse backward error" (SIMAX 10, 1989). */
typedef struct {
    const System *system;
    char trans;
    Shaped A;   /* op(A) */
    Real terms; /* the most that any element of a residual is a sum of */
    Matrix x, residuals;
    RealMatrix weights; /* bounds on the true residuals */
} Batch;

static Batch new_batch(Scratch *scratch, const System *system, char trans, Index columns)
{
    const Shaped *A = &system->A;
    Index n = A->matrix.rows, width = (A->below + A->above) * (is_mirrored(A) ? 2 : 1) + 1;
    /* The vectors of a thin band would dwarf it. */
    Index count = even_block(columns, tuned(width >= 16 ? 48 : n <= 10000 ? 8 : 1, 3), 1);
    return (Batch){system,
                   trans,
                   shaped_op(trans, *A),
                   (Real)(min(width, n) + 1),
                   new_matrix(scratch, n, count),
                   new_matrix(scratch, n, count),
                   new_real_matrix(scratch, n, count)};
}

/* Of the batch's solution j. Also finds its weights, and its residual r. */
static Real backward_error(const Batch *batch, Index j, Operand b, Scalar *r)
{
    Real *sizes = &at(batch->weights, 0, j), error = 0; /* |op(A)| |x| + |b| */
    for (Index i = 0; i < b.rows; i++) sizes[i] = abs1(r[i] = value_at(b, i, 0));
    kernel(subtract_product)(&batch->A, &at(batch->x, 0, j), r, sizes);

    const Real terms = batch->terms;
    Real total = 0; /* keeps a NaN */
    for (Index i = 0; i < b.rows; i++) {
        Real allowance = unlikely(sizes[i] <= terms * (SAFE_MIN / ROUNDOFF)) ? terms * SAFE_MIN : 0;
        Real ratio = (abs1(r[i]) + allowance) / (sizes[i] + allowance);
        error = ratio > error ? ratio : error, total += ratio;
        sizes[i] = abs1(r[i]) + terms * ROUNDOFF * sizes[i] + allowance;
    }
    return isnan(total) ? total : error;
}

/* Corrects each solution for as long as that halves its backward error. */
static void correct(const Batch *batch, Operand B, Index most_corrections, Real *berr)
{
    OPEN_SCRATCH(scratch);
    Index *active = take(&scratch, Index, B.cols), count = B.cols;
    for (Index j = 0; j < count; j++) active[j] = j, berr[j] = 3;
    for (Index corrections = 0;; corrections++) {
        Index kept = 0;
        for (Index k = 0; k < count; k++) {
            Index j = active[k];
            Real error = backward_error(batch, j, column(B, j), &at(batch->residuals, 0, kept));
            if (error > ROUNDOFF && 2 * error <= berr[j]) active[kept++] = j;
            berr[j] = error;
        }
        count = kept;
        if (count == 0 || corrections == most_corrections) return;
        apply_inverse(batch->system, batch->trans, false, column_range(batch->residuals, 0, count));
        for (Index k = 0; k < count; k++)
            axpy(1, column(batch->residuals, k), column(batch->x, active[k]));
    }
}

/* The matrices diag(weights) op(A)^-H, whose 1-norms are the largest of |op(A)^-1| weights. */
static void apply_weighted_inverses(const void *context, bool by_adjoint, Matrix X,
                                    const Index *which)
{
    const Batch *batch = context;
    if (!by_adjoint) apply_inverse(batch->system, batch->trans, true, X);
    for (Index k = 0; k < X.cols; k++)
        for (Index i = 0; i < X.rows; i++) at(X, i, k) *= at(batch->weights, i, which[k]);
    if (by_adjoint) apply_inverse(batch->system, batch->trans, false, X);
}

static void forward_errors(const Batch *batch, Index count, Real *ferr)
{
    const System *system = batch->system;
    Index n = batch->x.rows;
    Real inverse_norm = n > 0 && system->inverse_norm ? system->inverse_norm(system) : 0;
    if (n > 0 && !system->inverse_norm)
        estimate_norms(n, count, apply_weighted_inverses, batch, ferr);
    for (Index j = 0; j < count; j++) {
        Real largest_weight = 0, largest_x = 0, total = 0; /* a NaN in x is in the weights too */
        for (Index i = 0; i < n; i++) {
            Real weight = at(batch->weights, i, j), size = abs1(at(batch->x, i, j));
            largest_weight = weight > largest_weight ? weight : largest_weight, total += weight;
            largest_x = size > largest_x ? size : largest_x;
        }
        if (isnan(total)) largest_weight = total;
        if (n == 0 || system->inverse_norm || isnan(largest_weight))
            ferr[j] = largest_weight * inverse_norm;
        if (largest_x != 0) ferr[j] /= largest_x;
    }
}

static void refine_batches(const System *system, char trans, Operand B, Operand X,
                           Index most_corrections, Real *ferr, Real *berr)
{
    OPEN_SCRATCH(scratch);
    Batch batch = new_batch(&scratch, system, trans, X.cols);
    for (Index from = 0; from < X.cols; from += batch.x.cols) {
        Index to = min(from + batch.x.cols, X.cols);
        Matrix held = column_range(batch.x, 0, to - from);
        copy(column_range(X, from, to), held);
        correct(&batch, column_range(B, from, to), most_corrections, berr + from);
        if (most_corrections) copy(held, writable(column_range(X, from, to)));
        forward_errors(&batch, to - from, ferr + from);
    }
}

void(refine)(const System *system, char trans, Operand B, Matrix X, Real *ferr, Real *berr)
{
    refine_batches(system, trans, B, operand(X), MOST_CORRECTIONS, ferr, berr);
}

void bound_errors(const System *system, char trans, Operand B, Operand X, Real *ferr, Real *berr)
{
    refine_batches(system, trans, B, X, 0, ferr, berr);
}
