#include "lapack/svd/dqds.h"

#include "core/scratch.h"

static inline QdArray other_side(QdArray a) { return (QdArray){a.z, a.first, a.last, 1 - a.side}; }

static inline void note_pivot(QdPivots *p, Real d)
{
    p->last[2] = p->last[1], p->last[1] = p->last[0], p->last[0] = d;
    p->least[2] = p->least[1], p->least[1] = p->least[0];
    p->least[0] = p->least[0] < d ? p->least[0] : d;
}

ALWAYS_INLINE QdPivots transform(QdArray a, Real shift, Real negligible, bool is_safe)
{
    QdArray next = other_side(a);
    Real d = qd_q(a, a.first) - shift;
    QdPivots p = {{d, d, d}, {d, d, d}, REAL_MAX};
    for (Index k = a.first; k < a.last; k++) {
        Real e = qd_e(a, k), q = qd_q(a, k + 1), sum = d + e, ratio = q / sum;
        if (!is_safe || (ratio > SAFE_MIN && ratio < SAFE_MAX)) e *= ratio, d = d * ratio - shift;
        else if (sum == 0) d = q;
        else e = q * (e / sum), d = q * (d / sum);
        if (is_safe && d < negligible) d = 0;
        qd_q(next, k) = sum, qd_e(next, k) = e;
        p.least_e = p.least_e < e ? p.least_e : e;
        note_pivot(&p, d);
    }
    qd_q(next, a.last) = d, qd_e(next, a.last) = p.least_e;
    return p;
}

QdPivots qd_safe_transform(QdArray a, Real negligible) { return transform(a, 0, negligible, true); }

QdPivots qd_transform(QdArray a, Real shift, Real negligible)
{
    return shift == 0 ? qd_safe_transform(a, negligible) : transform(a, shift, 0, false);
}

/* Laguerre's step from 0, which converges cubically and from below. The traces of the inverse and of
 * its square come from recurrences with no subtraction (Yamashita, Kimura and Nakamura, 2012). They
 * are in units of the last q, which bounds the eigenvalue from above. */
Real qd_shift(QdArray a)
{
    Real unit = qd_q(a, a.last), n = (Real)(a.last - a.first + 1);
    Real f = 0, g = 0, e = 0, trace = 0, trace_of_square = 0;
    for (Index k = a.first; k <= a.last; k++) {
        Real inverse = 1 / qd_q(a, k), ratio = e * inverse;
        f = unit * inverse + ratio * f;
        Real f2 = f * f, carried = ratio * g;
        trace += f, trace_of_square += f2 + carried;
        g = 2 * f2 + carried;
        if (k < a.last) e = qd_e(a, k);
    }
    Real spread = larger(n * trace_of_square - trace * trace, 0) + 4 * ULP * trace * trace;
    Real shift = unit * (n / (trace + sqrt((n - 1) * spread))) * (1 - (4 + sqrt(n)) * ULP);
    return shift > 0 && shift <= unit ? shift : 0;
}

/* Dropping e[k] changes B B^T by e[k] on the diagonal and by sqrt(e[k] q[k + 1]) beside it, and no
 * eigenvalue is less than the sum of the shifts. */
static inline bool is_negligible(QdArray a, Index k, Real shifted)
{
    Real e = qd_e(a, k), allowed = ROUNDOFF * shifted;
    return e <= allowed && (e == 0 || e / allowed * qd_q(a, k + 1) <= allowed);
}

static void finish_pair(QdArray a, Real shifted)
{
    Real upper = qd_q(a, a.last - 1), e = qd_e(a, a.last - 1), lower = qd_q(a, a.last);
    Real large = larger(upper, lower), small = smaller(upper, lower);
    Real half_gap = (large - small + e) / 2, major = large + e;
    if (half_gap > 0) {
        Real coupling = small * (e / half_gap);
        major += coupling <= half_gap ? coupling / (1 + sqrt(1 + coupling / half_gap))
                                      : coupling / (1 + sqrt(coupling + half_gap) / sqrt(half_gap));
        small *= large / major;
    }
    a.z[4 * (a.last - 1)] = major + shifted, a.z[4 * a.last] = small + shifted;
}

void qd_deflate(Dqds *state)
{
    QdArray a = state->array;
    Real shifted = state->shifted;
    while (a.last >= a.first) {
        Index k = a.last - 1;
        if (k < a.first || is_negligible(a, k, shifted) ||
            qd_e(a, k) <= square(ROUNDOFF) * qd_q(a, a.last)) {
            a.z[4 * a.last] = (qd_q(a, a.last) + state->shifted_error) + shifted;
            a.last--;
        } else if (k == a.first || is_negligible(a, k - 1, shifted)) {
            finish_pair(a, shifted);
            a.last -= 2;
        } else break;
    }
    state->array.last = a.last;
}

void qd_advance(Dqds *state)
{
    QdArray a = state->array;
    Real negligible = ROUNDOFF * state->shifted, shift = qd_shift(a);
    for (int tries = 0;; tries++) {
        if (shift < negligible / 2 || tries > 2) shift = 0;
        state->pivots = qd_transform(a, shift, negligible);
        state->transforms++, state->divisions += 2 * (a.last - a.first) + 1;
        if (shift == 0 || (state->pivots.least[0] >= 0 && state->pivots.least[1] > 0 &&
                           state->pivots.last[0] <= REAL_MAX))
            break;
        state->failures++;
        shift *= tries == 0 ? 1 - sqrt(ULP) : (Real)0.5;
    }
    Real added = shift + state->shifted_error, sum = state->shifted + added;
    state->shifted_error = smaller(added, state->shifted) - (sum - larger(added, state->shifted));
    state->shifted = sum, state->shift = shift;
}

/* Small values converge at the end, so that is where they should start. */
static void turn_small_end_last(QdArray a)
{
    if (!(2 * qd_q(a, a.first) < qd_q(a, a.last))) return;
    for (Index i = a.first, j = a.last; i < j; i++, j--) {
        SWAP(qd_q(a, i), qd_q(a, j));
        SWAP(qd_e(a, i), qd_e(a, j - 1));
    }
}

/* Where the last unreduced block starts. The second test is Li's, relative to the pivots of dqd. */
static Index last_block_start(QdArray a, Real shifted, bool is_thorough)
{
    Index start = a.first;
    Real d = qd_q(a, a.first);
    for (Index k = a.first; k < a.last; k++) {
        Real e = qd_e(a, k);
        bool splits = is_negligible(a, k, shifted) || (is_thorough && e <= square(ROUNDOFF) * d);
        if (splits) start = k + 1, qd_e(a, k) = 0;
        if (is_thorough) d = splits ? qd_q(a, k + 1) : qd_q(a, k + 1) * (d / (d + e));
    }
    return start;
}

typedef struct {
    QdArray array;
    Real shifted, shifted_error;
} WaitingBlock;

bool qd_eigenvalues(Dqds *s)
{
    Index n = s->array.last - s->array.first + 1, waiting = 0, idle = 0;
    OPEN_SCRATCH(scratch);
    WaitingBlock *stack = take(&scratch, WaitingBlock, n);
    for (bool is_new = true;;) {
        Index last = s->array.last;
        qd_deflate(s);
        if (s->array.last < s->array.first) {
            if (waiting == 0) return true;
            WaitingBlock next = stack[--waiting];
            s->array = next.array, s->shifted = next.shifted, s->shifted_error = next.shifted_error;
            is_new = true;
            continue;
        }
        idle = s->array.last < last ? 0 : idle + 1;
        bool is_thorough = (is_new && s->shifted == 0) || idle % 8 == 7;
        if (is_new || is_thorough || (idle > 0 && s->pivots.least_e <= ROUNDOFF * s->shifted)) {
            Index start = last_block_start(s->array, s->shifted, is_thorough);
            if (start > s->array.first) {
                stack[waiting] = (WaitingBlock){s->array, s->shifted, s->shifted_error};
                stack[waiting++].array.last = start - 1;
                s->array.first = start, is_new = true;
                continue;
            }
        }
        if (is_new) turn_small_end_last(s->array);
        if (s->transforms > 100 * n + 1000) return false;
        qd_advance(s);
        s->array = other_side(s->array), is_new = false;
    }
}
