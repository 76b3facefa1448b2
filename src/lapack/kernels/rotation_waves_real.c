/* A wave is a pipeline. Stage i holds one column in registers, rotates it against each column that
 * arrives, passes one result to the next stage and keeps the other. */
#include "lapack/kernels/rotation_waves.h"

#include "blas/kernels/simd.h"

enum { MOST_VECTORS = REGISTERS == 32 ? 5 : 2 };

#define LEAST_SCALE ((Real)(IS_SINGLE ? 0x1p-80 : 0x1p-600))

ALWAYS_INLINE Wave *wave_after(Wave *wave)
{
    return (Wave *)((char *)wave + wave_bytes(wave->stride));
}

/* The last WAVE_DEPTH steps empty the pipeline. */
ALWAYS_INLINE Index steps_of(const Wave *wave) { return wave->last - wave->first + WAVE_DEPTH; }

ALWAYS_INLINE Vec with_sign_of(Vec magnitude, Vec sign)
{
    return (Vec)((IntVec)magnitude | ((IntVec)sign & (IntVec)vsplat(-(Real)0)));
}

static void take_roots(Wave *wave)
{
    Index stride = wave->stride, steps = steps_of(wave);
    for (Index i = 0; i < wave->sweeps; i++)
        for (Index t = 0; t < steps; t += LANES) {
            Real *cosines = wave->rows + 2 * i * stride + t, *sines = cosines + stride;
            Vec c = vload(cosines), s = vload(sines), cc = vabs(c), ss = vabs(s);
            /* The larger square follows from the smaller, so that their sum is 1 without bias. */
            Mask is_steep = vless(cc, ss);
            vstore(cosines, with_sign_of(vsqrt(vselect(is_steep, cc, 1 - ss)), c));
            vstore(sines, with_sign_of(vsqrt(vselect(is_steep, 1 - cc, ss)), s));
        }
}

/* Leaving out the cosines (Gentleman's fast rotations) turns a rotation into x + a y and y - b x.
 * Follows the factors left out through the pipeline, and returns whether they all stay in range.
 * With `rewrite`, replaces c and s by a and b, and stores what each finished column still lacks. */
ALWAYS_INLINE bool follow_scales(Wave *wave, bool rewrite)
{
    Index stride = wave->stride, steps = steps_of(wave);
    Vec kept_before[WAVE_DEPTH], least = vsplat(1);
    UNROLLED
    for (int i = 0; i < WAVE_DEPTH; i++) kept_before[i] = vsplat(1);
    for (Index t = 0; t < steps; t += LANES) {
        Vec arriving = vsplat(1);
        UNROLLED
        for (int i = 0; i < WAVE_DEPTH; i++) {
            Real *cosines = wave->rows + 2 * i * stride + t, *sines = cosines + stride;
            Vec c = vload(cosines), s = vload(sines), kept = c * arriving;
            Vec held = vshuffle2(kept_before[i], kept, lane_numbers() + (LANES - 1));
            Vec passed = c * held;
            if (rewrite) {
                vstore(cosines, s * arriving / passed);
                vstore(sines, s * held / kept);
            }
            kept_before[i] = kept, arriving = passed;
        }
        least = vmin(least, vabs(arriving));
        if (rewrite) vstore(wave->rows + 2 * WAVE_DEPTH * stride + t, arriving);
    }
    return !mask_bits(vless(least, vsplat(LEAST_SCALE)));
}

void seal_batch(Batch *batch, bool scaled)
{
    for (Wave *wave = (Wave *)batch->start; (char *)wave < batch->next; wave = wave_after(wave)) {
        take_roots(wave);
        wave->is_scaled = scaled && follow_scales(wave, false);
        if (wave->is_scaled) follow_scales(wave, true);
    }
}

ALWAYS_INLINE void run_wave(const Wave *wave, Vec *packed, const int vectors, const bool scaled)
{
    Vec held[WAVE_DEPTH][MOST_VECTORS], *column = packed + wave->first * vectors;
    UNROLLED
    for (int i = 0; i < WAVE_DEPTH; i++) {
        UNROLLED
        for (int v = 0; v < vectors; v++) held[i][v] = column[v - i * vectors];
    }
    Index stride = wave->stride;
    for (const Real *step = wave->rows, *end = step + steps_of(wave); step < end; step++) {
        Vec moving[MOST_VECTORS];
        column += vectors;
        UNROLLED
        for (int v = 0; v < vectors; v++) moving[v] = column[v];
        UNROLLED
        for (int i = 0; i < WAVE_DEPTH; i++) {
            Vec c = vsplat(step[2 * i * stride]), s = vsplat(step[(2 * i + 1) * stride]);
            UNROLLED
            for (int v = 0; v < vectors; v++) {
                Vec x = held[i][v], y = moving[v];
                moving[v] = scaled ? vfma(c, y, x) : vfma(c, x, s * y);
                held[i][v] = scaled ? vfnma(s, x, y) : vfnma(s, x, c * y);
            }
        }
        Vec scale = vsplat(scaled ? step[2 * WAVE_DEPTH * stride] : 1);
        UNROLLED
        for (int v = 0; v < vectors; v++)
            column[v - WAVE_DEPTH * vectors] = scaled ? moving[v] * scale : moving[v];
    }
}

ALWAYS_INLINE void rotate_rows(const Batch *batch, const Strip *strip, Real *rows, Mask tail,
                               const int vectors)
{
    bool moves_all = batch->source || batch->target;
    Index from = moves_all ? 0 : batch->first, to = moves_all ? strip->cols : batch->last + 1;
    Index ld = strip->ld;
    const Index *source = batch->source, *target = batch->target;
    Vec *packed = (Vec *)strip->packed + WAVE_DEPTH * vectors;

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
        if (wave->is_scaled) run_wave(wave, packed, vectors, true);
        else run_wave(wave, packed, vectors, false);
    }

    for (Index j = from; j < to; j++) {
        Real *column = rows + (target ? target[j] : j) * ld;
        UNROLLED
        for (int v = 0; v < vectors; v++) {
            if (v < vectors - 1) vstore(column + v * LANES, packed[j * vectors + v]);
            else vstore_masked(column + v * LANES, tail, packed[j * vectors + v]);
        }
    }
}

void rotate_strip(const Batch *batch, const Strip *strip)
{
    if (batch->last < 0 && !batch->source && !batch->target) return;
    for (Index i = 0; i < strip->rows; i += MOST_VECTORS * LANES) {
        Index rows = min(strip->rows - i, MOST_VECTORS * LANES), vectors = ceil_div(rows, LANES);
        Mask tail = first_lanes(rows - (vectors - 1) * LANES);
        UNROLLED
        for (int v = 1; v <= MOST_VECTORS; v++)
            if (v == vectors) rotate_rows(batch, strip, strip->data + i, tail, v);
    }
}
