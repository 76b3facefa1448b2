/* A train of small bulges moves down the diagonal, one window at a time. Outside the window its
 * rotations are replayed on strips held in registers. */
#include "blas/blas.h"
#include "lapack/generalized/iteration.h"
#include "lapack/generalized/turning.h"
#include "lapack/kernels/pencil_steps.h"

enum { LONGEST_TRAIN = 8, LONGEST_STRIDE = 24, MOST_TURNS = LONGEST_STRIDE * (BULGE_ORDER - 1) };

Index share_shifts(PencilSpectrum w, BulgeShifts *shifts)
{
    Index bulges = 0, waiting = -1;
    for (Index k = 0; k < w.beta.rows; k++) {
        Complex alpha = component(w.alpha, k);
        Scalar beta = element(w.beta, k);
        BulgeShifts next = {{as_scalar(alpha), as_scalar(alpha)}, {beta, beta}, 0};
        if (IS_COMPLEX) {
            shifts[bulges++] = next;
        } else if (columns_for(alpha) == 2) {
            next.imaginary = imaginary_part(alpha);
            shifts[bulges++] = next, k++;
        } else if (waiting < 0) {
            waiting = k;
        } else {
            next.alpha[1] = element(w.alpha, waiting), next.beta[1] = element(w.beta, waiting);
            shifts[bulges++] = next, waiting = -1;
        }
    }
    return bulges;
}

static Real safe_inverse(Real size) { return 1 / (size + SAFE_MIN); }

/* With the adjugate of B for its inverse, so that infinite shifts and a singular B do no harm. */
void start_pencil_bulge(Operand A, Operand B, BulgeShifts s, Scalar x[3])
{
    Real unit[2];
    for (Index k = 0; k < BULGE_ORDER - 1; k++) {
        unit[k] = safe_inverse(abs1(s.alpha[k]) + abs1(s.beta[k]) + fabs(s.imaginary));
        s.alpha[k] *= unit[k], s.beta[k] *= unit[k];
    }
    Scalar b00 = at(B, 0, 0), b01 = at(B, 0, 1), b11 = at(B, 1, 1);
    x[0] = mul(s.beta[0], at(A, 0, 0)) - mul(s.alpha[0], b00);
    x[1] = mul(s.beta[0], at(A, 1, 0));
    x[2] = 0;
    if (IS_COMPLEX) return;

    Scalar offset = s.imaginary * unit[0] * b00;
    Real per_x = safe_inverse(abs1(x[0]) + abs1(x[1]) + abs1(offset));
    Real per_b = safe_inverse(abs1(b00) + abs1(b01) + abs1(b11));
    Scalar y0 = mul(b11 * per_b, x[0] * per_x) - mul(b01 * per_b, x[1] * per_x);
    Scalar y1 = mul(b00 * per_b, x[1] * per_x);
    for (Index i = 0; i < min(A.rows, 3); i++) {
        Scalar first = i < 2 ? mul(s.beta[1], at(A, i, 0)) : 0,
               second = mul(s.beta[1], at(A, i, 1));
        if (i < 1) first -= mul(s.alpha[1], b00);
        if (i < 2) second -= mul(s.alpha[1], at(B, i, 1));
        x[i] = mul(first, y0) + mul(second, y1);
    }
    x[0] += mul(mul(offset * per_x, b11 * per_b), s.imaginary * unit[BULGE_ORDER - 2] * b00);
}

/* The run of steps [from, to), in a block that ends at `end`. */
static Run bulge_run(Turn *turns, Index from, Index to, Index end)
{
    Course course = IS_COMPLEX ? DOWNWARD : to == end - 1 ? CLOSING : PAIRED;
    return (Run){turns, from, min(to + BULGE_ORDER - 2, end - 1), course};
}

static void run_train(const Qz *qz, Range active, const BulgeShifts *shifts, Index bulges)
{
    const Pencil *p = &qz->p;
    Range kept = kept_range(qz, active);
    Index top = active.from, end = active.to, length = BULGE_ORDER * (bulges - 1);
    Index stride = tuned(end - top <= LONGEST_STRIDE ? LONGEST_STRIDE : max(length, 14), 2);
    Stage stage = {diagonal_block(p->A, 0, end), diagonal_block(p->B, 0, end), 0, 0};
    Turn turns[LONGEST_TRAIN][2][MOST_TURNS];
    for (Index head = top; head - length < end - 1; head += stride) {
        Run left[LONGEST_TRAIN], right[LONGEST_TRAIN];
        Index first = stage.first_row = max(head - length, top), count = 0;
        Index last = stage.last_column = min(head + stride + BULGE_ORDER - 1, end);
        for (Index b = 0; b < bulges; b++) {
            Index from = head - BULGE_ORDER * b, to = min(from + stride, end - 1);
            if (max(from, top) >= to) continue;
            left[count] = bulge_run(turns[b][0], max(from, top), to, end);
            right[count] = bulge_run(turns[b][1], max(from, top), to, end);
            Scalar x[3];
            if (from <= top)
                start_pencil_bulge(operand(trailing(stage.A, top, top)),
                                   operand(trailing(stage.B, top, top)), shifts[b], x);
            kernel(chase_pencil_bulge)(&stage, from <= top ? x : NULL, &left[count], &right[count]);
            count++;
        }
        if (last - first == kept.to - kept.from && p->Q.rows + p->Z.rows == 0) continue;
        replay_all(count * stride * (BULGE_ORDER - 1), on_rows(left, count, p->A, last, kept.to),
                   on_rows(left, count, p->B, last, kept.to),
                   on_columns(right, count, p->A, kept.from, first),
                   on_columns(right, count, p->B, kept.from, first), on_vectors(left, count, p->Q),
                   on_vectors(right, count, p->Z));
    }
}

void sweep_pencil(const Qz *qz, Range active, const BulgeShifts *shifts, Index bulges)
{
    if (bulges < 1 || active.to - active.from < 2) return;
    Index train = even_block(bulges, tuned(LONGEST_TRAIN, 2), 1);
    for (Index b = 0; b < bulges; b += train)
        run_train(qz, active, shifts + b, min(train, bulges - b));
}
