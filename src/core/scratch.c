#include "core/scratch.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    SMALL_BLOCK = 128 << 10,
    HUGE_PAGE = 2 << 20,
    KEPT_BYTES = 32 << 20 /* what an idle thread keeps, to spare its next call the page faults */
};

/* The memory handed out starts one cache line after this header. */
struct Block {
    Block *following;
    size_t size;
};

_Thread_local Arena thread_arena;

static _Alignas(CACHE_LINE) union {
    Block header;
    char bytes[RESERVE_BYTES];
} reserve;
static pthread_mutex_t reserve_lock = PTHREAD_MUTEX_INITIALIZER;

static pthread_once_t hooks_once = PTHREAD_ONCE_INIT;
static pthread_key_t thread_exit_key;
static bool has_thread_exit_key;

static void free_blocks(Arena *arena, Block **link)
{
    while (*link) {
        Block *block = *link;
        *link = block->following;
        if (block == &reserve.header) {
            arena->holds_reserve = false;
            pthread_mutex_unlock(&reserve_lock);
        } else free(block);
    }
}

static void free_arena(void *arena) { free_blocks(arena, &((Arena *)arena)->first); }
static void unlock_reserve_in_child(void) { pthread_mutex_init(&reserve_lock, NULL); }

static void install_hooks(void)
{
    has_thread_exit_key = pthread_key_create(&thread_exit_key, free_arena) == 0;
    pthread_atfork(NULL, NULL, unlock_reserve_in_child);
}

__attribute__((destructor)) static void unload_scratch(void)
{
    if (!has_thread_exit_key) return;
    has_thread_exit_key = false;
    pthread_key_delete(thread_exit_key);
    if (!thread_arena.block) free_arena(&thread_arena);
}

static Block *heap_block(size_t size)
{
    /* Huge pages spread packed panels evenly over the cache, and fault 512 times less often. */
    bool large = size > SMALL_BLOCK;
    size = large ? (size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE : SMALL_BLOCK;
    Block *block = aligned_alloc(large ? HUGE_PAGE : CACHE_LINE, size);
    if (!block) return NULL;
    if (large) madvise(block, size, MADV_HUGEPAGE);
    *block = (Block){NULL, size};
    return block;
}

static Block *reserve_block(Arena *arena, size_t size)
{
    if (arena->holds_reserve || size > RESERVE_BYTES) escape_to_guard();
    pthread_mutex_lock(&reserve_lock);
    arena->holds_reserve = true;
    reserve.header = (Block){NULL, RESERVE_BYTES};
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
    for (size_t kept = 0; *link && *link != &reserve.header; link = &(*link)->following) {
        kept += (*link)->size;
        if (kept > KEPT_BYTES) break;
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
