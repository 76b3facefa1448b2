/* One bulge at a time: Francis's double shift in real arithmetic, Wilkinson's single one in complex. */
#include "lapack/auxiliary/rotations.h"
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

ShiftPair exceptional_shifts(Matrix H, Index k)
{
    Real size = abs1(at(H, k, k - 1)) + (k > 1 ? abs1(at(H, k - 1, k - 2)) : 0);
    Complex centre = at(H, k, k) + (Real)0.75 * size, offset = complex_of(0, (Real)0.66 * size);
    return (ShiftPair){centre + offset, centre - offset};
}

/* Whether products of four numbers of this size are in range. Every sweep waits for its shifts, so
 * they are not scaled without need. */
static bool is_moderate(Real size)
{
    const Real limit = PICK(0x1p20F, 0x1p200, 0x1p20F, 0x1p200);
    return size < limit && size > 1 / limit;
}

void start_bulge(Operand H, ShiftPair shifts, Scalar x[3])
{
    Scalar h10 = at(H, 1, 0), h20 = H.rows > 2 ? at(H, 2, 0) : 0, h00 = at(H, 0, 0);
    Real size = complex_abs1(h00 - shifts.second) + abs1(h10) + abs1(h20);
    x[0] = x[1] = x[2] = 0;
    if (size == 0) return;

    Complex gap = h00 - shifts.second;
    if (!is_moderate(size)) h10 /= size, h20 /= size, gap /= size;
    Scalar rest = as_scalar((h00 - shifts.first) - shifts.second);
    x[0] = as_scalar(complex_product(h00 - shifts.first, gap)) + mul(at(H, 0, 1), h10);
    x[1] = mul(h10, rest + at(H, 1, 1));
    if (H.rows == 2) return;
    x[0] += mul(at(H, 0, 2), h20);
    x[1] += mul(at(H, 1, 2), h20);
    x[2] = mul(h20, rest + at(H, 2, 2)) + mul(h10, at(H, 2, 1));
}

/* Either root, of a number of moderate size that is not negative if it is real. */
static Scalar square_root(Scalar x)
{
    if (!IS_COMPLEX || x == 0) return sqrt(re(x));
    Real major = sqrt(2 * (modulus(x) + fabs(re(x)))), minor = im(x) / major;
    return re(x) < 0 ? make_scalar(minor, major / 2) : make_scalar(major / 2, minor);
}

/* The root of z^2 - 2 p z = bc that is further from 0, and so suffers no cancellation. */
static Scalar further_root(Scalar p, Scalar bc)
{
    Scalar root = square_root(mul(p, p) + bc);
    return re(mul(conjugate(p), root)) < 0 ? p - root : p + root;
}

ShiftPair corner_shifts(Matrix H, Index k)
{
    Scalar d = at(H, k, k), half = (at(H, k - 1, k - 1) - d) / 2;
    Real size = abs1(half) + abs1(at(H, k - 1, k)) + abs1(at(H, k, k - 1)), inverse = 1;
    if (is_moderate(size)) size = 1;
    else inverse = 1 / size;
    Scalar p = half * inverse, bc = mul(at(H, k - 1, k) * inverse, at(H, k, k - 1) * inverse);
    Scalar discriminant = mul(p, p) + bc;
    if (!IS_COMPLEX && re(discriminant) < 0) {
        Complex shift = complex_of(re(d + half), size * sqrt(-re(discriminant)));
        return (ShiftPair){shift, complex_conjugate(shift)};
    }
    Scalar far = further_root(p, bc);
    Scalar shift = far == 0 ? d : d - size * divide(bc, far);
    return (ShiftPair){shift, shift};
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
