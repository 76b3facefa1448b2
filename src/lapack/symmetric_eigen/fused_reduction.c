/* Householder's reduction with one pass over the matrix per step, in place. Each update waits for
 * the next step, whose pass makes it while multiplying by the next reflector. */
#include "blas/blas.h"
#include "core/threads.h"
#include "lapack/kernels/rank2_pass.h"
#include "lapack/qr/householder.h"
#include "lapack/symmetric_eigen/reduction.h"
#include "lapack/symmetric_eigen/triangle_shares.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Rank2Pass pass;
    Index shares, threads;
    Matrix sums; /* a column for each share, in the order of memory */
} SharedPass;

static Index shares_for(Index order) { return share_count(order, tuned(320, 8)); }

static Index first_column(const SharedPass *s, Index share)
{
    const Rank2Pass *p = &s->pass;
    Index order = p->end - p->first;
    Index j = p->part == UPPER ? p->first + columns_in_shares(order, share, s->shares)
                               : p->end - columns_in_shares(order, s->shares - share, s->shares);
    return share == 0 ? j : min(round_up(j, PASS_GRAIN), p->end);
}

/* A thread keeps to the same columns from pass to pass, and turns round each time, so that it starts
 * with those that its cache has kept. */
static void pass_over_shares(void *context, Index piece)
{
    const SharedPass *s = context;
    Range own = share_of(s->shares, 1, s->threads, piece);
    for (Index i = own.from; i < own.to; i++) {
        Index share = s->pass.is_backwards ? own.from + own.to - 1 - i : i;
        Index from = first_column(s, share), to = first_column(s, share + 1);
        Scalar *z = &at(s->sums, 0, share);
        memset(z + s->pass.first, 0, (size_t)(s->pass.end - s->pass.first) * sizeof(Scalar));
        if (from < to) kernel(rank2_pass)(&s->pass, from, to, z);
    }
}

/* The vectors are columns of one workspace, and run through memory in the direction that A does. */
static Scalar *lowest_address(Matrix x)
{
    return x.row_stride > 0 ? x.data : &element(x, x.rows - 1);
}

/* On A from row and column k: A -= v w^H + w v^H, and then the first of the sums := A x. */
static void update_and_multiply(Matrix A, Index k, Matrix v, Matrix w, Matrix x, Matrix sums)
{
    Index n = A.rows, m = n - k;
    bool is_reversed = sums.row_stride < 0;
    if (is_reversed) A = reversed(A);
    bool is_transposed = A.row_stride != 1;
    SharedPass s = {.pass = {.part = is_reversed == is_transposed ? LOWER : UPPER,
                             .a = A.data,
                             .ld = is_transposed ? A.row_stride : A.col_stride,
                             .first = is_reversed ? 0 : k,
                             .end = is_reversed ? m : n,
                             .v = lowest_address(v),
                             .w = lowest_address(w),
                             .x = lowest_address(x),
                             .is_backwards = k % 2},
                    .shares = shares_for(m),
                    .sums = is_reversed ? rows_reversed(sums) : sums};
    s.threads = min(s.shares, threads_for(level3_nanoseconds(m, m, 3)));
    parallel_for(s.threads, s.threads, pass_over_shares, &s);
    sums = row_range(sums, k, n);
    for (Index share = 1; share < s.shares; share++) axpy(1, column(sums, share), column(sums, 0));
}

void reduce_fused(Matrix A, Index steps, Real *d, Real *e, Scalar *tau)
{
    OPEN_SCRATCH(scratch);
    Index n = A.rows;
    Matrix work = new_matrix(&scratch, n, 3 + shares_for(n));
    memset(work.data, 0, (size_t)(work.col_stride * work.cols) * sizeof(Scalar));
    if (A.row_stride < 0) work = rows_reversed(work);
    Matrix v = column(work, 0), w = column(work, 1), x = column(work, 2),
           sums = trailing(work, 0, 3);
    make_diagonal_real(A);

    /* Where rows are contiguous the kernel sees the conjugate matrix, so the vectors are conjugated. */
    bool conjugates = labs(A.row_stride) != 1;
    for (Index k = 0; k < steps; k++) {
        Matrix a = block(A, k, k, n - k, 1), next = row_range(x, k, n);
        copy(conjugated_if(conjugates, a), next);
        axpy(-conjugate(element(w, k)), row_range(v, k, n), next);
        axpy(-conjugate(element(v, k)), row_range(w, k, n), next);
        d[k] = re(element(next, 0));
        next = row_range(x, k + 1, n);
        Scalar t = annihilate(next);
        tau[k] = conjugate_if(conjugates, t);
        e[k] = re(element(next, 0));
        element(next, 0) = 1;
        copy(conjugated_if(conjugates, next), row_range(a, 1, a.rows));

        update_and_multiply(A, k + 1, v, w, x, sums);
        Matrix product = row_range(w, k + 1, n);
        copy(block(sums, k + 1, 0, next.rows, 1), product);
        scale(t, product);
        axpy(-mul(t, dot(conjugated(product), next)) / 2, next, product);
        SWAP(v, x);
    }
    syr2(HERMITIAN, -1, conjugated_if(conjugates, row_range(v, steps, n)),
         conjugated_if(conjugates, row_range(w, steps, n)), trailing(A, steps, steps));
}
