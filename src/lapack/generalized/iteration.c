/* Moler and Stewart, "An algorithm for generalized matrix eigenvalue problems", SINUM 10, 1973. A
 * small block takes one bulge at a time; a large one alternates early deflation with many. */
#include "lapack/generalized/iteration.h"

#include "blas/blas.h"
#include "lapack/generalized/blocks.h"
#include "lapack/generalized/turning.h"

enum { EXCEPTIONAL_PERIOD = 10, PATIENCE = 30, MOST_IDLE_SWEEPS = 600 };

static Index largest_small_order(void) { return tuned(90, 7); }

static Index window_for(Index n) { return tuned(clamp(n / 10, 16, 96), n / 3 + 1); }

/* Where the last unreduced block of the range starts, once a negligible element is zeroed. */
static Index split_off(Matrix A, Range range, Index idle_sweeps)
{
    /* A diagonal of rounding errors, as a skew matrix has, can put the relative test out of reach. */
    Real negligible = TINY;
    if (idle_sweeps >= PATIENCE)
        negligible += ULP * hessenberg_norm('M', diagonal_block(A, range.from, range.to));
    for (Index k = range.to - 1; k > range.from; k--) {
        Real nearby = abs1(at(A, k - 1, k - 1)) + abs1(at(A, k, k));
        if (abs1(at(A, k, k - 1)) <= negligible + ULP * nearby) return at(A, k, k - 1) = 0, k;
    }
    return range.from;
}

/* Zeroes (i, j) of A by turning column j with the next. */
static void clear_by_columns(const Pencil *p, Index i, Index j, Index top)
{
    Turn turn = turn_clearing_left(at(p->A, i, j), at(p->A, i, j + 1));
    turn_pencil_columns(p, (Run){&turn, j, j + 1, UPWARD}, (Range){top, i + 1});
    at(p->A, i, j) = 0;
}

/* Chases the last negligible element of B's diagonal to the bottom of an unreduced block, where
 * programs expect infinite eigenvalues, and splits it off. Returns whether there was one. */
static bool split_off_infinite(const Qz *qz, Range active, Real negligible)
{
    const Pencil *p = &qz->p;
    Index k = active.to - 1;
    while (k >= active.from && abs1(at(p->B, k, k)) > negligible) k--;
    if (k < active.from) return false;

    Range kept = kept_range(qz, active);
    for (at(p->B, k, k) = 0; k + 1 < active.to; k++) {
        Rotation g = make_rotation(at(p->B, k, k + 1), at(p->B, k + 1, k + 1));
        turn_pencil_rows(p, (Run){&(Turn){g.c, g.s}, k, k + 1, UPWARD},
                         (Range){max(k - 1, active.from), kept.to});
        at(p->B, k + 1, k + 1) = 0;
        if (k > active.from) clear_by_columns(p, k + 1, k - 1, kept.from);
    }
    clear_by_columns(p, k, k - 1, kept.from);
    return true;
}

/* From A B^-1 for the 2 by 2 blocks at k. B's diagonal is not negligible, so nothing overflows. */
static BulgeShifts shifts_at(const Pencil *p, Index k, bool is_exceptional)
{
    Scalar elements[4], first = divide(1, at(p->B, k, k)),
                        second = divide(1, at(p->B, k + 1, k + 1));
    Matrix M = column_major(elements, 2, 2, 2);
    for (Index i = 0; i < 2; i++) {
        at(M, i, 0) = mul(at(p->A, k + i, k), first);
        at(M, i, 1) = mul(at(p->A, k + i, k + 1) - mul(at(M, i, 0), at(p->B, k, k + 1)), second);
    }
    Complex shift = (is_exceptional ? exceptional_shifts(M, 1) : corner_shifts(M, 1)).first;
    return (BulgeShifts){
        {as_scalar(shift), as_scalar(shift)}, {1, 1}, IS_COMPLEX ? 0 : imaginary_part(shift)};
}

/* Early deflation, and a sweep with its shifts unless the harvest promises another. Returns how many
 * eigenvalues have been found. */
static Index deflate_and_sweep(const Qz *qz, Range active, Index idle)
{
    Index n = active.to - active.from, window = min(window_for(n) << min(idle / 5, 2), n / 2);
    Deflation found = deflate_pencil_early(qz, active, window);
    if (3 * found.deflated > window) return found.deflated;

    active.to -= found.deflated;
    OPEN_SCRATCH(scratch);
    BulgeShifts *shifts = take(&scratch, BulgeShifts, found.shifts);
    Index bulges = share_shifts(spectrum_range(qz->w, active.to - found.shifts, active.to), shifts);
    sweep_pencil(qz, active, shifts, bulges);
    return found.deflated;
}

static void accept(const Qz *qz, Index top, Index end)
{
    standardize_pencil_block(&qz->p, top, end - top, qz->wants_form);
    read_pencil_spectrum(diagonal_block(qz->p.A, 0, end), qz->p.B, top, end, qz->w);
}

/* For A and B of about unit size. */
static Index iterate(const Qz *qz, Range active)
{
    Real squares = 0;
    for (Index j = active.from; j < active.to; j++)
        for (Index i = active.from; i <= j; i++) squares += abs_squared(at(qz->p.B, i, j));
    Real negligible = ULP * sqrt(squares);

    for (Index end = active.to, idle = 0; end > active.from;) {
        Range last = {split_off(qz->p.A, (Range){active.from, end}, idle), end};
        Index n = end - last.from;
        if (n > 1 && split_off_infinite(qz, last, negligible)) continue;
        if (n <= (IS_COMPLEX ? 1 : 2)) {
            accept(qz, last.from, end);
            end -= n, idle = 0;
            continue;
        }
        if (++idle > MOST_IDLE_SWEEPS) return end;
        bool is_exceptional = idle % EXCEPTIONAL_PERIOD == 0;
        if (n > largest_small_order() && !is_exceptional) {
            Index found = deflate_and_sweep(qz, last, idle);
            if (found) end -= found, idle = 0;
        } else {
            Index k = idle % (2 * EXCEPTIONAL_PERIOD) ? end - 2 : last.from;
            BulgeShifts shifts = shifts_at(&qz->p, k, is_exceptional);
            sweep_pencil(qz, last, &shifts, 1);
        }
    }
    return 0;
}

void spoil_pencil(const Qz *qz, Range active)
{
    PencilSpectrum w = spectrum_range(qz->w, active.from, active.to);
    fill(NOT_A_NUMBER, w.alpha), fill(NOT_A_NUMBER, w.beta);
    fill(NOT_A_NUMBER, column_range(qz->p.Q, active.from, active.to));
    fill(NOT_A_NUMBER, column_range(qz->p.Z, active.from, active.to));
    if (!qz->wants_form) return;
    fill_part(UPPER, NOT_A_NUMBER, diagonal_block(qz->p.A, active.from, active.to));
    fill_part(UPPER, NOT_A_NUMBER, diagonal_block(qz->p.B, active.from, active.to));
}

/* Brings X near to 1 by a power of two, unless it is not finite. */
static bool normalize(Matrix X, Scaling *scaling)
{
    Real norm = largest_modulus(WHOLE, X);
    if (!isfinite(norm) && has_non_finite(X, 1)) return false;
    bool is_moderate = norm == 0 || (norm > (Real)1 / 16 && norm < 256);
    *scaling = (Scaling){is_moderate ? 1 : ldexp((Real)1, ilogb(smaller(norm, REAL_MAX))), 1};
    apply_scaling(*scaling, WHOLE, X);
    return true;
}

Index find_pencil_schur_form(const Qz *qz, Range active)
{
    for (Index k = 0; k < active.from; k++) accept(qz, k, k + 1);
    for (Index k = active.to; k < qz->p.A.rows; k++) accept(qz, k, k + 1);

    /* Rotations do not care that the blocks beside these keep their scale. */
    Matrix A = diagonal_block(qz->p.A, active.from, active.to);
    Matrix B = diagonal_block(qz->p.B, active.from, active.to);
    Scaling of_a, of_b;
    if (!normalize(A, &of_a) || !normalize(B, &of_b)) return spoil_pencil(qz, active), active.to;

    Index failed = iterate(qz, active);
    PencilSpectrum w = spectrum_range(qz->w, max(failed, active.from), active.to);
    undo_scaling(of_a, WHOLE, A), undo_scaling(of_a, WHOLE, w.alpha);
    undo_scaling(of_b, WHOLE, B), undo_scaling(of_b, WHOLE, w.beta);
    return failed;
}
