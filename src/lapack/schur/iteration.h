/* The QR iteration, from Hessenberg form to Schur form.
 *
 * No rounding inside the active block depends on what else is wanted, so the eigenvalues have the
 * same bits with and without the Schur form and its vectors. */
#pragma once

#include "lapack/auxiliary/scaling.h"
#include "lapack/kernels/francis.h"
#include "lapack/schur/hessenberg.h"
#include "lapack/schur/spectrum.h"

typedef struct {
    Matrix H;
    Matrix Z; /* multiplied by every transformation; it may have no rows */
    Spectrum w;
    bool wants_form; /* otherwise H is kept right only inside the active block */
} Schur;

/* Each returns 0, or the end of the leading part that has not converged. The first takes any input,
 * and the others a finite H of moderate size with two zero diagonals below the subdiagonal. */
Index find_schur_form(const Schur *s, Range active) TYPED(find_schur_form);
Index multishift_qr(const Schur *s, Range active) TYPED(multishift_qr);
Index small_qr(const Schur *s, Range active) TYPED(small_qr);

#define NOT_A_NUMBER make_scalar(NAN, NAN)

/* Whether a NaN or an infinity lies on or above the given subdiagonal. */
static inline bool has_non_finite(Matrix A, Index below)
{
    for (Index j = 0; j < A.cols; j++)
        for (Index i = 0; i < min(A.rows, j + below + 1); i++)
            if (!is_finite(at(A, i, j))) return true;
    return false;
}

/* By a power of two. The modulus of a finite complex number may have overflowed. */
static inline Scaling scaling_for_iteration(Real norm)
{
    Scaling scaling = scaling_for_squaring(smaller(norm, REAL_MAX));
    if (!is_scaled(scaling)) return scaling;
    return (Scaling){ldexp((Real)1, ilogb(scaling.from)), ldexp((Real)1, ilogb(scaling.to))};
}

/* Scales A into the safe range, unless it is not finite. */
static inline bool scale_for_iteration(Matrix A, Scaling *scaling)
{
    Real norm = largest_modulus(WHOLE, A);
    if (!isfinite(norm) && has_non_finite(A, A.rows)) return false;
    *scaling = scaling_for_iteration(norm);
    apply_scaling(*scaling, WHOLE, A);
    return true;
}

static inline void spoil_conditions(char sense, Index n, Real *of_values, Real *of_vectors)
{
    for (Index i = 0; i < n; i++) {
        if (is_one_of(sense, "EB")) of_values[i] = NAN;
        if (is_one_of(sense, "VB")) of_vectors[i] = NAN;
    }
}

/* Undoes a scaling of the diagonal block `active`, in H if its form is wanted, and in w. */
void unscale_schur_form(const Schur *s, Range active, Scaling scaling) TYPED(unscale_schur_form);

/* Where the last unreduced block of the range starts, once a negligible element is zeroed. The test
 * eases when many sweeps have passed with no deflation. */
Index split_off_block(Matrix H, Range range, Index idle_sweeps) TYPED(split_off_block);

/* In real arithmetic both are real, or they are conjugates. */
typedef struct {
    Complex first, second;
} ShiftPair;

/* Pairs off the values of w, but for an odd one. Returns the number of pairs. */
Index pair_shifts(Spectrum w, ShiftPair *shifts) TYPED(pair_shifts);

/* From the 2 by 2 block that ends at (k, k): its conjugate pair, or else twice the eigenvalue that
 * is nearer to that element. */
ShiftPair corner_shifts(Matrix H, Index k) TYPED(corner_shifts);

/* The root of z^2 - 2 p z = bc that is further from 0, and so suffers no cancellation. */
Scalar further_root(Scalar p, Scalar bc) TYPED(further_root);

/* Shifts unrelated to the spectrum, of the size of H near (k, k), which break a cycle. */
ShiftPair exceptional_shifts(Matrix H, Index k) TYPED(exceptional_shifts);

/* A multiple of the first column of (H - first)(H - second), for H of order 2 or more. */
void start_bulge(Operand H, ShiftPair shifts, Scalar x[3]) TYPED(start_bulge);

/* One QR step for each pair of shifts. */
void multishift_sweep(const Schur *s, Range active, const ShiftPair *shifts, Index pairs)
    TYPED(multishift_sweep);

/* replay_chases() for any layout. */
void apply_chases(const Chase *chases, Index count, bool conjugates, Matrix X, Index first)
    TYPED(apply_chases);

/* At the end of the active block, w gets the deflated eigenvalues, and the shifts before them. */
typedef struct {
    Index shifts, deflated;
} Deflation;

Deflation deflate_early(const Schur *s, Range active, Index window) TYPED(deflate_early);
