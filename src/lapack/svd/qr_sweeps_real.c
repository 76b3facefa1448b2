/* Demmel and Kahan, "Accurate singular values of bidiagonal matrices", 1990: the tests for
 * convergence are relative, and a shift that would swamp the smallest value is left out. */
#include "lapack/svd/qr_sweeps.h"

#include "blas/level1/rotations.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/small_eigen.h"

BidiagonalIteration start_bidiagonal_iteration(bool is_upper, Index n, Real *d, Real *e,
                                               bool *flags)
{
    /* A lower matrix is the transpose of an upper one. */
    for (Index i = 0; i < n; i++) flags[i] = !is_upper;
    return (BidiagonalIteration){
        d, e, flags, 0, n - 1, n, 30 * n * n, 8 * ROUNDOFF, (Real)n * SAFE_MIN};
}

static inline void record(Sweep sweep, Index i, Real c, Real s)
{
    sweep.cosines[i] = c * fabs(c), sweep.sines[i] = s * fabs(s);
}

static void sweep_without_shift(Index last, Real *d, Real *e, Sweep left, Sweep right)
{
    RealRotation p = {1, 0, 0}, q = {1, 0, 0};
    for (Index i = 0; i < last; i++) {
        p = make_real_rotation(d[i] * p.c, e[i]);
        if (i > 0) e[i - 1] = q.s * p.r;
        q = make_real_rotation(q.c * p.r, d[i + 1] * p.s);
        d[i] = q.r;
        record(right, i, p.c, p.s);
        record(left, i, q.c, q.s);
    }
    Real corner = d[last] * p.c;
    d[last] = corner * q.c, e[last - 1] = corner * q.s;
}

static void sweep_with_shift(Index last, Real *d, Real *e, Real shift, Sweep left, Sweep right)
{
    Real f = (fabs(d[0]) - shift) * (copysign((Real)1, d[0]) + shift / d[0]), g = e[0];
    Real diagonal = d[0], beside = e[0];
    for (Index i = 0; i < last; i++) {
        /* The left rotation does not depend on the length of (f, g), so both roots are taken at once. */
        Real below = d[i + 1], top = f * diagonal + g * beside, bulge = g * below;
        Real right_squared = f * f + g * g, left_squared = top * top + bulge * bulge;
        RealRotation p, q;
        if (right_squared > SAFE_MIN / ULP && left_squared > SAFE_MIN / ULP &&
            left_squared + right_squared < REAL_MAX) {
            Real r = sqrt(right_squared), length = sqrt(left_squared);
            p = (RealRotation){f / r, g / r, r};
            q = (RealRotation){top / length, bulge / length, length / r};
        } else {
            p = make_real_rotation(f, g);
            q = make_real_rotation(p.c * diagonal + p.s * beside, p.s * below);
        }
        if (i > 0) e[i - 1] = p.r;
        d[i] = q.r;
        beside = p.c * beside - p.s * diagonal, below *= p.c;
        f = q.c * beside + q.s * below, diagonal = q.c * below - q.s * beside;
        if (i + 1 < last) g = q.s * e[i + 1], beside = q.c * e[i + 1];
        record(right, i, p.c, p.s);
        record(left, i, q.c, q.s);
    }
    e[last - 1] = f, d[last] = diagonal;
}

static void finish_pair(Real *d, Real *e, Sweep left, Sweep right)
{
    Svd2x2 s = svd_2x2(d[0], e[0], d[1]);
    d[0] = s.major, d[1] = s.minor, e[0] = 0;
    record(left, 0, s.left_c, s.left_s);
    record(right, 0, s.right_c, s.right_s);
}

/* Zeroes an element of e that is negligible, and then gives -1. Otherwise it gives an estimate of the
 * reciprocal of the block's condition number. The recurrence is for 1 / mu, to keep divisions off its
 * chain. */
static Real test_block(const BidiagonalIteration *it, Real largest)
{
    Real *d = it->d, *e = it->e;
    if (fabs(e[it->last - 1]) <= it->tolerance * fabs(d[it->last])) return e[it->last - 1] = 0, -1;
    Real growth = 0, inverse = 0, worst = 0;
    for (Index i = it->first; i <= it->last; i++) {
        inverse = (1 + growth) * (1 / fabs(d[i]));
        worst = inverse > worst ? inverse : worst;
        if (i == it->last) break;
        growth = fabs(e[i]) * inverse;
        if (growth <= it->tolerance) return e[i] = 0, -1;
    }
    return 1 / (worst * largest);
}

static void reverse_block(BidiagonalIteration *it)
{
    for (Index i = it->first, j = it->last; i < j; i++, j--) {
        SWAP(it->d[i], it->d[j]);
        SWAP(it->e[i], it->e[j - 1]);
    }
    for (Index i = it->first; i <= it->last; i++) it->is_transposed[i] = !it->is_transposed[i];
}

static bool has_room(const Batch *batch, Index rotations)
{
    return wave_bytes(wave_stride(rotations)) <= batch->end - batch->next;
}

Pause record_bidiagonal_sweeps(BidiagonalIteration *it, Batch batches[2])
{
    Real *d = it->d, *e = it->e;
    while (it->last > 0 && it->steps_left > 0) {
        Index last = it->last, first = last;
        Real largest = fabs(d[last]);
        for (; first > 0 && fabs(e[first - 1]) > it->floor; first--) {
            Real size =
                fabs(d[first - 1]) > fabs(e[first - 1]) ? fabs(d[first - 1]) : fabs(e[first - 1]);
            largest = size > largest ? size : largest;
        }
        if (first > 0) e[first - 1] = 0;
        it->first = first;
        if (first == last) {
            it->last--;
            continue;
        }

        Index length = last - first;
        if (length > 1 && last < it->oriented_from) {
            it->oriented_from = first;
            if (2 * fabs(d[first]) < fabs(d[last])) return reverse_block(it), BLOCK_WAS_REVERSED;
        }
        Real conditioning = test_block(it, largest);
        if (conditioning < 0) continue;

        Sweep sweeps[2];
        if (!has_room(batches, length) || !add_sweep(batches, first, last, sweeps) ||
            !add_sweep(batches + 1, first, last, sweeps + 1))
            return BATCH_IS_FULL;
        Sweep left = sweeps[it->is_transposed[last]], right = sweeps[!it->is_transposed[last]];
        it->steps_left -= length;
        if (length == 1) {
            finish_pair(d + first, e + first, left, right);
            continue;
        }
        Real shift = singular_values_2x2(d[last - 1], e[last - 1], d[last]).minor;
        if (conditioning * (Real)(length + 1) > (Real)0.01 &&
            shift > sqrt(ROUNDOFF) * fabs(d[first]))
            sweep_with_shift(length, d + first, e + first, shift, left, right);
        else sweep_without_shift(length, d + first, e + first, left, right);
    }
    return ITERATION_ENDED;
}
