/* Sharing work among threads. Results must not depend on the thread count: cut the work by its
 * shape alone, or else only where a cut changes no element's arithmetic. */
#pragma once

#include "core/settings.h"

typedef void Task(void *context, Index piece);

/* Runs task(context, piece) for each piece, on up to `threads` threads, the caller among them.
 * Pieces start in ascending order, so a piece may await an earlier one, never a later one. */
void parallel_for(Index threads, Index pieces, Task *task, void *context) INTERNAL(parallel_for);

/* How many threads a parallel_for() could use now: 1 inside a task or an OpenMP region. */
Index available_threads(void) INTERNAL(available_threads);

/* How many threads are worth waking for work that takes one thread about so many nanoseconds. */
static inline Index threads_for(double nanoseconds)
{
    double share = (double)tuned(6000, 1);
    if (nanoseconds < 2 * share) return 1;
    return min(available_threads(),
               nanoseconds < share * MAX_THREADS ? (Index)(nanoseconds / share) : MAX_THREADS);
}

/* A counter by which one piece tells later ones how far it has come. A piece that is awaited must
 * not take scratch that can fail, and a piece must hold none of its own while it awaits. */
typedef _Atomic Index Progress;

static inline void publish(Progress *progress, Index value)
{
    atomic_store_explicit(progress, value, memory_order_release);
}

/* Returns once the counter is at least `value`. */
void await(const Progress *progress, Index value) INTERNAL(await);

typedef struct {
    Index from, to;
} Range;

/* One of `pieces` nearly equal parts of [0, total), cut on multiples of `step`. */
static inline Range share_of(Index total, Index step, Index pieces, Index piece)
{
    Index steps = ceil_div(total, step);
    return (Range){min(total, steps * piece / pieces * step),
                   min(total, steps * (piece + 1) / pieces * step)};
}
