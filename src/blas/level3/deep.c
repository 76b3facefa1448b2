/* Threads share out the depth, in chunks that depend on the shape alone and are added in order. */
#include "blas/level3/deep.h"

#include "blas/kernels/inner_products.h"
#include "blas/level3/level3.h"
#include "core/threads.h"

typedef struct {
    Operand a, b;
    Scalar *sums; /* a column-major product for each chunk */
    Index chunks, pitch, threads;
} Split;

static void multiply_chunks(void *context, Index piece)
{
    const Split *s = context;
    Range share = share_of(s->chunks, 1, s->threads, piece);
    for (Index chunk = share.from; chunk < share.to; chunk++) {
        Range depth = share_of(s->a.cols, ROW_GRAIN, s->chunks, chunk);
        MatrixProduct p = {
            .a = column_range(s->a, depth.from, depth.to),
            .b = row_range(s->b, depth.from, depth.to),
            .c = column_major(s->sums + chunk * s->pitch, s->a.rows, s->b.cols, s->a.rows),
            .alpha = 1};
        if (suits_inner_products(&s->a, &s->b)) kernel(inner_products)(&p.a, &p.b, &p.c);
        else kernel(multiply_tiles)(&p);
    }
}

void multiply_deep(const MatrixProduct *p)
{
    Index m = p->c.rows, n = p->c.cols, k = p->a.cols;
    Split s = {p->a, p->b, .pitch = round_up(m * n, ROW_GRAIN)};
    s.chunks = clamp(k / tuned(2048, 16) / 2 * 2, 1, m * n <= 2048 ? 64 : 16);
    s.threads = min(s.chunks, threads_for(level3_nanoseconds(m + 4, n + 4, k)));
    OPEN_SCRATCH(scratch);
    s.sums = take(&scratch, Scalar, s.chunks * s.pitch);
    parallel_for(s.threads, s.threads, multiply_chunks, &s);

    for (Index chunk = 1; chunk < s.chunks; chunk++)
        for (Index i = 0; i < m * n; i++) s.sums[i] += s.sums[chunk * s.pitch + i];
    for (Index j = 0; j < n; j++)
        for (Index i = p->part == LOWER ? j : 0; i < (p->part == UPPER ? min(j + 1, m) : m); i++) {
            Scalar sum = s.sums[i + j * m], *c = &at(p->c, i, j);
            if (p->alpha != 1) sum = mul(p->alpha, sum);
            *c = p->beta == 0 ? sum : sum + (p->beta == 1 ? *c : mul(p->beta, *c));
        }
}
