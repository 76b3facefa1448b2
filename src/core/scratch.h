/* Scratch memory: each thread has an arena, used as a stack.
 *
 *     OPEN_SCRATCH(scratch);
 *     Real *norms = take(&scratch, Real, n);    (given back when the enclosing block ends)
 *
 * take() never returns NULL. When the heap refuses, it borrows the process's static reserve, so a
 * routine that holds under RESERVE_BYTES at once cannot fail. Past that it escapes to the Guard
 * that the generated interface has set, and the call returns -1010. */
#pragma once

#include "core/base.h"

#include <setjmp.h>

enum { CACHE_LINE = 64, RESERVE_BYTES = 16 << 20 };

typedef struct Arena Arena;
typedef struct Block Block;

/* Where the arena stood when a scope was opened. */
typedef struct {
    Arena *arena;
    Block *block;
    char *next;
} Scratch;

typedef struct Guard {
    jmp_buf escape;
    Scratch mark;
    struct Guard *outer;
} Guard;

struct Arena {
    Block *first, *block; /* every block kept, and the one in use: NULL while nothing is taken */
    char *next, *end;
    Guard *guard;
    bool holds_reserve;
};

extern _Thread_local Arena thread_arena INTERNAL(thread_arena);

void *take_from_next_block(Arena *arena, size_t bytes, bool required)
    INTERNAL(take_from_next_block);
void rewind_blocks(const Scratch *scratch) INTERNAL(rewind_blocks);
_Noreturn void escape_to_guard(void) INTERNAL(escape_to_guard);

static inline Scratch open_scratch(void)
{
    Arena *arena = &thread_arena;
    return (Scratch){arena, arena->block, arena->next};
}

static inline void close_scratch(const Scratch *scratch)
{
    if (scratch->arena->block == scratch->block) scratch->arena->next = scratch->next;
    else rewind_blocks(scratch);
}

static inline void *take_bytes(Scratch *scratch, Index bytes, bool required)
{
    Arena *arena = scratch->arena;
    if (!required && arena->holds_reserve) return NULL; /* the reserve is for necessities */
    size_t rounded = (size_t)round_up(max(bytes, 1), CACHE_LINE);
    if (rounded > (size_t)(arena->end - arena->next))
        return take_from_next_block(arena, rounded, required);
    arena->next += rounded;
    return arena->next - rounded;
}

#define OPEN_SCRATCH(name) __attribute__((cleanup(close_scratch))) Scratch name = open_scratch()

/* Uninitialized and aligned to a cache line. try_take() gives NULL when the heap refuses. */
#define take(scratch, Type, n) ((Type *)take_bytes(scratch, (n) * (Index)sizeof(Type), true))
#define try_take(scratch, Type, n) ((Type *)take_bytes(scratch, (n) * (Index)sizeof(Type), false))

/* Call after setjmp(guard->escape) has returned 0. An escape disarms the guard itself. */
static inline void arm_guard(Guard *guard)
{
    guard->mark = open_scratch();
    guard->outer = guard->mark.arena->guard;
    guard->mark.arena->guard = guard;
}

static inline void disarm_guard(const Guard *guard) { guard->mark.arena->guard = guard->outer; }
