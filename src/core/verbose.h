/* ORTHANT_VERBOSE: a line for each call, or a table of them all at exit. */
#pragma once

#include "core/call.h"

typedef enum { SILENT, EACH_CALL, SUMMARY } Verbosity;

/* Set when the library is loaded, so that a call has only to test it. */
extern Verbosity verbosity INTERNAL(verbosity);
extern bool takes_detours INTERNAL(takes_detours); /* for this or for ORTHANT_GPU */

int64_t nanoseconds_now(void) INTERNAL(nanoseconds_now);

static inline int64_t start_timing(void) { return unlikely(verbosity) ? nanoseconds_now() : 0; }

/* The format gives "name=value " for each size and option. `flops` is 0 where there is no count. */
__attribute__((cold, format(printf, 5, 6))) void
log_call(const Call *call, int64_t start, Index info, double flops, const char *format, ...)
    INTERNAL(log_call);

/* For @flops: eliminating below the diagonal in the first k columns of an m by n matrix. */
static inline double elimination_flops(double m, double n, double k)
{
    return 2 * m * n * k - (m + n) * k * k + 2 * k * k * k / 3;
}
