/* Each lane finds one root. A step solves a model that keeps the nearest pole exactly, and stands
 * for all the others by one pole that matches two derivatives, so convergence is cubic. A bracket
 * guards it. Every term is multiplied by the offset, which keeps it below its weight z^2. */
#include "lapack/kernels/secular_equation.h"

#include "blas/kernels/simd.h"

enum { MODEL_STEPS = 24, MOST_STEPS = 200 };

/* A relative step whose cube is a rounding error. */
static const Real LAST_STEP = IS_SINGLE ? (Real)0x1p-9 : (Real)0x1p-18;

ALWAYS_INLINE Vec choose(IntVec wanted, Vec yes, Vec no)
{
    return vselect(vis_zero(wanted), no, yes);
}

ALWAYS_INLINE Vec pole_gap(bool squared, Vec a, Vec b)
{
    return squared ? (a - b) * (a + b) : a - b;
}

/* Of z^2 u, z^2 u^2, z^2 u^3 and z^2 |u|, where u = offset / (pole - x), over all poles but the origin. */
typedef struct {
    Vec first, second, third, size;
} Sums;

ALWAYS_INLINE void add_pole(Sums *sums, Real z, Vec u)
{
    Vec term = z * z * u, next = term * u;
    sums->first += term;
    sums->second += next;
    sums->third = vfma(next, u, sums->third);
    sums->size += vabs(term);
}

/* Two poles share a division. */
ALWAYS_INLINE void add_far_poles(Sums *sums, bool squared, const Secular *s, Index from, Index to,
                                 Vec origin, Vec offset)
{
    for (Index j = from; j < to; j += 2) {
        Vec a = pole_gap(squared, vsplat(s->d[j]), origin) - offset;
        Vec b = pole_gap(squared, vsplat(s->d[j + 1]), origin) - offset;
        Vec shared = offset / (a * b);
        add_pole(sums, s->z[j], shared * b);
        add_pole(sums, s->z[j + 1], shared * a);
    }
}

ALWAYS_INLINE Sums sum_poles(bool squared, const Secular *s, Index first, Vec origin, Vec offset)
{
    Sums sums = {offset, vzero(), vzero(), vabs(offset)};
    Index far = min(first + REAL_LANES + 1 + (s->n + 1) % 2, s->n);
    add_far_poles(&sums, squared, s, 0, first, origin, offset);
    add_far_poles(&sums, squared, s, far, s->n, origin, offset);
    for (Index j = first; j < far; j++) {
        Vec d = vsplat(s->d[j]), u = offset / (pole_gap(squared, d, origin) - offset);
        add_pole(&sums, s->z[j], vselect(vequal(d, origin), vzero(), u));
    }
    return sums;
}

/* The factor by which the model would change the offset. */
ALWAYS_INLINE Vec model_step(Sums sums, Vec weight)
{
    Vec bend = sums.third / vmax(sums.second, vsplat(SAFE_MIN));
    bend = vmin(vmax(bend, vsplat(-1)), vsplat(1));
    Vec a = vfnma(sums.first, bend, sums.second), b = vfma(weight, bend, sums.first - a);
    Vec c = weight * (1 + bend), root = vsqrt(vabs(vfma(b, b, 4 * a * c)));
    Mask is_positive = vless(vzero(), b);
    return vselect(is_positive, c + c, root - b) / vselect(is_positive, b + root, a + a);
}

ALWAYS_INLINE void find_lanes(bool squared, const Secular *s, Index first, Real total_weight)
{
    Vec left = vzero(), right = left, left_weight = left, right_weight = left;
    for (int lane = 0; lane < REAL_LANES; lane++) {
        Index i = min(first + lane, s->n - 1), next = min(i + 1, s->n - 1);
        left[lane] = s->d[i], left_weight[lane] = square(s->z[i]);
        right[lane] = s->d[next], right_weight[lane] = square(s->z[next]);
    }

    /* The sign halfway between two poles tells which is nearer. */
    IntVec is_last = left == right;
    Vec offset = choose(is_last, vsplat(total_weight), pole_gap(squared, right, left) / 2);
    Sums sums = sum_poles(squared, s, first, left, offset);
    IntVec turns = (sums.first < left_weight) & ~is_last;
    Vec origin = choose(turns, right, left), weight = choose(turns, right_weight, left_weight);
    Vec sign = choose(turns, vsplat(-1), vsplat(1));
    sums.first = choose(turns, right_weight - sums.first + left_weight, sums.first);
    sums.second = choose(turns, vabs(sums.second - right_weight) + left_weight, sums.second);
    sums.third = choose(turns, right_weight - sums.third + left_weight, sums.third);

    Vec distance = offset, low = vzero(), high = offset;
    IntVec is_open = ~(IntVec){0};
    for (int step = 0; step < MOST_STEPS; step++) {
        Vec excess = sums.first - weight, factor = model_step(sums, weight),
            next = distance * factor;
        low = choose(excess < 0, distance, low);
        high = choose(excess > 0, distance, high);
        IntVec is_close = vabs(factor - 1) < LAST_STEP;
        IntVec is_noise =
            (vabs(excess) <= ULP * (sums.size + weight)) | (high - low <= 2 * ULP * high);
        IntVec is_inside = (next > low) & (next < high) & -(LaneInt)(step < MODEL_STEPS);
        if (mask_bits(vis_zero(is_inside | is_close | ~is_open)))
            next = choose(is_inside | is_close, next, vmax(vsqrt(low) * vsqrt(high), high / 16));
        distance = choose(is_open & (is_close | ~is_noise), next, distance);
        is_open &= ~(is_close | is_noise);
        if (!mask_bits(vis_zero(~is_open))) break;
        sums = sum_poles(squared, s, first, origin, sign * distance);
    }
    vstore(s->origins + first, origin);
    vstore(s->offsets + first, choose(is_open, vsplat(NAN), sign * distance));
}

void find_secular_roots(const Secular *s, Index from, Index to)
{
    Real total_weight = 0;
    for (Index j = 0; to + REAL_LANES > s->n && j < s->n; j++) total_weight += square(s->z[j]);
    total_weight *= 1 + (Real)s->n * ULP; /* so that it bounds the last offset despite rounding */
    for (Index first = from; first < to; first += REAL_LANES) {
        if (s->squared) find_lanes(true, s, first, total_weight);
        else find_lanes(false, s, first, total_weight);
    }
}

/* Loewner's formula: z[j]^2 is the product of root - p[j] over that of the other p - p[j]. */
void fit_secular_weights(const Secular *s, Index from, Index to, Real *fitted)
{
    for (Index j = from; j < to; j += REAL_LANES) {
        Vec d = vload_masked(s->d + j, lanes_between(0, to - j)), product = vsplat(1);
        for (Index i = 0; i < s->n; i++) {
            Vec to_root = pole_gap(s->squared, vsplat(s->origins[i]), d) + s->offsets[i];
            Vec to_pole = pole_gap(s->squared, vsplat(s->d[i]), d);
            product *= to_root / vselect(vequal(to_pole, vzero()), vsplat(1), to_pole);
        }
        Vec size = vsqrt(vabs(product));
        vstore(fitted + j, vselect(vless(vload(s->z + j), vzero()), -size, size));
    }
}

ALWAYS_INLINE void form_vector(bool is_left, const Secular *s, Index i, Real *x)
{
    Vec origin = vsplat(s->origins[i]), offset = vsplat(s->offsets[i]), squares = vzero();
    Vec top = vabs(offset) / (is_left ? secular_root(s, i) : 1); /* keeps the norm near z's */
    Index n = s->n;
    for (Index j = 0; j < n; j += REAL_LANES) {
        Mask inside = lanes_between(0, n - j);
        Vec d = vload_masked(s->d + j, inside), z = vload_masked(s->z + j, inside);
        Vec v = z * (top / vselect(inside, pole_gap(s->squared, d, origin) - offset, vsplat(1)));
        if (is_left) v = vselect(inside, vselect(vequal(d, vzero()), -top, d * v), vzero());
        squares = vfma(v, v, squares);
        vstore(x + j, v);
    }
    Real factor = 1 / sqrt(vsum_reals(squares));
    for (Index j = 0; j < n; j += REAL_LANES) vstore(x + j, vload(x + j) * factor);
}

void form_secular_vector(const Secular *s, Index i, Real *x) { form_vector(false, s, i, x); }
void form_left_secular_vector(const Secular *s, Index i, Real *x) { form_vector(true, s, i, x); }
