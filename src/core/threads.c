/* The pool runs one job at a time. Workers start when first needed, spin briefly, then sleep. */
#include "core/threads.h"

#include "core/scratch.h"
#include "core/verbose.h"
#include "orthant.h"

#include <fenv.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>

enum { IDLE_SPIN_NANOSECONDS = 500000, SPINS_PER_YIELD = 256, WORKER_STACK = 1 << 20 };

/* Null unless the program has OpenMP. */
extern int omp_in_parallel(void) __attribute__((weak));

/* From the top down: how many workers may help, the job's piece count, and the next piece. Whoever
 * advances it owns that piece, and the job cannot end or change before the piece is done. Being one
 * word, it never admits a worker that only an earlier job wanted. */
typedef uint64_t Ticket;
enum { PIECE_BITS = 27, MOST_PIECES = (1 << PIECE_BITS) - 1, CALLER = -1 };

static Index next_piece(Ticket ticket) { return (Index)(ticket & MOST_PIECES); }
static Index helper_count(Ticket ticket) { return (Index)(ticket >> 2 * PIECE_BITS); }

static bool has_piece_for(Index worker, Ticket ticket)
{
    return next_piece(ticket) < next_piece(ticket >> PIECE_BITS) && worker < helper_count(ticket);
}

static struct {
    _Alignas(CACHE_LINE) _Atomic Ticket ticket;
    Task *task;
    void *context;
    femode_t modes; /* the caller's rounding and flushing, or the bits would depend on the thread */
    bool may_fail;  /* whether the caller has a guard */
    atomic_bool out_of_memory, stopping;

    _Alignas(CACHE_LINE) Progress finished;

    _Alignas(CACHE_LINE) atomic_bool busy;
    _Atomic Index sleepers, numbered;
    Index started;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    pthread_t workers[MAX_THREADS];
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER, .wake = PTHREAD_COND_INITIALIZER};

static void relax(Index spins)
{
    if (spins % SPINS_PER_YIELD == 0) sched_yield();
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

void await(const Progress *progress, Index value)
{
    for (Index spins = 1; atomic_load_explicit(progress, memory_order_acquire) < value; spins++) {
        if (pool.out_of_memory) escape_to_guard(); /* the awaited piece may have given up */
        relax(spins);
    }
}

/* Returns -1 when there is none for this thread. */
static Index claim_piece(Index worker)
{
    Ticket ticket = pool.ticket;
    while (has_piece_for(worker, ticket))
        if (atomic_compare_exchange_weak(&pool.ticket, &ticket, ticket + 1))
            return next_piece(ticket);
    return -1;
}

static void run_guarded_piece(Index piece)
{
    Guard guard;
    if (setjmp(guard.escape) == 0) {
        arm_guard(&guard);
        pool.task(pool.context, piece);
        disarm_guard(&guard);
    } else pool.out_of_memory = true;
}

static void run_piece(Index piece)
{
    if (!pool.may_fail) pool.task(pool.context, piece);
    else if (!pool.out_of_memory) run_guarded_piece(piece);
    pool.finished++;
}

static bool is_wanted(Index worker) { return pool.stopping || has_piece_for(worker, pool.ticket); }

static void wait_until_wanted(Index worker)
{
    int64_t bedtime = nanoseconds_now() + IDLE_SPIN_NANOSECONDS;
    for (Index spins = 1; !is_wanted(worker); spins++) {
        relax(spins);
        if (spins % SPINS_PER_YIELD != 0 || nanoseconds_now() < bedtime) continue;
        pthread_mutex_lock(&pool.lock);
        pool.sleepers++;
        if (!is_wanted(worker)) pthread_cond_wait(&pool.wake, &pool.lock);
        pool.sleepers--;
        pthread_mutex_unlock(&pool.lock);
        /* The job that woke us may be over, but more tend to follow. */
        if (worker < helper_count(pool.ticket)) bedtime = nanoseconds_now() + IDLE_SPIN_NANOSECONDS;
    }
}

static void *work(void *unused)
{
    Index worker = pool.numbered++;
    for (wait_until_wanted(worker); !pool.stopping; wait_until_wanted(worker)) {
        Index piece = claim_piece(worker);
        if (piece < 0) continue;
        fesetmode(&pool.modes);
        run_piece(piece);
    }
    return unused;
}

static void wake_sleepers(void)
{
    pthread_mutex_lock(&pool.lock);
    pthread_cond_broadcast(&pool.wake);
    pthread_mutex_unlock(&pool.lock);
}

/* If the system refuses a thread, the others do its share. */
static void start_workers(Index count)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WORKER_STACK);
    sigset_t all, callers;
    sigfillset(&all); /* the application's signals belong to its own threads */
    pthread_sigmask(SIG_SETMASK, &all, &callers);
    while (pool.started < count &&
           pthread_create(&pool.workers[pool.started], &attributes, work, NULL) == 0)
        pool.started++;
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
    pthread_attr_destroy(&attributes);
}

static void forget_workers_in_child(void)
{
    pool.ticket = 0;
    pool.started = 0;
    pool.sleepers = 0;
    pool.numbered = 0;
    pool.busy = false;
    pthread_mutex_init(&pool.lock, NULL);
    pthread_cond_init(&pool.wake, NULL);
}

__attribute__((destructor)) static void join_workers(void)
{
    /* The pool stays marked busy, so calls from later exit handlers run serially. */
    if (atomic_exchange(&pool.busy, true)) return;
    pool.stopping = true;
    wake_sleepers();
    while (pool.started > 0) pthread_join(pool.workers[--pool.started], NULL);
}

static ThreadCount usual;
static _Atomic Index process_limit; /* these two are 0 unless the program has set them */
static _Thread_local Index local_limit;

static void prepare_pool(void)
{
    usual = default_thread_count();
    pthread_atfork(NULL, NULL, forget_workers_in_child);
}

static ThreadCount process_threads(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_pool);
    Index limit = process_limit;
    return limit ? (ThreadCount){limit, "orthant_set_num_threads()"} : usual;
}

EXPORT int orthant_get_num_threads(void) { return (int)process_threads().count; }
EXPORT const char *orthant_num_threads_reason(void) { return process_threads().reason; }
EXPORT void orthant_set_num_threads(int count) { process_limit = clamp(count, 0, MAX_THREADS); }

EXPORT int orthant_get_local_num_threads(void) { return (int)local_limit; }

EXPORT int orthant_set_local_num_threads(int count)
{
    Index previous = local_limit;
    local_limit = clamp(count, 0, MAX_THREADS);
    return (int)previous;
}

Index available_threads(void)
{
    /* Workers could wait for ever for a reserve that this thread holds. */
    if (pool.busy || thread_arena.holds_reserve || (omp_in_parallel && omp_in_parallel())) return 1;
    Index shared = process_threads().count; /* which also prepares the pool */
    return local_limit ? local_limit : shared;
}

void parallel_for(Index threads, Index pieces, Task *task, void *context)
{
    threads = min(threads, pieces);
    if (threads > 1) threads = min(threads, available_threads());
    if (threads <= 1 || pieces > MOST_PIECES || atomic_exchange(&pool.busy, true)) {
        for (Index piece = 0; piece < pieces; piece++) task(context, piece);
        return;
    }

    if (pool.started < threads - 1) start_workers(threads - 1);
    atomic_store_explicit(&pool.finished, 0, memory_order_relaxed);
    atomic_store_explicit(&pool.out_of_memory, false, memory_order_relaxed);
    pool.task = task;
    pool.context = context;
    pool.may_fail = thread_arena.guard != NULL;
    fegetmode(&pool.modes);
    /* Piece 0 is the caller's, whose cache is warm. */
    pool.ticket = ((Ticket)(threads - 1) << PIECE_BITS | (Ticket)pieces) << PIECE_BITS | 1;
    if (pool.sleepers > 0) wake_sleepers();

    for (Index piece = 0; piece >= 0; piece = claim_piece(CALLER)) run_piece(piece);
    for (Index spins = 1; pool.finished < pieces; spins++) relax(spins);

    bool failed = pool.out_of_memory;
    atomic_store_explicit(&pool.busy, false, memory_order_release);
    if (failed) escape_to_guard();
}
