/* The diagonal pivoting method in place, element by element, for orders too small to repay a panel. */
#include "lapack/kernels/ldl_pivoting.h"

ALWAYS_INLINE void consider(const Ldl *F, Candidate *c, Scalar x, Index row)
{
    bool wins = F->is_reversed ? abs1(x) >= c->largest : abs1(x) > c->largest;
    c->largest = abs1(x) > c->largest ? abs1(x) : c->largest;
    c->row = wins ? row : c->row;
}

ALWAYS_INLINE Candidate examine(const void *matrix, Index k, Index r)
{
    const Ldl *F = matrix;
    Matrix x = ldl_column(F, r);
    if (F->symmetry == HERMITIAN) element(x, r) = re(element(x, r));
    Candidate c = {abs1(element(x, r)), 0, k};
    for (Index j = k; j < r; j++) consider(F, &c, ldl_at(F, r, j), j);
    for (Index i = r + 1; i < x.rows; i++) consider(F, &c, element(x, i), i);
    return c;
}

ALWAYS_INLINE void eliminate_single(const Ldl *F, Index k)
{
    Matrix x = ldl_column(F, k);
    Divisor d = column_divisor(F->symmetry, element(x, k));
    for (Index j = k + 1; j < x.rows; j++) {
        Matrix z = ldl_column(F, j);
        Scalar l = over(element(x, j), d), factor = conjugate_if(F->symmetry == HERMITIAN, l);
        for (Index i = j; i < x.rows; i++)
            element(z, i) = less_product(element(z, i), element(x, i), factor);
        element(x, j) = l;
    }
}

ALWAYS_INLINE void eliminate_pair(const Ldl *F, Index k)
{
    const bool flips = F->symmetry == HERMITIAN;
    Matrix x = ldl_column(F, k), y = ldl_column(F, k + 1);
    if (k + 2 == x.rows) return;
    Pair D = pair_of(F->symmetry, element(x, k), element(x, k + 1), element(y, k + 1));
    for (Index j = k + 2; j < x.rows; j++) {
        Matrix z = ldl_column(F, j);
        Scalar u = conjugate_if(flips, element(x, j)), v = conjugate_if(flips, element(y, j));
        solve_pair(&D, &u, &v);
        for (Index i = j; i < x.rows; i++)
            element(z, i) =
                less_product(less_product(element(z, i), element(x, i), u), element(y, i), v);
        element(x, j) = conjugate_if(flips, u), element(y, j) = conjugate_if(flips, v);
    }
}

Index factor_tiny_ldl(const Ldl *factors)
{
    const Ldl F = held_by_columns(factors);
    Index info = 0;
    Step step;
    for (Index k = 0; k < F.A.rows; k += step.order) {
        step = choose_pivot(&F, examine, NULL, F.scheme != BUNCH_KAUFMAN, k);
        record_step(&F, 0, k, step);
        if (step.partner[0] != k) swap_from(&F, k, k, step.partner[0]);
        if (step.order == 2) {
            if (step.partner[1] != k + 1) swap_from(&F, k, k + 1, step.partner[1]);
            eliminate_pair(&F, k);
        } else {
            if (is_breakdown(&F, ldl_at(&F, k, k)) && !info) info = callers_row(&F, k) + 1;
            eliminate_single(&F, k);
        }
    }
    return info;
}
