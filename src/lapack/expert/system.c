#include "lapack/expert/system.h"

#include "blas/blas.h"
#include "lapack/expert/estimate.h"

enum { MOST_CORRECTIONS = 5 };

static void conjugate_vector(Matrix x)
{
    for (Index i = 0; i < x.rows; i++) element(x, i) = conjugate(element(x, i));
}

/* x := op(A)^-1 x, or op(A)^-H x. */
static void solve_vector(const System *system, char trans, bool by_adjoint, Matrix x)
{
    bool transposes = is(trans, 'N') == by_adjoint, conjugates = is(trans, 'C') != by_adjoint;
    if (transposes && is_mirrored(&system->A)) {
        transposes = false;
        conjugates ^= system->A.implied == HERMITIAN_MIRROR;
    }
    bool by_hand = IS_COMPLEX && conjugates && !transposes;
    if (by_hand) conjugate_vector(x);
    system->solve(system, !transposes ? 'N' : conjugates ? 'C' : 'T', x);
    if (by_hand) conjugate_vector(x);
}

typedef struct {
    const System *system;
    char trans;
    Real scale;
    const Real *weights;
} Inverse;

static void apply_scaled_inverse(const void *context, bool by_adjoint, Matrix x)
{
    const Inverse *inverse = context;
    if (inverse->scale != 1) scale_by_real(inverse->scale, x);
    solve_vector(inverse->system, inverse->trans, by_adjoint, x);
}

Real reciprocal_condition(const System *system, char norm, Real anorm)
{
    Index n = system->A.view.rows;
    if (n == 0) return 1;
    if (anorm == 0 || isnan(anorm)) return anorm;
    if (system->inverse_norm) {
        Real size = system->inverse_norm(system);
        return size == 0 ? 0 : 1 / size / anorm;
    }

    /* With vectors no larger than A, a plain solve overflows only if the condition number does. */
    Real scale = anorm < ULP ? larger(anorm, SAFE_MIN / ULP) : anorm > 1 / ULP ? 1 / ULP : 1;
    Inverse inverse = {system, is(norm, 'I') ? 'C' : 'N', scale, NULL};
    Real size = estimate_norm(n, apply_scaled_inverse, &inverse);
    return size == 0 ? 0 : scale / anorm / size;
}

/* The matrix diag(weights) op(A)^-H, whose 1-norm is the largest element of |op(A)^-1| weights. */
static void apply_weighted_inverse(const void *context, bool by_adjoint, Matrix x)
{
    const Inverse *inverse = context;
    if (!by_adjoint) solve_vector(inverse->system, inverse->trans, true, x);
    for (Index i = 0; i < x.rows; i++) x.data[i] *= inverse->weights[i];
    if (by_adjoint) solve_vector(inverse->system, inverse->trans, false, x);
}

/* The work on one right-hand side, after Arioli, Demmel and Duff, "Solving sparse linear systems
 * with sparse backward error" (SIMAX 10, 1989). */
typedef struct {
    const System *system;
    char trans;
    Matrix x, residual;
    Real *sizes; /* |op(A)| |x| + |b| */
    Real terms;  /* the most that any element of the residual is a sum of */
} Refinement;

static Refinement new_refinement(Scratch *scratch, const System *system, char trans)
{
    const Profile *A = &system->A;
    Index n = A->view.rows, width = (A->below + A->above) * (is_mirrored(A) ? 2 : 1) + 1;
    return (Refinement){system,
                        trans,
                        new_vector(scratch, n),
                        new_vector(scratch, n),
                        take(scratch, Real, n),
                        (Real)(min(width, n) + 1)};
}

/* What underflow may have cost an element of the residual, where that is not negligible. */
static Real underflow_allowance(const Refinement *r, Index i)
{
    return r->sizes[i] > r->terms * (SAFE_MIN / ROUNDOFF) ? 0 : r->terms * SAFE_MIN;
}

/* Also leaves the residual and its sizes. */
static Real backward_error(const Refinement *r, Operand b)
{
    Scalar *residual = r->residual.data;
    for (Index i = 0; i < b.rows; i++) r->sizes[i] = abs1(residual[i] = value_at(b, i, 0));
    subtract_product(profile_op(r->trans, r->system->A), r->x.data, residual, r->sizes);

    Real error = 0;
    for (Index i = 0; i < b.rows; i++) {
        Real allowance = underflow_allowance(r, i);
        error = larger(error, (abs1(residual[i]) + allowance) / (r->sizes[i] + allowance));
    }
    return error;
}

static Real forward_error(const Refinement *r)
{
    Real largest_weight = 0, largest_x = 0, *weights = r->sizes;
    for (Index i = 0; i < r->x.rows; i++) {
        weights[i] = abs1(r->residual.data[i]) + r->terms * ROUNDOFF * r->sizes[i] +
                     underflow_allowance(r, i);
        largest_weight = larger(largest_weight, weights[i]);
        largest_x = larger(largest_x, abs1(r->x.data[i]));
    }
    if (r->x.rows == 0 || isnan(largest_weight)) return largest_weight;

    Inverse inverse = {r->system, r->trans, 1, weights};
    Real error = r->system->inverse_norm
                     ? largest_weight * r->system->inverse_norm(r->system)
                     : estimate_norm(r->x.rows, apply_weighted_inverse, &inverse);
    return largest_x == 0 ? error : error / largest_x;
}

void(refine)(const System *system, char trans, Operand B, Matrix X, Real *ferr, Real *berr)
{
    OPEN_SCRATCH(scratch);
    Refinement r = new_refinement(&scratch, system, trans);
    for (Index j = 0; j < X.cols; j++) {
        copy(column(X, j), r.x);
        Real previous = 3;
        for (Index corrections = 0;; corrections++) {
            berr[j] = backward_error(&r, column(B, j));
            bool is_worthwhile = berr[j] > ROUNDOFF && 2 * berr[j] <= previous;
            if (!is_worthwhile || corrections == MOST_CORRECTIONS) break;
            solve_vector(system, trans, false, r.residual);
            axpy(1, r.residual, r.x);
            previous = berr[j];
        }
        copy(r.x, column(X, j));
        ferr[j] = forward_error(&r);
    }
}

void bound_errors(const System *system, char trans, Operand B, Operand X, Real *ferr, Real *berr)
{
    OPEN_SCRATCH(scratch);
    Refinement r = new_refinement(&scratch, system, trans);
    for (Index j = 0; j < X.cols; j++) {
        copy(column(X, j), r.x);
        berr[j] = backward_error(&r, column(B, j));
        ferr[j] = forward_error(&r);
    }
}
