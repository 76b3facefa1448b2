/* One bulge at a time: Francis's double shift in real arithmetic, Wilkinson's single one in complex. */
#include "blas/level1/rotations.h"
#include "lapack/schur/iteration.h"
#include "lapack/schur/reorder.h"

enum { EXCEPTIONAL_PERIOD = 10, PATIENCE = 30, MOST_IDLE_SWEEPS = 600 };

/* The test of Ahues and Tisseur, "A new deflation criterion for the QR algorithm", 1997. */
static bool is_negligible(Matrix H, Range range, Index k, Real negligible)
{
    Real below = abs1(at(H, k, k - 1)), nearby = abs1(at(H, k - 1, k - 1)) + abs1(at(H, k, k));
    if (below <= negligible) return true;
    if (nearby == 0) {
        if (k - 2 >= range.from) nearby += abs1(at(H, k - 1, k - 2));
        if (k + 1 < range.to) nearby += abs1(at(H, k + 1, k));
    }
    if (below > ULP * nearby) return false;

    Real above = abs1(at(H, k - 1, k)), last = abs1(at(H, k, k));
    Real gap = abs1(at(H, k - 1, k - 1) - at(H, k, k));
    Real off = larger(below, above), on = larger(last, gap), sum = off + on;
    return smaller(below, above) * (off / sum) <=
           larger(TINY, ULP * smaller(last, gap) * (on / sum));
}

Index split_off_block(Matrix H, Range range, Index idle_sweeps)
{
    /* A diagonal of rounding errors, as a skew matrix has, can put the relative test out of reach. */
    Real negligible = TINY;
    if (idle_sweeps >= PATIENCE)
        negligible += ULP * hessenberg_norm('M', diagonal_block(H, range.from, range.to));
    for (Index k = range.to - 1; k > range.from; k--)
        if (is_negligible(H, range, k, negligible)) return at(H, k, k - 1) = 0, k;
    return range.from;
}

static void sweep(const Schur *s, Range active, ShiftPair shifts, ShortReflector *reflectors)
{
    Index top = active.from, end = active.to;
    Scalar x[3] = {at(s->H, top, top) - as_scalar(shifts.first), at(s->H, top + 1, top), 0};
    if (!IS_COMPLEX) start_bulge(operand(diagonal_block(s->H, top, end)), shifts, x);

    Chase chase = {reflectors, top, end - 1, end, IS_COMPLEX ? 2 : 3};
    kernel(chase_francis_bulge)(&s->H, &chase, x, s->wants_form ? 0 : top,
                                s->wants_form ? s->H.cols : end);
    if (s->Z.rows) apply_chases(&chase, 1, false, column_range(s->Z, top, end), top);
}

/* Makes a complex 2 by 2 block triangular in one step, which keeps an exact eigenvalue exact. */
static void split_complex_pair(const Schur *s, Index k)
{
    Matrix P = block(s->H, k, k, 2, 2);
    Scalar b = at(P, 0, 1), c = at(P, 1, 0), d = at(P, 1, 1), half = (at(P, 0, 0) - d) / 2;
    Real unit =
        unit_for(abs1(half) + sqrt(abs1(b)) * sqrt(abs1(c)) + sqrt(SAFE_MIN) * (abs1(b) + abs1(c)));
    Scalar bc = mul(b / unit, c / unit), far = further_root(half / unit, bc);
    Rotation g = make_rotation(far * unit, c);
    rotate_small(transposed(P), 0, 1, g.c, g.s);
    rotate_small(P, 0, 1, g.c, conjugate(g.s));
    at(P, 0, 0) = d + far * unit, at(P, 1, 0) = 0;
    at(P, 1, 1) = far == 0 ? d : d - divide(bc, far) * unit;
    rotate_around_block(s->H, k, s->wants_form, s->Z, g.c, g.s);
}

/* Records the eigenvalues of a block that has split off. */
static void accept(const Schur *s, Index top, Index end)
{
    if (end - top == 2 && IS_COMPLEX) split_complex_pair(s, top);
    else if (end - top == 2) standardize_block(s->H, top, s->wants_form, s->Z);
    read_spectrum(diagonal_block(s->H, 0, end), top, end, s->w);
}

Index small_qr(const Schur *s, Range active)
{
    OPEN_SCRATCH(scratch);
    ShortReflector *reflectors = take(&scratch, ShortReflector, active.to - active.from);
    for (Index top = active.from, end = active.to, idle = 0; end > active.from;) {
        top = split_off_block(s->H, (Range){top, end}, idle);
        if (end - top <= 2) {
            accept(s, top, end);
            end = top, top = active.from, idle = 0;
            continue;
        }
        if (++idle > MOST_IDLE_SWEEPS) return end;
        ShiftPair shifts =
            idle % EXCEPTIONAL_PERIOD
                ? corner_shifts(s->H, end - 1)
                : exceptional_shifts(s->H, idle % (2 * EXCEPTIONAL_PERIOD) ? end - 1 : top + 1);
        sweep(s, (Range){top, end}, shifts, reflectors);
    }
    return 0;
}
