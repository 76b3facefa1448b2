/* The passes of Householder QR over a tall, narrow matrix that stays where it is. */
#include "lapack/kernels/qr_columns.h"

#include "blas/kernels/simd.h"

/* For conj(x) y: lane by lane, x y holds the terms of its real part and (i x) y those of the other. */
typedef struct {
    Vec real[SWEEP_COLUMNS], imaginary[SWEEP_COLUMNS], squares[SWEEP_COLUMNS];
} Sums;

ALWAYS_INLINE void sweep_vector(bool updates, int count, Scalar *const columns[],
                                const Factor factors[], Index i, Index lanes, Sums *sums)
{
    Vec x = vzero(), pivot = vzero(), pivot_times_i = vzero(), y[SWEEP_COLUMNS];
    UNROLLED
    for (int j = 0; j < count; j++) {
        y[j] = lanes == LANES ? vload(columns[j] + i)
                              : vload_masked(columns[j] + i, first_lanes(lanes));
        if (j == 0) x = y[0];
        if (updates) y[j] = j == 0 ? vscale(factors[0], x) : vadd_scaled(y[j], factors[j], x);
        else sums->squares[j] = vfma(y[j], y[j], sums->squares[j]);

        if (j == updates) pivot = y[j], pivot_times_i = vtimes_i(pivot);
        if (j < updates) continue;
        sums->real[j] = vfma(pivot, y[j], sums->real[j]);
        if (IS_COMPLEX) sums->imaginary[j] = vfma(pivot_times_i, y[j], sums->imaginary[j]);
    }
    /* Stores come last: columns a multiple of 4 KB apart would stall the loads that follow them. */
    UNROLLED
    for (int j = 0; j < count * updates; j++) {
        if (lanes == LANES) vstore(columns[j] + i, y[j]);
        else vstore_masked(columns[j] + i, first_lanes(lanes), y[j]);
    }
}

ALWAYS_INLINE void sweep_rows(bool updates, int count, const Sweep *sweep, Index rows,
                              SweepSums *result)
{
    Scalar *columns[SWEEP_COLUMNS];
    Factor factors[SWEEP_COLUMNS];
    Sums sums;
    UNROLLED
    for (int j = 0; j < count; j++) {
        columns[j] = sweep->columns[j];
        factors[j] = factor_of(sweep->factors[j]);
        sums.real[j] = sums.imaginary[j] = sums.squares[j] = vzero();
    }
    Index i = 0;
    for (; i + LANES <= rows; i += LANES)
        sweep_vector(updates, count, columns, factors, i, LANES, &sums);
    if (i < rows)
        sweep_vector(updates, count, columns, factors, i, (rows - i) & (LANES - 1), &sums);
    UNROLLED
    for (int j = 0; j < count; j++) {
        result->products[j] = make_scalar(vsum_reals(sums.real[j]), vsum_reals(sums.imaginary[j]));
        result->squares[j] = vsum_reals(sums.squares[j]);
    }
}

ALWAYS_INLINE void sweep_any(bool updates, const Sweep *sweep, Index rows, SweepSums *sums)
{
    UNROLLED
    for (int count = 1; count <= SWEEP_COLUMNS; count++) {
        if (count == sweep->count) sweep_rows(updates, count, sweep, rows, sums);
    }
}

void measure_columns(const Sweep *sweep, Index rows, SweepSums *sums)
{
    sweep_any(false, sweep, rows, sums);
}

void update_columns(const Sweep *sweep, Index rows, SweepSums *sums)
{
    sweep_any(true, sweep, rows, sums);
}
