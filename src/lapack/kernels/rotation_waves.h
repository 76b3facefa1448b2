/* Sweeps of plane rotations, recorded so that many can be applied in one pass over a matrix (Van
 * Zee, van de Geijn and Quintana-Orti, "Restructuring the tridiagonal and bidiagonal QR algorithms
 * for performance", 2014). A sweep from `first` to `last` does, for j = first, ..., last - 1,
 *
 *     (column j, column j + 1) := (c column j + s column j + 1, c column j + 1 - s column j).
 *
 * A wave is WAVE_DEPTH sweeps that cross the matrix together, each one column behind the one before.
 * How sweeps fall into waves does not depend on the size of the batch, so neither do the results. */
#pragma once

#include "core/dispatch.h"
#include "core/scratch.h"

enum { WAVE_DEPTH = 4, LINE_REALS = CACHE_LINE / sizeof(Real), STRIP_REALS = 5 * LINE_REALS };

typedef struct {
    Index first, last, stride, sweeps;
    bool is_fast;    /* its cosines are left out: see Debts */
    bool pays_debts; /* it first multiplies each column by its scale */
    /* Rows of cosines and of sines in turn, with sweep i delayed by i places; then one of scales. */
    _Alignas(CACHE_LINE) Real rows[];
} Wave;

typedef struct {
    char *start, *next, *end; /* the waves, one after another */
    Wave *open;
    Index first, last; /* the columns that they touch */
    /* Unless NULL, column j is first taken from source[j], and finally put in target[j]. */
    const Index *source, *target;
    const Real *last_scales; /* unless NULL, the columns are finally multiplied by these */
} Batch;

/* Where to record a sweep: the rotation of columns first + i and first + i + 1 goes in place i. */
typedef struct {
    Real *cosines, *sines;
} Sweep;

static inline Index wave_stride(Index rotations)
{
    return round_up(rotations + WAVE_DEPTH + 1, LINE_REALS);
}

static inline Index wave_bytes(Index stride)
{
    return (Index)sizeof(Wave) + (2 * WAVE_DEPTH + 1) * stride * (Index)sizeof(Real);
}

static inline void clear_batch(Batch *batch)
{
    *batch = (Batch){batch->start, batch->start, batch->end, .first = PTRDIFF_MAX, .last = -1};
}

/* Has room for so many sweeps across n columns, and for more if they are shorter. */
static inline Batch new_batch(Scratch *scratch, Index n, Index sweeps)
{
    Index bytes = ceil_div(sweeps, WAVE_DEPTH) * wave_bytes(wave_stride(n));
    char *start = take(scratch, char, bytes);
    Batch batch = {.start = start, .end = start + bytes};
    clear_batch(&batch);
    return batch;
}

static inline bool open_wave(Batch *batch, Index first, Index last)
{
    Index stride = wave_stride(last - first);
    if (wave_bytes(stride) > batch->end - batch->next) return false;
    Wave *wave = batch->open = (Wave *)batch->next;
    batch->next += wave_bytes(stride);
    batch->first = min(batch->first, first), batch->last = max(batch->last, last);
    wave->first = first, wave->last = last, wave->stride = stride, wave->sweeps = 0;
    for (Index j = 0; j < stride; j += LINE_REALS)
        for (Index i = 0; i < WAVE_DEPTH; i++) {
            Real *cosines = wave->rows + 2 * i * stride + j, *sines = cosines + stride;
#pragma GCC unroll 16
            for (Index k = 0; k < LINE_REALS; k++) cosines[k] = 1;
#pragma GCC unroll 16
            for (Index k = 0; k < LINE_REALS; k++) sines[k] = 0;
        }
    return true;
}

/* Returns false if the batch is full. */
static inline bool add_sweep(Batch *batch, Index first, Index last, Sweep *sweep)
{
    Wave *wave = batch->open;
    bool joins = wave && wave->sweeps < WAVE_DEPTH && first >= wave->first && last <= wave->last;
    if (!joins && !open_wave(batch, first, last)) return false;
    wave = batch->open;
    Index i = wave->sweeps++;
    Real *cosines = wave->rows + 2 * i * wave->stride + i + first - wave->first;
    *sweep = (Sweep){cosines, cosines + wave->stride};
    return true;
}

/* Leaving out the cosines (Gentleman's fast rotations) turns a rotation into x + a y and y - b x,
 * which is half the work. Column j then lacks a factor scales[j] (1 + errors[j]) until it is paid.
 * Rounding errors are tracked because they would add up when sweeps repeat themselves. */
typedef struct {
    Index count;
    Real *scales, *errors;
} Debts;

static inline Debts new_debts(Scratch *scratch, Index n)
{
    Index length = n + 2 * WAVE_DEPTH + LINE_REALS;
    Real *scales = take(scratch, Real, length), *errors = take(scratch, Real, length);
    for (Index j = 0; j < length; j++) scales[j] = 1, errors[j] = 0;
    return (Debts){n, scales + WAVE_DEPTH, errors + WAVE_DEPTH};
}

/* Readies a batch that was recorded as c |c| and s |s|. Given debts, it makes the rotations fast,
 * which needs a matrix whose elements are far from overflow; the last batch pays what is left. */
void seal_batch(Batch *batch, const Debts *debts, bool is_last) REAL_KERNEL(seal_batch);

/* At most STRIP_REALS rows of a column-major matrix, with room to pack them. */
typedef struct {
    Real *data;
    Index rows, cols, ld;
    Real *packed;
} Strip;

static inline Real *new_packed_strip(Scratch *scratch, Index cols)
{
    return take(scratch, Real, (cols + 2 * WAVE_DEPTH) * STRIP_REALS);
}

void rotate_strip(const Batch *batch, const Strip *strip) REAL_KERNEL(rotate_strip);
