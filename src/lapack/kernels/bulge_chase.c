/* One step of bulge chasing, on a window [D; B]. With H from the step before, D := H^H D H and
 * B := G^H B H, where G clears B's first column and is handed to the next step. The window is
 * written back one row up and one column to the left, which keeps every access aligned. */
#include "lapack/kernels/bulge.h"
#include "lapack/kernels/column_group.h"

enum { HEIGHT = 2 * BAND, WINDOW = HEIGHT * BAND };

/* Drops the first scalar of a, and appends the first of b. */
ALWAYS_INLINE Vec vshift(Vec a, Vec b)
{
    return vshuffle2(a, b, lane_numbers() + REALS_PER_SCALAR);
}

Real start_bulge(const Scalar *window_before, Bulge *bulge)
{
    Vec x[VECTORS];
    FOR_VECTORS(r) x[r] = vload(window_before + WINDOW - BAND + r * LANES);
    Reflector h = make_bulge(x);
    FOR_VECTORS(r) vstore(bulge->v + r * LANES, x[r]);
    bulge->tau = h.tau;
    return h.beta;
}

/* tau times the product of a square and v. */
ALWAYS_INLINE void multiply_square(const Scalar *square, const Bulge *bulge, Vec product[VECTORS])
{
    FOR_VECTORS(r) product[r] = vzero();
    UNROLLED
    for (int j = 0; j < BAND; j += GROUP) {
        ColumnGroup group;
        open_group(&group, bulge->v + j, bulge->v + j, bulge->v + j);
        FOR_VECTORS(r)
        {
            Vec a[GROUP];
            FOR_GROUP(k) a[k] = vload(square + (j + k) * HEIGHT + r * LANES);
            product[r] += add_row_products(&group, a, vzero());
        }
    }
    FOR_VECTORS(r) product[r] = vscale(factor_of(bulge->tau), product[r]);
}

/* LANES elements of the product of a square's adjoint and u. */
ALWAYS_INLINE Vec multiply_adjoint(const Scalar *columns, const Vec u[VECTORS])
{
    Vec product = vzero();
    UNROLLED
    for (int j = 0; j < LANES; j += GROUP) {
        ColumnGroup group;
        FOR_PARTS(p) group.dot[p] = vzero();
        FOR_VECTORS(r)
        {
            Vec a[GROUP];
            FOR_GROUP(k) a[k] = vload(columns + (j + k) * HEIGHT + r * LANES);
            add_column_products(&group, a, u[r]);
        }
        product = vselect(lanes_between(j, LANES), column_products(&group), product);
    }
    return product;
}

/* x^H y */
ALWAYS_INLINE Scalar inner_product(const Vec x[VECTORS], const Vec y[VECTORS])
{
    Vec real = vzero(), imaginary = vzero();
    FOR_VECTORS(r)
    {
        real = vfma(x[r], y[r], real);
        imaginary = vfma(x[r], vtimes_minus_i(y[r]), imaginary);
    }
    return make_scalar(vsum_reals(real), IS_COMPLEX ? vsum_reals(imaginary) : 0);
}

/* The updates are D -= v w^H + w v^H and B -= u t^H + y v^H. */
typedef struct {
    Vec u[VECTORS], y[VECTORS], w[VECTORS], t[VECTORS];
    Reflector g;
} Step;

ALWAYS_INLINE void multiply_by_v(const Scalar *window, const Bulge *bulge, Step *step)
{
    Vec y[VECTORS], w[VECTORS];
    multiply_square(window + BAND, bulge, y);
    multiply_square(window, bulge, w);
    FOR_VECTORS(r)
    {
        step->u[r] = vload(window + BAND + r * LANES) - y[r];
        step->y[r] = y[r], step->w[r] = w[r];
    }
}

ALWAYS_INLINE void finish_factors(const Scalar *window, const Bulge *bulge, Step *step)
{
    Vec v[VECTORS];
    FOR_VECTORS(r) v[r] = vload(bulge->v + r * LANES);
    Vec correction = vsplat(re(mul(bulge->tau, inner_product(step->w, v))) / 2);
    Factor overlap = factor_of(inner_product(step->y, step->u));
    FOR_VECTORS(r)
    {
        Vec t = multiply_adjoint(window + BAND + r * LANES * HEIGHT, step->u);
        step->t[r] = vscale(factor_of(step->g.tau), vsubtract_scaled(t, overlap, v[r]));
        step->w[r] = vfnma(correction, v[r], step->w[r]);
    }
}

ALWAYS_INLINE void update_and_shift(Scalar *window, Bulge *bulge, const Step *step)
{
    RowFactors d[VECTORS], b[VECTORS];
    Vec leaving[VECTORS + 1];
    Factor w_0 = factor_of(conjugate(vlane(step->w[0], 0)));
    FOR_VECTORS(r)
    {
        d[r] = (RowFactors){.v = vload(bulge->v + r * LANES), .w = step->w[r]};
        b[r] = (RowFactors){.v = step->u[r], .w = step->y[r]};
        leaving[r] = vsubtract_scaled(vload(window + r * LANES) - d[r].w, w_0, d[r].v);
    }
    leaving[VECTORS] = vselect(reals_between(0, 1), vsplat(step->g.beta), vzero());
    window[-BAND - 1] = leaving[0][0];
    FOR_VECTORS(r) vstore(window - BAND + r * LANES, vshift(leaving[r], leaving[r + 1]));

    for (int j = 1; j < BAND; j++) {
        Scalar *source = window + j * HEIGHT;
        ColumnGroup upper, lower;
        open_column(&upper, bulge->v + j, (const Scalar *)step->w + j);
        open_column(&lower, bulge->v + j, (const Scalar *)step->t + j);
        Vec a[2 * VECTORS + 1];
        FOR_VECTORS(r)
        {
            a[r] = updated_column(&upper, 0, d[r], vload(source + r * LANES));
            a[VECTORS + r] = updated_column(&lower, 0, b[r], vload(source + BAND + r * LANES));
        }
        a[2 * VECTORS] = vzero();
        UNROLLED
        for (int r = 0; r < 2 * VECTORS; r++)
            vstore(source - HEIGHT + r * LANES, vshift(a[r], a[r + 1]));
    }

    /* D's last column mirrors its last row. The next step fills the rest of the window's last
     * column, if the matrix reaches that far. */
    Scalar *last = window + WINDOW - HEIGHT;
    UNROLLED
    for (int j = 0; j < BAND - 1; j++) last[j] = conjugate(window[BAND - 1 + j * HEIGHT]);
    last[BAND - 1] = 0;
    FOR_VECTORS(r)
    {
        vstore(last + BAND + r * LANES, vzero());
        vstore(bulge->v + r * LANES, b[r].v);
    }
    bulge->tau = step->g.tau;
}

/* Each phase is a chain of latencies, so it is done for every bulge before the next begins. */
void chase_bulges(Scalar *window, Bulge *bulges, Index count)
{
    const Index gap = LAG * WINDOW;
    Step steps[MOST_BULGES];
    for (Index i = 0; i < count; i++) multiply_by_v(window - i * gap, bulges + i, steps + i);
    for (Index i = 0; i < count; i++) steps[i].g = make_bulge(steps[i].u);
    for (Index i = 0; i < count; i++) finish_factors(window - i * gap, bulges + i, steps + i);
    for (Index i = 0; i < count; i++) update_and_shift(window - i * gap, bulges + i, steps + i);
}
