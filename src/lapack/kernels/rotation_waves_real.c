/* A wave is a pipeline. Stage i holds one column in registers, rotates it against each column that
 * arrives, passes one result to the next stage and keeps the other. */
#include "lapack/kernels/rotation_waves.h"

#include "lapack/kernels/rotation_roots.h"

enum { MOST_VECTORS = REGISTERS == 32 ? 5 : 2 };

#define LEAST_SCALE ((Real)(IS_SINGLE ? 0x1p-80 : 0x1p-500))

ALWAYS_INLINE Wave *wave_after(Wave *wave)
{
    return (Wave *)((char *)wave + wave_bytes(wave->stride));
}

/* The last WAVE_DEPTH steps empty the pipeline. */
ALWAYS_INLINE Index steps_of(const Wave *wave) { return wave->last - wave->first + WAVE_DEPTH; }

static void take_wave_roots(Wave *wave)
{
    Index stride = wave->stride, steps = steps_of(wave);
    for (Index i = 0; i < wave->sweeps; i++)
        for (Index t = 0; t < steps; t += LANES)
            take_roots(wave->rows + 2 * i * stride + t, wave->rows + (2 * i + 1) * stride + t);
}

/* What the stage held at each step: what it kept at the step before. */
ALWAYS_INLINE Vec delayed(Vec *before, Vec kept)
{
    Vec held = vshuffle2(*before, kept, lane_numbers() + (LANES - 1));
    *before = kept;
    return held;
}

/* Follows the scales through the pipeline, and returns whether they all stay in range. */
static bool scales_stay_in_range(const Wave *wave, const Debts *debts)
{
    const Real *scales = debts->scales + wave->first;
    Vec before[WAVE_DEPTH], least = vsplat(1);
    UNROLLED
    for (int i = 0; i < WAVE_DEPTH; i++) before[i] = vsplat(scales[-i]);
    for (Index t = 0; t < steps_of(wave); t += LANES) {
        Vec moving = vload(scales + t + 1);
        UNROLLED
        for (int i = 0; i < WAVE_DEPTH; i++) {
            Vec c = vload(wave->rows + 2 * i * wave->stride + t);
            moving = c * delayed(&before[i], c * moving);
        }
        least = vmin(least, vabs(moving));
    }
    return !mask_bits(vless(least, vsplat(LEAST_SCALE)));
}

/* Replaces each c and s by a and b, and adds the cosines to the debts. */
static void make_fast(Wave *wave, const Debts *debts)
{
    Index stride = wave->stride, steps = steps_of(wave);
    Real *scales = debts->scales + wave->first, *errors = debts->errors + wave->first;
    Vec scales_before[WAVE_DEPTH], errors_before[WAVE_DEPTH];
    UNROLLED
    for (int i = 0; i < WAVE_DEPTH; i++)
        scales_before[i] = vsplat(scales[-i]), errors_before[i] = vsplat(errors[-i]);
    for (Index t = 0; t < steps; t += LANES) {
        Vec moving = vload(scales + t + 1), error = vload(errors + t + 1);
        UNROLLED
        for (int i = 0; i < WAVE_DEPTH; i++) {
            Real *cosines = wave->rows + 2 * i * stride + t, *sines = cosines + stride;
            Vec c = vload(cosines), s = vload(sines), kept = c * moving;
            Vec held = delayed(&scales_before[i], kept), passed = c * held;
            Vec per_kept = 1 / kept, per_passed = 1 / passed;
            Vec deficit = vfnma(s, s, vfnma(c, c, vsplat(1))) / 2;
            Vec kept_error = error + vfma(vfma(c, moving, -kept), per_kept, deficit);
            Vec held_error = delayed(&errors_before[i], kept_error),
                skew = s * (error - held_error);
            vstore(cosines, vfma(s, moving, skew * moving) * per_passed);
            vstore(sines, vfma(s, held, -skew * held) * per_kept);
            error = held_error + vfma(vfma(c, held, -passed), per_passed, deficit);
            moving = passed;
        }
        vstore(scales + t + 1 - WAVE_DEPTH, moving);
        vstore(errors + t + 1 - WAVE_DEPTH, error);
    }
}

/* Moves the debts of `count` columns to `factors`, which may be the scales themselves. */
static void settle(const Debts *debts, Index first, Index count, Real *factors)
{
    for (Index j = 0; j < count; j += LANES) {
        Real *scales = debts->scales + first + j, *errors = debts->errors + first + j;
        Vec scale = vload(scales), error = vload(errors);
        Mask due = lanes_between(0, count - j);
        vstore(scales, vselect(due, vsplat(1), scale));
        vstore(errors, vselect(due, vzero(), error));
        vstore(factors + j, vselect(due, vfma(scale, error, scale), vsplat(1)));
    }
}

void seal_batch(Batch *batch, const Debts *debts, bool is_last)
{
    for (Wave *wave = (Wave *)batch->start; (char *)wave < batch->next; wave = wave_after(wave)) {
        take_wave_roots(wave);
        wave->is_fast = debts && scales_stay_in_range(wave, debts);
        wave->pays_debts = debts && !wave->is_fast;
        if (wave->pays_debts) {
            Real *factors = wave->rows + 2 * WAVE_DEPTH * wave->stride;
            for (Index j = wave->last - wave->first + 1; j <= steps_of(wave); j++) factors[j] = 1;
            settle(debts, wave->first, wave->last - wave->first + 1, factors);
            wave->is_fast = scales_stay_in_range(wave, debts);
        }
        if (wave->is_fast) make_fast(wave, debts);
    }
    if (!debts || !is_last) return;
    settle(debts, 0, debts->count, debts->scales);
    batch->last_scales = debts->scales;
}

ALWAYS_INLINE void run_wave(const Wave *wave, Vec *packed, const int vectors, const bool fast)
{
    Vec held[WAVE_DEPTH][MOST_VECTORS], *column = packed + wave->first * vectors;
    UNROLLED
    for (int i = 0; i < WAVE_DEPTH; i++) {
        UNROLLED
        for (int v = 0; v < vectors; v++) held[i][v] = column[v - i * vectors];
    }
    Index stride = wave->stride, factors = 2 * WAVE_DEPTH * stride;
    bool pays_debts = wave->pays_debts;
    UNROLLED
    for (int v = 0; v < vectors; v++) held[0][v] *= pays_debts ? wave->rows[factors] : 1;
    for (const Real *step = wave->rows, *end = step + steps_of(wave); step < end; step++) {
        Vec moving[MOST_VECTORS];
        column += vectors;
        UNROLLED
        for (int v = 0; v < vectors; v++) moving[v] = column[v];
        if (pays_debts) {
            UNROLLED
            for (int v = 0; v < vectors; v++) moving[v] *= step[factors + 1];
        }
        UNROLLED
        for (int i = 0; i < WAVE_DEPTH; i++) {
            Vec c = vsplat(step[2 * i * stride]), s = vsplat(step[(2 * i + 1) * stride]);
            UNROLLED
            for (int v = 0; v < vectors; v++) {
                Vec x = held[i][v], y = moving[v];
                moving[v] = fast ? vfma(c, y, x) : vfma(c, x, s * y);
                held[i][v] = fast ? vfnma(s, x, y) : vfnma(s, x, c * y);
            }
        }
        UNROLLED
        for (int v = 0; v < vectors; v++) column[v - WAVE_DEPTH * vectors] = moving[v];
    }
}

ALWAYS_INLINE void rotate_rows(const Batch *batch, const Strip *strip, Real *rows, Mask tail,
                               const int vectors)
{
    bool moves_all = batch->source || batch->target || batch->last_scales;
    Index from = moves_all ? 0 : batch->first, to = moves_all ? strip->cols : batch->last + 1;
    Index ld = strip->ld;
    const Index *source = batch->source, *target = batch->target;
    Vec *packed = (Vec *)strip->packed + WAVE_DEPTH * vectors;

    if (from >= to) return;

    for (Index j = from; j < to; j++) {
        const Real *column = rows + (source ? source[j] : j) * ld;
        UNROLLED
        for (int v = 0; v < vectors; v++)
            packed[j * vectors + v] = v < vectors - 1 ? vload(column + v * LANES)
                                                      : vload_masked(column + v * LANES, tail);
    }
    UNROLLED
    for (int v = 0; v < WAVE_DEPTH * vectors; v++)
        packed[from * vectors - 1 - v] = packed[to * vectors + v] = vzero();

    for (Wave *wave = (Wave *)batch->start; (char *)wave < batch->next; wave = wave_after(wave)) {
        if (wave->is_fast) run_wave(wave, packed, vectors, true);
        else run_wave(wave, packed, vectors, false);
    }

    for (Index j = from; j < to; j++) {
        Real *column = rows + (target ? target[j] : j) * ld;
        Real scale = batch->last_scales ? batch->last_scales[j] : 1;
        UNROLLED
        for (int v = 0; v < vectors; v++) {
            if (v < vectors - 1) vstore(column + v * LANES, scale * packed[j * vectors + v]);
            else vstore_masked(column + v * LANES, tail, scale * packed[j * vectors + v]);
        }
    }
}

void rotate_strip(const Batch *batch, const Strip *strip)
{
    for (Index i = 0; i < strip->rows; i += MOST_VECTORS * LANES) {
        Index rows = min(strip->rows - i, MOST_VECTORS * LANES), vectors = ceil_div(rows, LANES);
        Mask tail = first_lanes(rows - (vectors - 1) * LANES);
        Real *top = strip->data + i;
        if (vectors == 1) rotate_rows(batch, strip, top, tail, 1);
        else if (vectors == MOST_VECTORS) rotate_rows(batch, strip, top, tail, MOST_VECTORS);
#if REGISTERS == 32
        else if (vectors == 2) rotate_rows(batch, strip, top, tail, 2);
        else if (vectors == 3) rotate_rows(batch, strip, top, tail, 3);
        else rotate_rows(batch, strip, top, tail, 4);
#endif
    }
}
