/* Hermitian eigenproblems, one in each lane, by the cyclic Jacobi method: its steps do not depend on
 * the data, as those of QR iteration do. Rutishauser, "The Jacobi method for real symmetric
 * matrices" (1966). */
#include "blas/kernels/across.h"
#include "lapack/kernels/batch_across.h"

enum { MOST_SWEEPS = 16 };

typedef struct {
    Index n, vector_rows; /* which is 0 if no vectors are wanted */
    Across *a, *v;        /* the strict lower triangle of the matrix, and its vectors */
    Vec *d;               /* its diagonal */
} Jacobi;

/* Divides by the power of two nearest below the largest element, so that squares are safe. Returns
 * that power, which is not moderate for a matrix that is zero or not finite. */
static Vec normalize(const Jacobi *J)
{
    const Index n = J->n;
    Vec largest = vzero(), poison = vzero();
    for (Index j = 0; j < n; j++) {
        J->a[j + j * n] = across_of(real_parts(J->a[j + j * n]), vzero());
        for (Index i = j; i < n; i++) {
            largest = vmax(largest, across_abs1(J->a[i + j * n]));
            poison += 0 * largest;
        }
    }
    Vec power = (Vec)((IntVec)largest & (IntVec)vsplat(INFINITY)) + poison, scale = 1 / power;
    for (Index j = 0; j < n; j++) {
        J->d[j] = scale * real_parts(J->a[j + j * n]);
        for (Index i = j + 1; i < n; i++) J->a[i + j * n] = across_scaled(scale, J->a[i + j * n]);
    }
    return power;
}

/* (x, y) := (c x - s y, c y + conj(s) x) */
ALWAYS_INLINE void rotate(Vec c, Across s, Across *x, Across *y)
{
    Across old = *x;
    *x = across_fnma(*y, s, across_scaled(c, old));
    *y = across_fma(old, across_conj(s), across_scaled(c, *y));
}

typedef struct {
    Index p, q;
    Vec c;
    Across s;
} Rotation;

/* The rotation that annihilates element (q, p), q > p, and its effect on their 2 by 2 block. It is the
 * identity in the lanes where that element is negligible; the others' bits are returned. */
ALWAYS_INLINE unsigned find_rotation(const Jacobi *J, Rotation *r)
{
    Across *b = &J->a[r->q + r->p * J->n];
    Vec squared = across_abs_squared(*b), half_gap = (J->d[r->q] - J->d[r->p]) * (Real)0.5;
    Mask matters = vless(vsplat(ROUNDOFF * ROUNDOFF / 4), squared);
    if (!mask_bits(matters)) return 0;
    Vec radius = vsqrt(vfma(half_gap, half_gap, squared));
    Vec ratio = 1 / vwith_sign(vabs(half_gap) + radius, half_gap); /* the tangent over |b| */
    ratio = vselect(matters, ratio, vzero());
    Vec shift = ratio * squared;
    r->c = 1 / vsqrt(vfma(shift, ratio, vsplat(1)));
    r->s = across_scaled(r->c * ratio, *b);
    J->d[r->p] -= shift, J->d[r->q] += shift;
    *b = across_select(matters, across_splat(0), *b);
    return mask_bits(matters);
}

ALWAYS_INLINE void apply_rotation(const Jacobi *J, const Rotation *r)
{
    const Index n = J->n, p = r->p, q = r->q;
    const Vec c = r->c;
    const Across s = r->s;
    Across *a = J->a, *v = J->v;
    for (Index k = 0; k < p; k++) rotate(c, across_conj(s), &a[p + k * n], &a[q + k * n]);
    for (Index k = p + 1; k < q; k++) {
        Across mirrored = across_conj(a[q + k * n]);
        rotate(c, s, &a[k + p * n], &mirrored);
        a[q + k * n] = across_conj(mirrored);
    }
    for (Index k = q + 1; k < n; k++) rotate(c, s, &a[k + p * n], &a[k + q * n]);
    for (Index k = 0; k < J->vector_rows; k++) rotate(c, s, &v[k + p * n], &v[k + q * n]);
}

/* Takes the pairs by their sum modulo n. Those of one sum share no index, so the long chains of
 * roots and divisions that give their rotations can overlap. Returns the lanes that changed. */
static unsigned sweep(const Jacobi *J, Rotation *rotations)
{
    unsigned changed = 0;
    for (Index sum = 0; sum < J->n; sum++) {
        Rotation *end = rotations;
        for (Index p = 0; p < J->n; p++) {
            end->p = p, end->q = sum - p + (sum < p ? J->n : 0);
            unsigned lanes = end->q > p ? find_rotation(J, end) : 0;
            changed |= lanes, end += lanes != 0;
        }
        for (const Rotation *r = rotations; r < end; r++) apply_rotation(J, r);
    }
    return changed;
}

static void sort(const Jacobi *J)
{
    const Index n = J->n;
    for (Index p = 0; p < n; p++)
        for (Index q = p + 1; q < n; q++) {
            Vec first = J->d[p], second = J->d[q];
            Mask moves = vless(second, first);
            J->d[p] = vselect(moves, second, first), J->d[q] = vselect(moves, first, second);
            for (Index k = 0; k < J->vector_rows; k++) {
                Across x = J->v[k + p * n], y = J->v[k + q * n];
                J->v[k + p * n] = across_select(moves, y, x);
                J->v[k + q * n] = across_select(moves, x, y);
            }
        }
}

void jacobi_across(const void *problems, Range members)
{
    const Problems *p = problems;
    /* The transpose of an upper triangle is the lower one of conj(A). */
    const bool is_upper = is(p->option, 'U');
    const Index n = p->A.first.rows;
    OPEN_SCRATCH(scratch);
    const Batch lower = {transposed_if(is_upper, p->A.first), p->A.stride};
    const Group A = new_group(&scratch, lower, LOWER), V = new_group(&scratch, p->A, WHOLE);
    const RealMatrix w = real_view(p->eigenvalues, n, 1, 1, 0);
    const Route values = plan_route(&scratch, &w, 1, p->vector_stride, WHOLE);
    const Jacobi J = {n, p->factors * n, A.data, V.data, take(&scratch, Vec, n + 1)};
    Rotation *rotations = take(&scratch, Rotation, n / 2 + 1);
    FOR_GROUPS (members) {
        load_group(&A, members);
        Vec power = normalize(&J);
        for (Index j = 0; j < J.vector_rows; j++)
            for (Index i = 0; i < n; i++) J.v[i + j * n] = across_splat(i == j);

        unsigned usual = lanes_in_use(members) & moderate_lanes(power), unsettled = usual;
        for (int done = 0; done < MOST_SWEEPS && unsettled; done++)
            unsettled &= sweep(&J, rotations);
        usual &= ~unsettled;

        sort(&J);
        for (Index j = 0; j < n; j++) J.d[j] *= power;
        deinterleave(&values, members.from, usual, J.d);
        if (is_upper) conjugate_across(J.v, J.vector_rows * n);
        if (p->factors) store_group(&V, members, usual);
        solve_alone(p, members.from, lanes_in_use(members) & ~usual);
    }
}
