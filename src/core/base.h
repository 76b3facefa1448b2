/* What every source file needs, whatever its precision. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef ptrdiff_t Index;

#define EXPORT __attribute__((visibility("default")))
#define HIDDEN __attribute__((visibility("hidden")))
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define UNUSED __attribute__((unused))
#define unlikely(condition) __builtin_expect(!!(condition), 0)

/* Follows a declaration. The prefix keeps a static link clear of the user's own names. */
#define LINK_AS(text) __asm__("orthant_" text) HIDDEN
#define INTERNAL(name) LINK_AS(#name)

#define COUNT_OF(array) ((Index)(sizeof(array) / sizeof *(array)))

#define SWAP(a, b)                                                                                 \
    do {                                                                                           \
        __typeof__(a) *first_ = &(a), *second_ = &(b), held_ = *first_;                            \
        *first_ = *second_;                                                                        \
        *second_ = held_;                                                                          \
    } while (0)

static inline Index min(Index a, Index b) { return a < b ? a : b; }
static inline Index max(Index a, Index b) { return a > b ? a : b; }
static inline Index clamp(Index x, Index low, Index high) { return min(max(x, low), high); }
static inline Index ceil_div(Index a, Index b) { return (a + b - 1) / b; }
static inline Index round_up(Index a, Index step) { return ceil_div(a, step) * step; }

/* The size, a multiple of `step`, that cuts `total` into the fewest equal blocks of about `limit`. */
static inline Index even_block(Index total, Index limit, Index step)
{
    return round_up(total <= limit ? total : ceil_div(total, ceil_div(total, limit)), step);
}

/* Option letters count in either case; `capital` is a letter from A to Z. */
static inline bool is(char option, char capital) { return (option & ~0x20) == capital; }

static inline bool is_one_of(char option, const char *capitals)
{
#pragma GCC unroll 8
    for (size_t i = 0; i < __builtin_strlen(capitals); i++)
        if (capitals[i] >= 'A' ? is(option, capitals[i]) : option == capitals[i]) return true;
    return false;
}
