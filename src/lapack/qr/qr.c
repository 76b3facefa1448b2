/* Columns that fit in cache go to the strip kernels. Longer ones are taken in blocks, each factored
 * by the recursion of Elmroth and Gustavson, "Applying recursion to serial and parallel QR
 * factorization leads to better performance" (2000). */
#include "lapack/qr/qr.h"

#include "blas/blas.h"
#include "lapack/auxiliary/contiguous.h"
#include "lapack/kernels/qr_strips.h"
#include "lapack/qr/householder.h"
#include "lapack/qr/narrow.h"

/* Whether the strip kernels should apply `count` reflectors to `cols` columns of A. Packing does not
 * pay if both are few, unless the columns are short or scattered. */
static bool suits_strips(Matrix A, Index cols, Index count)
{
    if (A.rows > kernel(strip_row_limit)()) return false;
    bool is_slight = count <= 2 || max(count, cols) <= NARROW_COLUMNS * 3 / 2;
    return !is_slight || A.row_stride != 1 || A.rows <= tuned(48 + 24 * count, 20);
}

/* Forming T costs a share of the work that grows with width / cols, while a narrow block makes more
 * passes over memory. The middle width fills a tile of the matrix product. */
static Index block_width(Index cols)
{
    Index middle = PICK(48, 24, 24, 24);
    return tuned(cols < 3 * middle ? 16
                 : cols < 400      ? middle
                 : cols < 1000     ? 48
                                   : 96,
                 cols < 20 ? 4 : 16);
}

/* What is left after the first j columns. */
static QrProblem remainder_of(const QrProblem *p, Index j)
{
    return (QrProblem){trailing(p->a, j, j), row_range(p->tau, j, p->tau.rows),
                       trailing(p->b, j, 0), p->nonnegative};
}

/* Factors a tall A, and forms T. */
static void factor_block(Matrix A, Matrix tau, bool nonnegative, Matrix T)
{
    if (A.cols <= NARROW_COLUMNS) {
        factor_narrow(&(QrProblem){A, tau, column_range(A, 0, 0), nonnegative});
        form_block_factor(A, tau, T);
        return;
    }
    Index k = round_up(A.cols / 2, NARROW_COLUMNS);
    Quadrants t = split(T, k);
    factor_block(column_range(A, 0, k), row_range(tau, 0, k), nonnegative, t.a11);
    reflect_block_left('C', A, t.a11, column_range(A, k, A.cols));
    factor_block(trailing(A, k, k), row_range(tau, k, A.cols), nonnegative, t.a22);
    join_block_factors(A, k, T);
}

/* The choice changes the bits, so it goes by what the reserve can hold, not by what the heap grants. */
static Matrix contiguous_if_small(Scratch *scratch, Matrix A)
{
    Index bytes = A.rows * A.cols * (Index)sizeof(Scalar);
    return bytes <= tuned(RESERVE_BYTES / 4, 2000) ? contiguous(scratch, A) : A;
}

/* Factors the first few columns, applies their reflectors to the rest, and returns how many. */
static Index factor_leading_block(const QrProblem *p)
{
    Index n = p->a.cols, width = min(block_width(n), p->tau.rows);
    if (n <= width && n > NARROW_COLUMNS) width = NARROW_COLUMNS;
    OPEN_SCRATCH(scratch);
    Matrix T = new_matrix(&scratch, width, width), tau = row_range(p->tau, 0, width);
    Matrix leading = column_range(p->a, 0, width), V = contiguous_if_small(&scratch, leading);

    if (width == n && n <= NARROW_COLUMNS && p->b.cols <= 1) {
        Matrix b = contiguous_if_small(&scratch, p->b);
        factor_narrow(&(QrProblem){V, tau, b, p->nonnegative});
        put_back(b, p->b);
    } else {
        factor_block(V, tau, p->nonnegative, T);
        reflect_block_left('C', V, T, column_range(p->a, width, n));
        reflect_block_left('C', V, T, p->b);
    }
    put_back(V, leading);
    return width;
}

/* For one row, or for one column that is too short for threads. */
static void factor_one(const QrProblem *p)
{
    Matrix v = column(p->a, 0), tail = row_range(v, 1, v.rows);
    Scalar tau = element(p->tau, 0) =
        p->nonnegative ? make_nonnegative_reflector(v.data, tail) : make_reflector(v.data, tail);
    if (tau != 0 && p->a.cols > 1) reflect_left(conjugate(tau), v, trailing(p->a, 0, 1));
    if (tau != 0 && p->b.cols > 0) reflect_left(conjugate(tau), v, p->b);
}

void factor_qr(const QrProblem *problem)
{
    if (problem->tau.rows == 1 && problem->a.rows <= tuned(256, 8)) {
        factor_one(problem);
        return;
    }
    QrProblem rest;
    while (problem->tau.rows > 0 &&
           !suits_strips(problem->a, problem->a.cols + problem->b.cols, problem->tau.rows)) {
        rest = remainder_of(problem, factor_leading_block(problem));
        problem = &rest;
    }
    if (problem->tau.rows > 0) kernel(factor_by_strips)(problem);
}

/* Replaces the reflectors V by the first columns of I - V T V^H. T is overwritten. */
static void expand_block(Matrix V, Matrix T)
{
    Index k = V.cols;
    Matrix top = row_range(V, 0, k);
    fill_part(LOWER, 0, block(T, 1, 0, k - 1, k - 1));
    trmm_right(-1, triangle_op('C', unit_lower(top)), T);
    multiply_right(upper(T), row_range(V, k, V.rows));
    multiply_left(unit_lower(top), T);
    copy(T, top);
    for (Index j = 0; j < k; j++) at(top, j, j) += 1;
}

/* For so few columns that any blocking costs more than it saves. */
static void form_q_one_by_one(Matrix A, Operand tau)
{
    for (Index j = A.cols - 1; j >= 0; j--) {
        Matrix v = block(A, j, j, A.rows - j, 1);
        Scalar weight = value_at(tau, j, 0);
        if (j + 1 < A.cols) reflect_left(weight, v, trailing(A, j, j + 1));
        scale(-weight, row_range(v, 1, v.rows));
        for (Index i = 0; i <= j; i++) at(A, i, j) = i == j ? 1 - weight : 0;
    }
}

void(form_q)(Matrix A, Operand tau)
{
    if (tau.rows == A.cols && A.cols <= (A.rows > 32 ? 4 : 3)) {
        form_q_one_by_one(A, tau);
        return;
    }
    Index k = tau.rows, width = block_width(A.cols), done = 0;
    while (done < k && !suits_strips(trailing(A, done, done), A.cols - done, k - done))
        done = min(done + width, k);

    Matrix corner = trailing(A, done, done);
    Operand last_weights = row_range(tau, done, k);
    if (done < k) {
        kernel(form_q_by_strips)(&corner, &last_weights);
    } else {
        fill(0, corner);
        fill(1, diagonal(corner));
    }
    if (done == 0) return;

    OPEN_SCRATCH(scratch);
    Matrix store = new_matrix(&scratch, width, width);
    for (Index j = (done - 1) / width * width; j >= 0; done = j, j -= width) {
        Matrix V = block(A, j, j, A.rows - j, done - j), T = block(store, 0, 0, V.cols, V.cols);
        form_block_factor(V, row_range(tau, j, done), T);
        fill(0, block(A, j, done, V.cols, A.cols - done));
        reflect_block_left('N', V, T, trailing(A, j, done));
        expand_block(V, T);
    }
}

void(multiply_q_left)(char trans, Operand V, Operand tau, Matrix C)
{
    Index k = tau.rows;
    bool is_adjoint = !is(trans, 'N');
    bool one_by_one = k == 1 || (k == 2 && C.rows > tuned(200, 20)) ||
                      (C.cols <= 3 && C.rows > tuned(100, 10) * C.cols * C.cols);
    if (k == 0 || C.cols == 0) return;
    if (!one_by_one && suits_strips(C, C.cols, k)) {
        kernel(multiply_q_by_strips)(is_adjoint, &V, &tau, &C);
        return;
    }

    Index width = one_by_one ? 1 : block_width(C.cols), last = (k - 1) / width * width;
    OPEN_SCRATCH(scratch);
    Matrix store = new_matrix(&scratch, width, width);
    for (Index done = 0; done < k; done += width) {
        Index j = is_adjoint ? done : last - done, count = min(width, k - j);
        Operand reflectors = block(V, j, j, C.rows - j, count);
        if (count == 1) {
            reflect_left(conjugate_if(is_adjoint, value_at(tau, j, 0)), reflectors,
                         trailing(C, j, 0));
            continue;
        }
        Matrix T = block(store, 0, 0, count, count);
        form_block_factor(reflectors, row_range(tau, j, j + count), T);
        reflect_block_left(trans, reflectors, T, trailing(C, j, 0));
    }
}
