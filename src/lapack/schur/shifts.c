/* The shifts of the QR iteration, and the bulge that they start. */
#include "lapack/schur/iteration.h"

ShiftPair exceptional_shifts(Matrix H, Index k)
{
    Real size = abs1(at(H, k, k - 1)) + (k > 1 ? abs1(at(H, k - 1, k - 2)) : 0);
    Complex centre = at(H, k, k) + (Real)0.75 * size, offset = complex_of(0, (Real)0.66 * size);
    return (ShiftPair){centre + offset, centre - offset};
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

Scalar further_root(Scalar p, Scalar bc)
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

Index pair_shifts(Spectrum w, ShiftPair *shifts)
{
    Index pairs = 0, waiting = -1;
    for (Index k = 0; k < w.rows; k++) {
        Complex shift = component(w, k);
        if (columns_for(shift) == 2)
            shifts[pairs++] = (ShiftPair){shift, complex_conjugate(shift)}, k++;
        else if (waiting < 0) waiting = k;
        else shifts[pairs++] = (ShiftPair){component(w, waiting), shift}, waiting = -1;
    }
    return pairs;
}
