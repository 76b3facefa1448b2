#include "lapack/symmetric_eigen/shifted_lu.h"

static Real share_of_row(Real x, Real row_sum) { return x == 0 ? 0 : fabs(x) / row_sum; }

Index factor_shifted_lu(const ShiftedLu *f, Real shift, Real tolerance)
{
    Index n = f->n, first_small = 0;
    Real *d = f->diagonal, *above = f->above;
    for (Index i = 0; i < n; i++) d[i] -= shift;
    Real own_sum = fabs(d[0]) + (n > 1 ? fabs(above[0]) : 0);
    for (Index i = 0; i < n - 1; i++) {
        Real upper[] = {d[i], above[i], 0},
             lower[] = {f->below[i], d[i + 1], i + 2 < n ? above[i + 1] : 0};
        Real next_sum = fabs(lower[0]) + fabs(lower[1]) + fabs(lower[2]);
        Real own = share_of_row(upper[0], own_sum), next = share_of_row(lower[0], next_sum);
        if (!first_small && larger(own, next) <= tolerance) first_small = i + 1;

        bool swaps = next > own || (upper[0] == 0 && lower[0] != 0);
        const Real *pivot = swaps ? lower : upper, *other = swaps ? upper : lower;
        Real multiplier = other[0] == 0 ? 0 : other[0] / pivot[0];
        set_integer(f->swaps, i, swaps);
        f->below[i] = multiplier, d[i] = pivot[0], above[i] = pivot[1];
        d[i + 1] = other[1] - multiplier * pivot[1];
        if (i + 2 < n) f->second[i] = pivot[2], above[i + 1] = other[2] - multiplier * pivot[2];
        if (!swaps) own_sum = next_sum;
    }
    return !first_small && share_of_row(d[n - 1], own_sum) <= tolerance ? n : first_small;
}

/* Returns false if the quotient would overflow and the pivot may not move. */
static bool divide_by_pivot(Real *x, Real pivot, Real perturbation)
{
    Real step = copysign(perturbation, pivot);
    while (pivot == 0 || (fabs(pivot) < 1 && fabs(*x) > fabs(pivot) * SAFE_MAX)) {
        if (perturbation == 0) return false;
        pivot += step, step *= 2;
    }
    *x /= pivot;
    return true;
}

static Index solve_plain(const ShiftedLu *f, Real perturbation, Real *x)
{
    for (Index i = 0; i < f->n - 1; i++) {
        if (integer_at(f->swaps, i)) SWAP(x[i], x[i + 1]);
        x[i + 1] -= f->below[i] * x[i];
    }
    for (Index i = f->n - 1; i >= 0; i--) {
        if (i + 1 < f->n) x[i] -= f->above[i] * x[i + 1];
        if (i + 2 < f->n) x[i] -= f->second[i] * x[i + 2];
        if (!divide_by_pivot(x + i, f->diagonal[i], perturbation)) return i + 1;
    }
    return 0;
}

static Index solve_transposed(const ShiftedLu *f, Real perturbation, Real *x)
{
    for (Index i = 0; i < f->n; i++) {
        if (i >= 1) x[i] -= f->above[i - 1] * x[i - 1];
        if (i >= 2) x[i] -= f->second[i - 2] * x[i - 2];
        if (!divide_by_pivot(x + i, f->diagonal[i], perturbation)) return i + 1;
    }
    for (Index i = f->n - 2; i >= 0; i--) {
        x[i] -= f->below[i] * x[i + 1];
        if (integer_at(f->swaps, i)) SWAP(x[i], x[i + 1]);
    }
    return 0;
}

Index solve_shifted_lu(const ShiftedLu *f, bool is_transposed, Real perturbation, Real *x)
{
    return is_transposed ? solve_transposed(f, perturbation, x) : solve_plain(f, perturbation, x);
}
