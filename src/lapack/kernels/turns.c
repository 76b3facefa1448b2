#include "lapack/kernels/turns.h"

#include "blas/kernels/simd.h"

/* The vectors in a strip of X's rows: three columns of it stay in registers. */
enum { STRIP = REGISTERS == 32 ? 4 : 2, STRIP_ROWS = STRIP * LANES };

typedef struct {
    Vec c, s, crossed; /* as in a Factor */
} VectorTurn;

/* The signs that conjugate a turn, and that mirror it for a run in the other direction. */
typedef struct {
    IntVec s, crossed;
} Signs;

ALWAYS_INLINE VectorTurn vector_turn(const Turn *t, Signs signs)
{
    return (VectorTurn){vsplat(t->c), (Vec)((IntVec)vsplat(re(t->s)) ^ signs.s),
                        (Vec)((IntVec)vsplat(im(t->s)) ^ signs.crossed)};
}

ALWAYS_INLINE void turn_vectors(VectorTurn t, Vec *x, Vec *y)
{
    Vec first = vadd_scaled(t.c * *x, (Factor){t.s, t.crossed}, *y);
    *y = vfnma(t.s, *x, t.c * *y);
    if (IS_COMPLEX) *y = vfma(t.crossed, vswap_parts(*x), *y);
    *x = first;
}

/* Vector number `cut` of a strip, if it has one, holds only the lanes of the mask. */
typedef struct {
    int vectors, cut;
    Mask mask;
} Shape;

ALWAYS_INLINE Vec load_part(Shape shape, const Scalar *x, int i)
{
    return i == shape.cut ? vload_masked(x + i * LANES, shape.mask) : vload(x + i * LANES);
}

ALWAYS_INLINE void store_part(Shape shape, Scalar *x, int i, Vec v)
{
    if (i == shape.cut) vstore_masked(x + i * LANES, shape.mask, v);
    else vstore(x + i * LANES, v);
}

/* Each step loads one column and stores one. */
ALWAYS_INLINE void run_on_strip(bool paired, Shape shape, const Run *run, Signs signs, Scalar *x,
                                Index across)
{
    Vec x0[STRIP], x1[STRIP];
    UNROLLED
    for (int i = 0; i < shape.vectors; i++) {
        x0[i] = load_part(shape, x, i);
        x1[i] = paired ? load_part(shape, x + across, i) : vzero();
    }
    const Turn *t = run->turns;
    for (Index k = run->first + paired; k < run->last; k++, x += across, t += 1 + paired) {
        VectorTurn lower = vector_turn(t, signs), upper = vector_turn(t + paired, signs);
        UNROLLED
        for (int i = 0; i < shape.vectors; i++) {
            Vec next = load_part(shape, x + (1 + paired) * across, i);
            if (paired) turn_vectors(lower, &x1[i], &next);
            turn_vectors(upper, &x0[i], paired ? &x1[i] : &next);
            store_part(shape, x, i, x0[i]);
            x0[i] = paired ? x1[i] : next, x1[i] = next;
        }
    }
    bool closes = paired && run->course == CLOSING;
    UNROLLED
    for (int i = 0; i < shape.vectors; i++) {
        if (closes) turn_vectors(vector_turn(t, signs), &x0[i], &x1[i]);
        store_part(shape, x, i, x0[i]);
        if (paired) store_part(shape, x + across, i, x1[i]);
    }
}

/* `origin` is where position 0 would lie. */
ALWAYS_INLINE void runs_on_strip(Shape shape, const Replay *replay, Scalar *origin, Index across)
{
    IntVec none = {0}, all = (IntVec)vsplat(-(Real)0), odd = (IntVec)vconj(vzero());
    IntVec crossed = replay->on_rows ? all ^ odd : odd;
    for (const Run *run = replay->runs; run < replay->runs + replay->count; run++) {
        bool rises = run->course == UPWARD;
        Scalar *x = origin + (rises ? run->last : run->first) * across;
        if (!IS_COMPLEX && run->course >= PAIRED)
            run_on_strip(true, shape, run, (Signs){none, none}, x, across);
        else
            run_on_strip(false, shape, run, (Signs){rises ? all : none, crossed}, x,
                         rises ? -across : across);
    }
}

static void replay_on_strip(const Replay *replay, Scalar *origin, Index rows, Index across)
{
    Index vectors = ceil_div(rows, LANES);
    Mask mask = first_lanes(rows - (vectors - 1) * LANES);
    if (rows == STRIP_ROWS) runs_on_strip((Shape){STRIP, -1, mask}, replay, origin, across);
    else if (vectors == 1) runs_on_strip((Shape){1, 0, mask}, replay, origin, across);
    else if (STRIP == 2 || vectors == 2) runs_on_strip((Shape){2, 1, mask}, replay, origin, across);
#if REGISTERS == 32
    else if (vectors == 3) runs_on_strip((Shape){3, 2, mask}, replay, origin, across);
    else runs_on_strip((Shape){4, 3, mask}, replay, origin, across);
#endif
}

/* Between up to LANES contiguous rows of a matrix and one vector in each column of a packed strip. */
ALWAYS_INLINE void exchange_rows(bool packs, Scalar *x, Index rows, Index cols, Index down,
                                 Scalar *packed)
{
    for (Index j = 0; j < cols; j += LANES, packed += LANES * STRIP_ROWS) {
        Mask mask = lanes_between(0, cols - j);
        Vec tile[LANES];
        UNROLLED
        for (int i = 0; i < LANES; i++) {
            if (packs) tile[i] = i < rows ? vload_masked(x + i * down + j, mask) : vzero();
            else tile[i] = vload(packed + i * STRIP_ROWS);
        }
        vtranspose(tile);
        UNROLLED
        for (int i = 0; i < LANES; i++) {
            if (packs) vstore(packed + i * STRIP_ROWS, tile[i]);
            else if (i < rows) vstore_masked(x + i * down + j, mask, tile[i]);
        }
    }
}

ALWAYS_INLINE void exchange_strip(bool packs, Matrix X, Scalar *packed)
{
    if (X.row_stride != 1) {
        for (Index i = 0; i < X.rows; i += LANES)
            exchange_rows(packs, &at(X, i, 0), X.rows - i, X.cols, X.row_stride, packed + i);
        return;
    }
    for (Scalar *x = X.data; X.cols-- > 0; x += X.col_stride, packed += STRIP_ROWS) {
        UNROLLED
        for (int i = 0; i < STRIP_ROWS; i += LANES) {
            Mask mask = lanes_between(0, X.rows - i);
            if (packs) vstore(packed + i, vload_masked(x + i, mask));
            else vstore_masked(x + i, mask, vload(packed + i));
        }
    }
}

void replay_runs(const Replay *replay)
{
    Matrix X = replay->X;
    if (X.row_stride == 1 && X.col_stride != 1 && replay->count <= 2) {
        for (Index i = 0; i < X.rows; i += STRIP_ROWS)
            replay_on_strip(replay, X.data + i, min(X.rows - i, STRIP_ROWS), X.col_stride);
        return;
    }
    Index first = replay->runs->first, last = replay->runs->last;
    for (Index r = 1; r < replay->count; r++)
        first = min(first, replay->runs[r].first), last = max(last, replay->runs[r].last);
    OPEN_SCRATCH(scratch);
    Scalar *packed = take(&scratch, Scalar, (last - first + LANES) * STRIP_ROWS);
    for (Index i = 0; i < X.rows; i += STRIP_ROWS) {
        Matrix strip = block(X, i, first, min(X.rows - i, STRIP_ROWS), last + 1 - first);
        exchange_strip(true, strip, packed);
        replay_on_strip(replay, packed - first * STRIP_ROWS, round_up(strip.rows, LANES),
                        STRIP_ROWS);
        exchange_strip(false, strip, packed);
    }
}
