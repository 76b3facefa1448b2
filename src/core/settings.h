/* What the machine and the environment decide, read once at first use. */
#pragma once

#include "core/base.h"

#include <stdatomic.h>

/* ISA_BEST and ISA_MIDDLE are AVX-512 and AVX2 on x86-64; ISA_BEST is NEON on Arm. */
typedef enum { ISA_UNKNOWN, ISA_PORTABLE, ISA_MIDDLE, ISA_BEST } Isa;

enum { MAX_THREADS = 1024 };

typedef struct {
    _Atomic Isa isa; /* stored last, so it also says that the rest is there */
    bool shrunken;
    Index level2_bytes;
} Settings;

extern Settings process_settings INTERNAL(process_settings);
void load_settings(void) INTERNAL(load_settings);

static inline const Settings *settings(void)
{
    if (unlikely(atomic_load_explicit(&process_settings.isa, memory_order_acquire) == ISA_UNKNOWN))
        load_settings();
    return &process_settings;
}

/* A block size or threshold. ORTHANT_TEST_SHRINK=1 selects the second value, which lets tests of
 * order 50 reach the paths that are meant for order 5000. */
static inline Index tuned(Index normal, Index shrunken)
{
    return settings()->shrunken ? shrunken : normal;
}

typedef struct {
    char text[64];
} Setting;

/* The variable's value without the spaces around it; empty if it is not set. */
Setting read_setting(const char *name) INTERNAL(read_setting);

/* A number, or a word such as yes or off. Anything else gets a line that says what is `expected`. */
bool switch_from(const char *name, bool usual, const char *expected) INTERNAL(switch_from);

typedef struct {
    Index count;
    const char *reason;
} ThreadCount;

/* From the environment, or else from the affinity mask, the cgroup's quota and the MPI ranks. */
ThreadCount default_thread_count(void) INTERNAL(default_thread_count);
