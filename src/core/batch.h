/* Batches: many matrices of one shape, a constant distance apart. */
#pragma once

#include "core/arguments.h"
#include "core/threads.h"

typedef struct {
    Matrix first;
    Index stride;
} Batch;

static inline Matrix member(Batch batch, Index i)
{
    batch.first.data += i * batch.stride;
    return batch.first;
}

/* The least stride at which members do not overlap. */
static inline Index extent_of(Matrix A)
{
    return A.rows > 0 && A.cols > 0 ? (A.rows - 1) * A.row_stride + (A.cols - 1) * A.col_stride + 1
                                    : 0;
}

static inline Batch checked_batch(Call *call, const char *name, Batch batch, Index count,
                                  bool is_written)
{
    require_named(call, name, count <= 1 || batch.stride >= is_written * extent_of(batch.first));
    return batch;
}

/* A batch of views like A. Members that are only read may overlap, or all be the same one. */
#define batch_argument(call, A, stride, count)                                                     \
    checked_batch(call, #stride, (Batch){writable(operand(A)), stride}, count,                     \
                  _Generic(A, Matrix                                                               \
                           : true, Operand                                                         \
                           : false))

/* The most members that one vector holds, on any instruction set. */
enum { BATCH_GRAIN = 16 };

typedef void MembersTask(const void *context, Range members);

typedef struct {
    MembersTask *task;
    const void *context;
    Index count, grain, pieces;
} BatchShares;

static inline void run_batch_share(void *context, Index piece)
{
    const BatchShares *shares = context;
    Range members = share_of(shares->count, shares->grain, shares->pieces, piece);
    if (members.from < members.to) shares->task(shares->context, members);
}

/* Shares out members that take about so long each. A few large ones are run in turn, so that each
 * can use all the threads itself. */
static inline void for_members(Index count, double nanoseconds, MembersTask *task,
                               const void *context)
{
    Index threads = threads_for((double)count * nanoseconds);
    if (count < 2 * threads && threads_for(nanoseconds) == threads) threads = 1;
    BatchShares shares = {task, context, count, nanoseconds < 2e4 ? BATCH_GRAIN : 1,
                          threads > 1 ? 4 * threads : 1};
    parallel_for(threads, shares.pieces, run_batch_share, &shares);
}
