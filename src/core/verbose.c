#include "core/verbose.h"

#include "core/settings.h"
#include "orthant.h"

#include <ctype.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SLOTS = 1 << 15 }; /* over twice the number of symbols */

Verbosity verbosity;
bool takes_detours;

/* A hash table with a slot for each symbol that has been called. Threads share it without a lock. */
static struct Tally {
    const Symbol *_Atomic symbol;
    _Atomic uint64_t calls, nanoseconds, flops;
} tallies[SLOTS];

/* What the interfaces of one routine add up to. */
typedef struct {
    char routine[32];
    uint64_t calls, nanoseconds, flops;
} Row;

int64_t nanoseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void introduce(void)
{
    int threads = orthant_get_num_threads();
    fprintf(stderr, "orthant: version %s, %s, %d thread%s (%s)\n", orthant_version(), orthant_isa(),
            threads, threads == 1 ? "" : "s", orthant_num_threads_reason());
}

static void print_call(const Call *call, int64_t nanoseconds, Index info, double flops, char *sizes)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, introduce);

    const Symbol *symbol = call->symbol;
    char line[768], *end = line, *rest;
    end += sprintf(end, "%.*s%s%s", (int)strcspn(symbol->name, " "), symbol->name,
                   symbol->is_twin ? "_64" : "", call->row_major ? " row-major" : "");
    /* An entry that serves several routines has parameters that this one does not. */
    for (char *size = strtok_r(sizes, " ", &rest); size; size = strtok_r(NULL, " ", &rest))
        if (position_of(symbol, size, strcspn(size, "="))) end += sprintf(end, " %s", size);

    if (call->bad_argument) sprintf(end, ": bad %s", call->bad_argument);
    else if (call->is_query) sprintf(end, ": workspace query");
    else {
        end += sprintf(end, ": %.2f us", (double)nanoseconds / 1e3);
        if (flops > 0) end += sprintf(end, ", %.2f GFLOP/s", flops / (double)nanoseconds);
        if (info) sprintf(end, ", info=%td", info);
    }
    fprintf(stderr, "orthant: %s\n", line);
}

static struct Tally *tally_of(const Symbol *symbol)
{
    for (size_t slot = (uintptr_t)symbol / sizeof *symbol;; slot++) {
        struct Tally *tally = &tallies[slot % SLOTS];
        const Symbol *owner = NULL;
        if (atomic_compare_exchange_strong(&tally->symbol, &owner, symbol) || owner == symbol)
            return tally;
    }
}

void log_call(const Call *call, int64_t start, Index info, double flops, const char *format, ...)
{
    int64_t nanoseconds = max(nanoseconds_now() - start, 1);
    if (info || !(flops > 0)) flops = 0; /* a routine that fails may have stopped early */
    if (verbosity == EACH_CALL) {
        char sizes[512];
        va_list values;
        va_start(values, format);
        vsnprintf(sizes, sizeof sizes, format, values);
        va_end(values);
        print_call(call, nanoseconds, info, flops, sizes);
    } else if (!stops(call)) {
        struct Tally *tally = tally_of(call->symbol);
        tally->calls++;
        tally->nanoseconds += (uint64_t)nanoseconds;
        tally->flops += (uint64_t)(flops + 0.5);
    }
}

/* DGESV, LAPACKE_dgesv and LAPACKE_dgesv_work are all dgesv. */
static Row empty_row(const Symbol *symbol)
{
    const char *name = symbol->abi == FORTRAN ? symbol->name : strchr(symbol->name, '_') + 1;
    const char *suffix = strstr(name, symbol->abi == CBLAS ? "_sub" : "_work");
    size_t length = suffix ? (size_t)(suffix - name) : strcspn(name, " ");
    Row row = {"", 0, 0, 0};
    for (size_t i = 0; i < length && i + 1 < sizeof row.routine; i++)
        row.routine[i] = (char)tolower(name[i]);
    return row;
}

static size_t gather(Row *rows)
{
    size_t count = 0;
    for (const struct Tally *tally = tallies; tally < tallies + SLOTS; tally++) {
        if (!tally->calls) continue;
        rows[count] = empty_row(tally->symbol);
        Row *row = rows;
        while (strcmp(row->routine, rows[count].routine) != 0) row++;
        count += row == rows + count;
        row->calls += tally->calls;
        row->nanoseconds += tally->nanoseconds;
        row->flops += tally->flops;
    }
    return count;
}

static int by_falling_time(const void *first, const void *second)
{
    uint64_t a = ((const Row *)first)->nanoseconds, b = ((const Row *)second)->nanoseconds;
    return (a < b) - (a > b);
}

/* A process that made no call says nothing: under orthant-run, every shell script is one. */
__attribute__((destructor)) static void print_summary(void)
{
    if (verbosity != SUMMARY) return;
    static Row rows[SLOTS];
    size_t count = gather(rows);
    if (count == 0) return;

    qsort(rows, count, sizeof *rows, by_falling_time);
    introduce();
    fprintf(stderr, "orthant: %-20s %12s %12s %10s\n", "routine", "calls", "seconds", "GFLOP/s");
    for (const Row *row = rows; row < rows + count; row++) {
        char rate[32] = "-";
        if (row->flops)
            snprintf(rate, sizeof rate, "%.2f", (double)row->flops / (double)row->nanoseconds);
        fprintf(stderr, "orthant: %-20s %12llu %12.6f %10s\n", row->routine,
                (unsigned long long)row->calls, (double)row->nanoseconds / 1e9, rate);
    }
}

static void forget_parents_calls(void) { memset(tallies, 0, sizeof tallies); }

__attribute__((constructor)) static void read_verbosity(void)
{
    Setting setting = read_setting("ORTHANT_VERBOSE");
    if (strcasecmp(setting.text, "summary") == 0) {
        verbosity = SUMMARY;
        pthread_atfork(NULL, NULL, forget_parents_calls);
    } else
        verbosity = switch_from("ORTHANT_VERBOSE", false, "0, 1 or summary") ? EACH_CALL : SILENT;
    takes_detours |= verbosity != SILENT;
}
