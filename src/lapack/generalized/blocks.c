/* Moler and Stewart, "An algorithm for generalized matrix eigenvalue problems", SINUM 10, 1973. */
#include "lapack/generalized/blocks.h"

#include "blas/blas.h"
#include "blas/level1/rotations.h"
#include "lapack/auxiliary/small_eigen.h"

enum { TOP_EXPONENT = PICK(FLT_MAX_EXP, DBL_MAX_EXP, FLT_MAX_EXP, DBL_MAX_EXP) - 5 };

typedef struct {
    Real first, second, imaginary;
} Roots;

/* For A and the larger of B's diagonal near 1. The pencil is first shifted by the smaller ratio of
 * diagonal elements, which keeps close eigenvalues apart. */
static Roots find_roots(Real a11, Real a12, Real a21, Real a22, Real b11, Real b12, Real b22)
{
    Real top = a11 / b11, bottom = a22 / b22, coupling = a21 / b11 / b22;
    bool by_top = fabs(top) <= fabs(bottom);
    Real shift = by_top ? top : bottom;
    Real other = by_top ? (a22 - shift * b22) / b22 : (a11 - shift * b11) / b11;
    Real half = (other - coupling * b12) / 2, product = coupling * (a12 - shift * b12);

    Real unit = 1, discriminant = square(half) + product;
    if (unlikely(!(fabs(discriminant) > TINY && fabs(discriminant) < SAFE_MAX))) {
        unit = unit_for(fabs(half) + sqrt(fabs(product)));
        discriminant = square(half / unit) + product / unit / unit;
    }
    Real root = unit * sqrt(fabs(discriminant));
    if (discriminant < 0) return (Roots){shift + half, shift + half, root};

    Real far = shift + (half + copysign(root, half)), near = shift + (half - copysign(root, half));
    if (fabs(near) < fabs(far) / 2) near = (a11 * a22 - a12 * a21) / b11 / b22 / far;
    /* The first is the nearer to the corner of A B^-1, or the greater if neither is. */
    Real corner = bottom - coupling * b12, low = smaller(far, near), high = larger(far, near);
    return shift + half > corner ? (Roots){low, high, 0} : (Roots){high, low, 0};
}

/* The exponent of a scale, 0 if that will do, under which it, scale A, scale lambda and scale lambda
 * B stay in range. The arguments are the exponents of A, lambda and B. */
static int scale_exponent(int a, int lambda, int b)
{
    Index terms = max(a, lambda + b), wanted = max(0, -TOP_EXPONENT / 2 - min(lambda, terms));
    return (int)min(wanted, TOP_EXPONENT - max(max(0, lambda), terms));
}

static bool is_near_one(Real size) { return size > (Real)1 / 4096 && size < 4096; }

BlockEigenvalues(block_eigenvalues)(Operand A, Operand B)
{
    Real b11 = re(at(B, 0, 0)), b12 = re(at(B, 0, 1)), b22 = re(at(B, 1, 1));
    Real a_unit = unit_for(small_size(block(writable(A), 0, 0, 2, 2)));
    if (is_near_one(a_unit) && is_near_one(fabs(b11)) && is_near_one(fabs(b22)) &&
        is_near_one(1 + fabs(b12))) {
        Roots r = find_roots(re(at(A, 0, 0)), re(at(A, 0, 1)), re(at(A, 1, 0)), re(at(A, 1, 1)),
                             b11, b12, b22);
        return (BlockEigenvalues){{r.first, r.second}, r.imaginary, {1, 1}};
    }
    Real b_size = unit_for(larger(fabs(b12), larger(fabs(b11), fabs(b22)))), least = sqrt(SAFE_MIN);
    b11 = copysign(larger(fabs(b11 / b_size), least), b11);
    b22 = copysign(larger(fabs(b22 / b_size), least), b22);
    Real b_unit = unit_for(larger(fabs(b11), fabs(b22)));
    Roots r =
        find_roots(re(at(A, 0, 0)) / a_unit, re(at(A, 0, 1)) / a_unit, re(at(A, 1, 0)) / a_unit,
                   re(at(A, 1, 1)) / a_unit, b11 / b_unit, b12 / b_size / b_unit, b22 / b_unit);

    Real ratio_of_units = a_unit / b_size / b_unit;
    if (is_moderate(a_unit) && is_moderate(b_size) && is_moderate(b_unit) &&
        is_moderate(fabs(r.first) + r.imaginary) && is_moderate(fabs(r.second) + r.imaginary))
        return (BlockEigenvalues){{r.first * ratio_of_units, r.second * ratio_of_units},
                                  r.imaginary * ratio_of_units,
                                  {1, 1}};

    BlockEigenvalues e;
    int a = ilogb(a_unit), b = ilogb(b_size), ratio = a - b - ilogb(b_unit);
    for (int k = 0; k < 2; k++) {
        Real value = k ? r.second : r.first, size = fabs(value) + r.imaginary;
        int exponent = scale_exponent(a, size == 0 ? -b : ratio + ilogb(unit_for(size)), b);
        e.scale[k] = scalbn((Real)1, exponent);
        e.real[k] = scalbn(value, exponent + ratio);
        e.imaginary = scalbn(r.imaginary, exponent + ratio);
    }
    return e;
}

void block_null_vector(Operand A, Operand B, Real scale, Complex value, Complex z[2])
{
    Complex top[2],
        bottom[2] = {scale * at(A, 1, 0), scale * at(A, 1, 1) - value * re(at(B, 1, 1))};
    for (int j = 0; j < 2; j++) top[j] = scale * at(A, 0, j) - value * re(at(B, 0, j));
    bool by_top = larger(complex_abs1(top[0]), complex_abs1(top[1])) >=
                  larger(complex_abs1(bottom[0]), complex_abs1(bottom[1]));
    const Complex *row = by_top ? top : bottom;
    int pivot = complex_abs1(row[0]) <= complex_abs1(row[1]);
    z[!pivot] = 1;
    z[pivot] = row[pivot] == 0 ? 0 : -complex_quotient(row[!pivot], row[pivot]);
}

/* Rotates the rows so that X, which is A or B, is triangular. */
static void clear_by_rows(const Pencil *p, Matrix X)
{
    RealRotation g = make_real_rotation(re(at(X, 0, 0)), re(at(X, 1, 0)));
    rotate_block_rows(p, 0, g.c, g.s);
    at(p->A, 1, 0) = at(p->B, 1, 0) = 0;
}

/* Makes the pencil triangular if its eigenvalues are real, and returns whether they are. */
static bool split_if_real(const Pencil *p)
{
    Matrix A = p->A, B = p->B;
    Real negligible = ROUNDOFF * small_size(B);
    if (at(A, 1, 0) == 0) return true;
    if (abs1(at(B, 0, 0)) <= negligible) {
        at(B, 0, 0) = 0;
        clear_by_rows(p, A);
    } else if (abs1(at(B, 1, 1)) <= negligible) {
        RealRotation g = make_real_rotation(re(at(A, 1, 1)), -re(at(A, 1, 0)));
        at(B, 1, 1) = 0;
        rotate_block_columns(p, 0, g.c, g.s);
        at(A, 1, 0) = 0;
    } else {
        BlockEigenvalues e = block_eigenvalues(A, B);
        if (e.imaginary != 0) return false;
        Complex z[2];
        block_null_vector(operand(A), operand(B), e.scale[1], e.real[1], z);
        RealRotation g = make_real_rotation(real_part(z[0]), real_part(z[1]));
        rotate_block_columns(p, 0, g.c, g.s);
        clear_by_rows(p, e.scale[1] * small_size(A) >= fabs(e.real[1]) * small_size(B) ? B : A);
    }
    return true;
}

void rotate_to_standard(const Pencil *block)
{
    Matrix A = block->A, B = block->B;
    Real a_unit = bring_near_one(A), b_unit = bring_near_one(B);
    if (!split_if_real(block) && (at(B, 0, 1) != 0 || abs1(at(B, 0, 0)) < abs1(at(B, 1, 1)))) {
        Svd2x2 s = svd_2x2(re(at(B, 0, 0)), re(at(B, 0, 1)), re(at(B, 1, 1)));
        rotate_block_rows(block, 0, s.left_c, s.left_s);
        rotate_block_columns(block, 0, s.right_c, s.right_s);
        at(B, 0, 0) = s.major, at(B, 1, 1) = s.minor, at(B, 0, 1) = at(B, 1, 0) = 0;
        split_if_real(block); /* Rounding may have made them so. */
    }
    scale_small(a_unit, A), scale_small(b_unit, B);
}

static void make_beta_positive(const Pencil *p, Index k, bool whole)
{
    Scalar beta = at(p->B, k, k), factor = conjugate(phase_of(beta));
    at(p->B, k, k) = modulus(beta);
    if (factor == 1) return;
    at(p->A, k, k) = mul(factor, at(p->A, k, k));
    if (p->Z.rows) scale(factor, column(p->Z, k));
    if (!whole || k == 0) return;
    scale(factor, block(p->A, 0, k, k, 1));
    scale(factor, block(p->B, 0, k, k, 1));
}

static bool is_standard_pair(Matrix A, Matrix B)
{
    return at(B, 0, 1) == 0 && re(at(B, 1, 1)) > 0 && re(at(B, 0, 0)) >= re(at(B, 1, 1)) &&
           block_eigenvalues(A, B).imaginary != 0;
}

void standardize_pencil_block(const Pencil *p, Index k, Index order, bool whole)
{
    if (IS_COMPLEX || order == 1) {
        make_beta_positive(p, k, whole);
        return;
    }
    if (is_standard_pair(trailing(p->A, k, k), trailing(p->B, k, k))) return;
    BlockStorage storage;
    Pencil local = small_block(p, 2, &storage);
    extract_block(p, k, &local);
    rotate_to_standard(&local);
    for (Index j = 0; j < 2; j++) {
        if (!signbit(re(at(local.B, j, j)))) continue;
        scale_small(-1, column(local.A, j));
        scale_small(-1, column(local.B, j));
        scale_small(-1, column(local.Z, j));
    }
    restore_block(p, k, &local, whole);
}

/* The diagonals of the pair's complex Schur form, whose first vector is the eigenvector z. */
static void read_pair(Operand A, Operand B, Index k, PencilSpectrum w)
{
    BlockEigenvalues e = block_eigenvalues(A, B);
    Complex z[2];
    block_null_vector(A, B, e.scale[0], complex_of(e.real[0], e.imaginary), z);
    Real z0 = complex_modulus(z[0]), z1 = complex_modulus(z[1]), length = hypotenuse(z0, z1);
    Real b11 = abs1(at(B, 0, 0)), b22 = abs1(at(B, 1, 1));
    Real beta[2] = {hypotenuse(b11 * (z0 / length), b22 * (z1 / length))};
    beta[1] = beta[0] == 0 ? larger(b11, b22) : smaller(b11, b22) / beta[0] * larger(b11, b22);
    for (int j = 0; j < 2; j++) {
        /* The signs of the imaginary parts mark the pair, so they may not underflow. */
        Real imaginary = larger(beta[j] * e.imaginary / e.scale[j], SAFE_MIN * ULP);
        set_component(w.alpha, k + j,
                      complex_of(beta[j] * e.real[j] / e.scale[j], j ? -imaginary : imaginary));
        element(w.beta, k + j) = beta[j];
    }
}

void read_pencil_spectrum(Matrix A, Matrix B, Index from, Index to, PencilSpectrum w)
{
    for (Index k = from; k < to; k++) {
        if (k + 1 < to && order_at(A, k) == 2) {
            read_pair(operand(trailing(A, k, k)), operand(trailing(B, k, k)), k, w);
            k++;
        } else {
            set_component(w.alpha, k, at(A, k, k));
            element(w.beta, k) = at(B, k, k);
        }
    }
}
