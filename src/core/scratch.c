#include "core/scratch.h"

#include "core/settings.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/queue.h>

enum {
    SMALL_BLOCK = 128 << 10,
    SHRUNKEN_RESERVE = 128 << 10,
    HUGE_PAGE = 2 << 20,
    KEPT_BYTES = 32 << 20 /* what an idle thread keeps, to spare its next call the page faults */
};

/* The memory handed out starts one cache line after this header. */
struct Block {
    Block *following;
    size_t size;
    LIST_ENTRY(Block) in_registry;
};

_Thread_local Arena thread_arena;

static _Alignas(CACHE_LINE) union {
    Block header;
    char bytes[RESERVE_BYTES];
} reserve;
static pthread_mutex_t reserve_lock = PTHREAD_MUTEX_INITIALIZER;

/* Every thread's blocks, for the threads that outlive the library. */
static LIST_HEAD(, Block) registry;
static pthread_mutex_t registry_lock = PTHREAD_MUTEX_INITIALIZER;

static pthread_once_t hooks_once = PTHREAD_ONCE_INIT;
static pthread_key_t thread_exit_key;
static bool has_thread_exit_key, is_exiting;

/* Whether each take() has a block of its own, of its own size and lifetime. A sanitizer then sees
 * its overruns, and a test can refuse it. */
static bool takes_are_separate(void)
{
#if defined(__SANITIZE_ADDRESS__)
    return true;
#else
    return settings()->shrunken;
#endif
}

static void lock_registry(void) { pthread_mutex_lock(&registry_lock); }
static void unlock_registry(void) { pthread_mutex_unlock(&registry_lock); }

static Block *heap_block(size_t size)
{
    /* Huge pages spread packed panels evenly over the cache, and fault 512 times less often. */
    bool may_be_kept = !takes_are_separate(), large = may_be_kept && size > SMALL_BLOCK;
    if (may_be_kept) size = large ? (size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE : SMALL_BLOCK;
    Block *block = aligned_alloc(large ? HUGE_PAGE : CACHE_LINE, size);
    if (!block) return NULL;
    if (large) madvise(block, size, MADV_HUGEPAGE);
    *block = (Block){.size = size};
    if (may_be_kept) {
        lock_registry();
        LIST_INSERT_HEAD(&registry, block, in_registry);
        unlock_registry();
    }
    return block;
}

static void free_heap_block(Block *block)
{
    if (!takes_are_separate()) {
        lock_registry();
        LIST_REMOVE(block, in_registry);
        unlock_registry();
    }
    free(block);
}

static void free_blocks(Arena *arena, Block **link)
{
    while (*link) {
        Block *block = *link;
        *link = block->following;
        if (block == &reserve.header) {
            arena->holds_reserve = false;
            pthread_mutex_unlock(&reserve_lock);
        } else free_heap_block(block);
    }
}

static void free_arena(void *arena) { free_blocks(arena, &((Arena *)arena)->first); }
static void note_exit(void) { is_exiting = true; }

static void unlock_in_child(void)
{
    pthread_mutex_init(&reserve_lock, NULL);
    unlock_registry();
}

static void install_hooks(void)
{
    has_thread_exit_key = pthread_key_create(&thread_exit_key, free_arena) == 0;
    pthread_atfork(lock_registry, unlock_registry, unlock_in_child);
    if (atexit(note_exit) != 0) note_exit();
}

/* exit() runs its handlers before this, and other threads may then be in a call still. dlclose()
 * runs them after it. */
__attribute__((destructor)) static void unload_scratch(void)
{
    if (!thread_arena.block) free_arena(&thread_arena);
    if (is_exiting) return;
    if (has_thread_exit_key) pthread_key_delete(thread_exit_key);
    has_thread_exit_key = false;
    while (!LIST_EMPTY(&registry)) free_heap_block(LIST_FIRST(&registry));
}

static Block *reserve_block(Arena *arena, size_t size)
{
    /* With shrunken thresholds, small problems reach the escape of any routine that has one, and
     * outgrow the reserve if large ones would. */
    size_t limit = (size_t)tuned(RESERVE_BYTES, arena->guard ? 0 : SHRUNKEN_RESERVE);
    if (arena->holds_reserve || size > limit) escape_to_guard();
    pthread_mutex_lock(&reserve_lock);
    arena->holds_reserve = true;
    reserve.header = (Block){.size = limit};
    return &reserve.header;
}

static Block **link_after_current(Arena *arena)
{
    return arena->block ? &arena->block->following : &arena->first;
}

void *take_from_next_block(Arena *arena, size_t bytes, bool required)
{
    Block **link = link_after_current(arena);
    size_t size = bytes + CACHE_LINE;
    if (!*link || (*link)->size < size) {
        pthread_once(&hooks_once, install_hooks);
        if (has_thread_exit_key) pthread_setspecific(thread_exit_key, arena);
        free_blocks(arena, link);
        *link = heap_block(size);
        if (!*link && !required) return NULL;
        if (!*link) *link = reserve_block(arena, size);
    }
    arena->block = *link;
    arena->next = (char *)*link + size;
    arena->end = (char *)*link + (*link)->size;
    return (char *)*link + CACHE_LINE;
}

void rewind_blocks(const Scratch *scratch)
{
    Arena *arena = scratch->arena;
    arena->block = scratch->block;
    arena->next = scratch->next;
    arena->end = scratch->block ? (char *)scratch->block + scratch->block->size : NULL;

    Block **link = link_after_current(arena);
    size_t limit = takes_are_separate() ? 0 : KEPT_BYTES;
    for (size_t kept = 0; *link && *link != &reserve.header; link = &(*link)->following) {
        kept += (*link)->size;
        if (kept > limit) break;
    }
    free_blocks(arena, link);
}

void escape_to_guard(void)
{
    Guard *guard = thread_arena.guard;
    if (!guard) abort(); /* a routine marked as unfailing has outgrown the reserve */
    disarm_guard(guard);
    close_scratch(&guard->mark);
    longjmp(guard->escape, 1);
}
