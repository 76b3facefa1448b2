#include "lapack/kernels/row_swaps.h"

#include "core/threads.h"
#include "lapack/lu/lu.h"

typedef struct {
    Matrix a;
    Integers pivots;
    Index first, count, step, pieces;
} Exchanges;

static void exchange_in_piece(void *context, Index piece)
{
    const Exchanges *e = context;
    Range cols = share_of(e->a.cols, 16, e->pieces, piece);
    Matrix A = column_range(e->a, cols.from, cols.to);
    kernel(exchange_rows)(&A, e->pivots, e->first, e->count, e->step);
}

void swap_rows(Matrix A, Integers pivots, Index from, Index to, bool backwards)
{
    Index first = backwards ? to - 1 : from, count = to - from, step = backwards ? -1 : 1;
    if (A.cols == 1) {
        for (Index i = first; count > 0; count--, i += step)
            SWAP(element(A, i), element(A, integer_at(pivots, i) - 1));
        return;
    }
    Index threads = threads_for(0.25 * (double)count * (double)A.cols);
    if (threads == 1) kernel(exchange_rows)(&A, pivots, first, count, step);
    else
        parallel_for(threads, threads, exchange_in_piece,
                     &(Exchanges){A, pivots, first, count, step, threads});
}
