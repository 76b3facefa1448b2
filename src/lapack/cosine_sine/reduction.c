#include "lapack/cosine_sine/reduction.h"

#include "blas/blas.h"
#include "lapack/cosine_sine/complement.h"
#include "lapack/qr/householder.h"
#include "lapack/qr/qr.h"

/* Counts the reflectors in V's columns, whose weights are in place. */
static void keep(Reflectors *h, Matrix V)
{
    Index first = h->factor.rows - V.rows;
    if (h->factor.rows) {
        h->skipped = first - h->count;
        Matrix home = block(h->factor, first, first, V.rows, V.cols);
        if (V.cols == 1) copy_vector(operand(V), home);
        else copy_part(LOWER, V, home);
    }
    h->count += V.cols;
}

void form_factor(const Reflectors *h)
{
    Matrix Q = h->factor;
    if (Q.rows == 0) return;
    if (h->skipped) {
        set_identity(row_range(Q, 0, h->skipped));
        set_identity(column_range(Q, 0, h->skipped));
    }
    form_q(trailing(Q, h->skipped, h->skipped), vector(h->tau, h->count));
}

/* Replaces x by the reflector that takes it to its length, which is returned, and reflects the blocks
 * beside it. */
static Real reflect(Reflectors *h, Matrix x, const Matrix *beside, Index blocks)
{
    if (x.rows == 0) return 0;
    Scalar tau = h->tau[h->count] = make_nonnegative_reflector(x.data, row_range(x, 1, x.rows));
    Real length = re(element(x, 0));
    element(x, 0) = 1;
    for (Index b = 0; b < blocks; b++)
        if (beside[b].cols) reflect_left(conjugate(tau), x, beside[b]);
    keep(h, x);
    return length;
}

/* Takes the orthonormal columns of [A B] to those of the identity. */
static void reduce_to_identity(Reflectors *h, Matrix A, Matrix B)
{
    if (A.rows == 0 || A.cols + B.cols == 0) return;
    factor_qr(&(QrProblem){A, vector(h->tau + h->count, A.cols), B, true});
    keep(h, A);
    if (B.cols) reduce_to_identity(h, trailing(B, A.cols, 0), block(B, A.cols, 0, 0, 0));
}

static Level direction_of(const Real lengths[2])
{
    Real length = hypotenuse(lengths[0], lengths[1]);
    return length == 0 ? (Level){{1, 0}} : (Level){{lengths[0] / length, lengths[1] / length}};
}

static Matrix detach_column(Matrix *A)
{
    Matrix first = column(*A, 0);
    *A = trailing(*A, 0, 1);
    return first;
}

static Matrix detach_row(Matrix *A)
{
    Matrix first = row_vector(*A, 0);
    *A = trailing(*A, 1, 0);
    return first;
}

/* The first columns of two neighboring blocks are parallel, and their weighted sum is a reliable
 * multiple of both. Once it is reflected, the same holds of the first rows. */
void reduce_blocks(Partition blocks, Level *chain, Reflectors h[4])
{
    Matrix(*X)[2] = blocks.X;
    for (int a = 0; a < 2 && blocks.has_other_signs; a++) scale_part(WHOLE, -1, X[a][1 - a]);

    Index levels = 2 * X[0][0].cols;
    for (Index k = 0; k < levels; k++) {
        Level weights = outgoing(chain[k - 1], k - 1);
        Real lengths[2];
        for (int a = 0; a < 2; a++) {
            Matrix x = detach_column(&X[a][0]);
            if (k > 0) axpby(weights.part[1], operand(detach_column(&X[a][1])), weights.part[0], x);
            lengths[a] = reflect(h + 2 * (k & 1) + a, x, X[a], 2);
            for (int b = 0; b < 2; b++) X[a][b] = transposed(X[a][b]);
        }
        SWAP(X[0][1], X[1][0]);
        if (k + 1 < levels) chain[k] = direction_of(lengths);
    }
    for (int a = 0; a < 2 && levels; a++) detach_column(&X[a][1]);
    scale_part(WHOLE, -1, X[0][1]);
    reduce_to_identity(h + RIGHT, transposed(X[0][1]), transposed(X[1][1]));
}

/* Without the right blocks, every case alternates the same two steps: */
typedef struct {
    Matrix rest[2];
    Matrix column[2], row; /* the next of each to be reduced, which `rest` no longer holds */
    int home;              /* the half in which the row lies */
    Real sign;             /* that the column's top part is to have */
    Reflectors *h;
} LeftBlocks;

/* The column is orthogonal to the rest, so once it is reduced, the two first rows are parallel. */
static Level reduce_column(LeftBlocks *s)
{
    Real lengths[2];
    if (s->sign < 0) scale_by_real(-1, s->column[0]);
    for (int a = 0; a < 2; a++) lengths[a] = reflect(s->h + a, s->column[a], s->rest + a, 1);
    Level level = direction_of(lengths);

    Matrix rows[2] = {{0}};
    for (int a = 0; a < 2; a++)
        if (s->rest[a].rows) rows[a] = detach_row(s->rest + a);
    Real weights[2] = {-s->sign * level.part[1], level.part[0]};
    s->row = rows[s->home];
    if (rows[0].rows && rows[1].rows)
        axpby(weights[1 - s->home], operand(rows[1 - s->home]), weights[s->home], s->row);
    return level;
}

/* What is left of the next column is short if the row is long, and must then be orthogonalized. */
static Level reduce_row(LeftBlocks *s, bool is_last)
{
    if (s->row.rows == 0) return (Level){{0, 1}};
    Matrix beside[2] = {transposed(s->rest[0]), transposed(s->rest[1])};
    Real lengths[2] = {reflect(s->h + LEFT, s->row, beside, 2)};
    for (int a = 0; a < 2; a++) s->column[a] = detach_column(s->rest + a);
    lengths[1] = stacked_norm(s->column);

    for (int a = 0; a < 2 && lengths[1] < SAFE_MIN / (ULP * ULP); a++) fill(0, s->column[a]);
    if (!is_last && lengths[1] < (Real)0.5)
        move_into_complement((Operand[]){operand(s->rest[0]), operand(s->rest[1])}, s->column);
    return direction_of(lengths);
}

void reduce_left_blocks(int smallest, const Matrix X[2], Scalar *phantom, Level *chain,
                        Reflectors h[4])
{
    Index p = X[0].rows, m = p + X[1].rows, levels = 2 * angle_count(m, p, X[0].cols);
    bool at_row = smallest == TOP || smallest == BOTTOM;
    LeftBlocks s = {.rest = {X[0], X[1]},
                    .home = smallest == TOP ? TOP : BOTTOM,
                    .sign = smallest == TOP || smallest == RIGHT ? -1 : 1,
                    .h = h};
    if (levels && at_row) s.row = detach_row(s.rest + s.home);
    for (int a = 0; a < 2 && levels && !at_row; a++) {
        s.column[a] =
            smallest == LEFT ? detach_column(s.rest + a) : vector(phantom + a * p, X[a].rows);
        if (smallest == RIGHT) fill(0, s.column[a]);
    }
    if (levels && smallest == RIGHT)
        move_into_complement((Operand[]){operand(X[0]), operand(X[1])}, s.column);

    for (Index k = 0; k < levels; k++, at_row = !at_row) {
        Level level = at_row ? reduce_row(&s, k + 1 == levels) : reduce_column(&s);
        if (smallest == BOTTOM || smallest == RIGHT) SWAP(level.part[0], level.part[1]);
        if (k + 1 < levels) chain[k] = level;
    }
    if (smallest == RIGHT)
        reduce_to_identity(h + LEFT, transposed(s.rest[0]), transposed(s.rest[1]));
    for (int a = 0; a < 2 && smallest != RIGHT; a++)
        reduce_to_identity(h + a, s.rest[a], column_range(s.rest[a], 0, 0));
}
